"""Times one peer on one task, in the peers' environment: peer_work.py TASK WORKLOAD.

The workload is a JSON list of models, each with its rendered `sql` and the `tables` that it reads. So a peer is
spared rendering, ordering the models and passing their schemas on. Neither imports nor reading are timed.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import polyglot_sql
import sqlglot
from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope, find_all_in_scope
from sqlglot.schema import MappingSchema

Model = dict[str, Any]
# For each output column, its sources as `table.column`.
Lineage = dict[str, list[str]]

CONNECTION = duckdb.connect()


def sqlglot_parse(model: Model) -> None:
    sqlglot.parse(model["sql"], read=model["dialect"])


def polyglot_parse(model: Model) -> None:
    polyglot_sql.parse(model["sql"], dialect=model["dialect"])


def duckdb_parse(model: Model) -> None:
    CONNECTION.extract_statements(model["sql"])


def sqlglot_analyze(model: Model) -> Lineage:
    """Parses and qualifies once, and walks the scopes once. `sqlglot.lineage` would do so for each column."""
    nested: dict[str, Any] = {}
    for name, columns in model["tables"].items():
        database, schema_name, table = name.split(".")
        nested.setdefault(database, {}).setdefault(schema_name, {})[table] = columns
    schema = MappingSchema(nested, dialect=model["dialect"])
    tree = qualify(
        sqlglot.parse_one(model["sql"], read=model["dialect"]),
        dialect=model["dialect"],
        schema=schema,
        quote_identifiers=False,
    )
    scope = build_scope(annotate_types(tree, schema=schema, dialect=model["dialect"]))
    return {name: sorted(sources) for name, sources in scope_lineage(scope, {}).items()}


def scope_lineage(scope: Scope, known: dict[int, dict[str, set[str]]]) -> dict[str, set[str]]:
    if id(scope) in known:
        return known[id(scope)]
    result = known[id(scope)] = {}
    if scope.set_operation_scopes:
        first, second = (scope_lineage(arm, known) for arm in scope.set_operation_scopes)
        for (name, sources), more in zip(first.items(), second.values(), strict=False):
            result[name] = sources | more
        return result
    for item in scope.expression.selects:
        sources = result[item.alias_or_name] = set()
        for column in find_all_in_scope(item, exp.Column):
            source = scope.sources.get(column.table)
            if isinstance(source, Scope):
                sources |= scope_lineage(source, known).get(column.name, set())
            elif source is not None:
                sources.add(f"{source.name}.{column.name}")
    return result


def polyglot_analyze(model: Model) -> Lineage:
    tables = [
        {"name": name, "columns": [{"name": column, "type": type_} for column, type_ in columns.items()]}
        for name, columns in model["tables"].items()
    ]
    analysis = polyglot_sql.analyze_query(
        model["sql"], {"dialect": model["dialect"], "schema": {"tables": tables}}
    )
    return {
        column["name"]: sorted(
            {f"{str(source['table']).rpartition('.')[2]}.{source['column']}" for source in column["upstream"]}
        )
        for column in analysis["projections"]
    }


TASKS: dict[str, Callable[[Model], Lineage | None]] = {
    task.__name__: task
    for task in (sqlglot_parse, polyglot_parse, duckdb_parse, sqlglot_analyze, polyglot_analyze)
}


def main() -> None:
    task, models = TASKS[sys.argv[1]], json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
    answers, refusals = {}, {}
    start = time.process_time()
    for model in models:
        try:
            answers[model["id"]] = task(model)
        except Exception as error:  # Each peer has exceptions of its own. The report counts them.
            refusals[model["id"]] = repr(error)
    json.dump(
        {"cpu_seconds": time.process_time() - start, "answers": answers, "refusals": refusals}, sys.stdout
    )


if __name__ == "__main__":
    main()
