"""Gives the query of `headwater sources query` to an engine's analyzer.

CI asks ZetaSQL. For those that need Java: `python3 -m tools.with_jvm tests.differential.sources trino`, or `databricks`.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.differential.engine import FOLDER, start

SOURCES = [
    {
        "name": "shop",
        "database": "memory",
        "tables": [{"name": "orders"}, {"name": "events", "identifier": "events_*"}],
    },
    {"name": "crm", "tables": [{"name": "odd", "identifier": "it's \\ ödd"}]},
]
# The columns that the vendors' references give their views, as far as a query may want them.
TEXT_COLUMNS = ["table_catalog", "table_schema", "table_name", "column_name", "is_nullable", "data_type"]
NEEDED = ["table_catalog", "table_schema", "table_name", "column_name", "ordinal_position", "data_type"]


def query_for(program, dialect):
    with tempfile.TemporaryDirectory() as folder:
        models = Path(folder, "models")
        models.mkdir()
        (models.parent / "dbt_project.yml").write_text("name: store")
        (models / "sources.yml").write_text(json.dumps({"sources": SOURCES}))
        (models / "one.sql").write_text("select 1 as one")
        command = [program, "sources", "query", folder, "--dialect", dialect]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def stand_in(engine, query, views, more_columns, integer):
    """Trino has the view itself. The others get a table with its columns."""
    columns = ", ".join(f"{name} string" for name in TEXT_COLUMNS + more_columns)
    engine.replace_tables([f"create table listed ({columns}, ordinal_position {integer})"])
    for view in views:
        assert view in query
        query = query.replace(view, "listed")
    return query


def columns_given(program, dialect):
    query = query_for(program, dialect)
    with start(dialect) as engine:
        if dialect == "bigquery":
            views = ["`memory`.`shop`.INFORMATION_SCHEMA.COLUMNS", "`crm`.INFORMATION_SCHEMA.COLUMNS"]
            query = stand_in(engine, query, views, ["is_hidden"], "int64")
        elif dialect == "databricks":
            query = stand_in(engine, query, ["system.information_schema.columns"], ["full_data_type"], "int")
        return [name for name, _ in engine.describe(query)]


if __name__ == "__main__":
    names = columns_given(FOLDER.parents[1] / "build/bin/headwater", sys.argv[1])
    print(*names)
    sys.exit(names[: len(NEEDED)] != NEEDED)
