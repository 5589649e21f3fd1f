"""DuckDB 2. It cannot share a process with DuckDB 1, so nothing may have imported that."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(sys.prefix, "newer")))

from tests.differential.duckdb_engine import DuckDB, start

assert DuckDB.version.startswith("DuckDB 2."), "install tests/requirements-newer.txt, as `./dev setup` does"
__all__ = ["start"]
