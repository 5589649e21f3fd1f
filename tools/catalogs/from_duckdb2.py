"""Writes DuckDB's newer.txt: the functions that DuckDB 2 has, and DuckDB 1 has not."""

import importlib
import sys
from pathlib import Path

from tools.catalogs.catalog_file import DIALECTS, declared_names, write_catalog


def main() -> None:
    # tests/requirements-newer.txt is installed there.
    sys.path.insert(0, str(Path(sys.prefix, "newer")))
    reader = importlib.import_module("tools.catalogs.from_duckdb")
    file = DIALECTS / "duckdb" / "newer.txt"
    known = declared_names(*(other for other in file.parent.glob("*.txt") if other != file))
    connection = reader.duckdb.connect()
    overloads = [overload for overload in reader.functions(connection) if overload.name not in known]
    overloads += reader.macros(connection, skipped=known | {it.name for it in overloads})
    overloads += reader.table_functions(connection, skipped=known)
    origin = f"`python -m tools.catalogs.from_duckdb2`, from DuckDB {reader.duckdb.__version__}"
    write_catalog(
        file, origin, [it for it in overloads if it.name not in known and it.section != "operators"]
    )


if __name__ == "__main__":
    main()
