"""Writes DuckDB's catalog.txt and conversions.txt from the installed `duckdb` package."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap

import duckdb

from tools.catalogs.catalog_file import DIALECTS, Overload, declared_names, write_catalog
from tools.catalogs.lines import declared_types, signature, write_sections

Connection = duckdb.DuckDBPyConnection
FOLDER = DIALECTS / "duckdb"

CONTAINERS = {"list": "int[]", "sized_array": "int[1]", "map": "map(int, int)", "struct": "struct(a int)"}
# Our names are DuckDB's in lower case, but for those in `RENAMED`.
PLAIN_TYPES = [name for name in declared_types(FOLDER / "types.txt") if name not in ("null", *CONTAINERS)]
RENAMED = {"TIME WITH TIME ZONE": "timetz", "TIMESTAMP WITH TIME ZONE": "timestamptz", '"NULL"': "null"}

# The catalog says only DECIMAL. Any other function keeps its argument's precision and scale.
DECIMAL_RESULTS = {
    ("+", 2): "decimal_sum(p, s, q, t)",
    ("-", 2): "decimal_sum(p, s, q, t)",
    ("*", 2): "decimal_product(p, s, q, t)",
    ("%", 2): "decimal_remainder(p, s, q, t)",
    ("avg", 1): "double",
    ("ceil", 1): "decimal(p, 0)",
    ("decimal_average", 1): "plain($1)",
    ("decimal_division", 2): "plain($1)",
    ("decimal_division", 3): "plain($1)",
    ("floor", 1): "decimal(p, 0)",
    ("round", 1): "decimal(p, 0)",
    ("round", 2): "rounded(p, s)",
    ("sum", 1): "decimal(38, s)",
    ("trunc", 1): "decimal(p, 0)",
    ("trunc", 2): "rounded(p, s)",
}
# Aliases that the catalog does not mark as such.
ALIASES = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "mod": "%",
    "datepart": "date_part",
    "datetrunc": "date_trunc",
}
# Operators that SQL spells otherwise than the catalog does.
SPELLINGS = {"!__postfix": "!", "regexp_full_match": "~"}
# The positions, from 0, at which DuckDB refuses a column.
CONSTANTS = {
    "approx_quantile": {1},
    "bitstring_agg": {1, 2},
    "create_sort_key": {1},
    "current_schemas": {0},
    "currval": {0},
    "icu_sort_key": {1},
    "nextval": {0},
    "string_split_regex": {2},
    "quantile_cont": {1},
    "regexp_extract": {2, 3},
    "regexp_extract_all": {3},
    "regexp_full_match": {2},
    "regexp_matches": {2},
    "regexp_replace": {3},
    "reservoir_quantile": {1, 2},
    "st_setcrs": {1},
    "strptime": {1},
    "try_strptime": {1},
}
# The position of a regular expression's options.
REGEX_OPTIONS = {
    "regexp_extract": 3,
    "regexp_extract_all": 3,
    "regexp_full_match": 2,
    "regexp_matches": 2,
    "regexp_replace": 3,
    "string_split_regex": 2,
}
# Functions that give NULL only for NULL. The catalog does not tell.
STRICT = {
    "+",
    "-",
    "*",
    "abs",
    "ceil",
    "floor",
    "length",
    "lower",
    "md5",
    "replace",
    "round",
    "trim",
    "upper",
}
# These give NULL for a NULL, and perhaps for some values too.
PROPAGATES_NULL = {
    *(
        "/",
        "//",
        "%",
        "**",
        "^",
        "contains",
        "date_diff",
        "date_part",
        "date_trunc",
        "day",
        "hour",
        "left",
        "ltrim",
    ),
    *("minute", "month", "quarter", "regexp_full_match", "regexp_matches", "right", "rtrim", "sqrt"),
    *("@", "date_sub", "datediff", "starts_with", "strftime", "substring", "week", "year"),
}


@dataclass
class Row:
    """One line of `duckdb_functions()`."""

    name: str
    original: str  # The name that this one is an alias of, or its own.
    kind: str
    parameters: list[str]
    repeated: str | None
    result: str
    is_volatile: bool


def main() -> None:
    connection = duckdb.connect()
    written = declared_names(FOLDER / "functions.txt", FOLDER / "operators.txt")
    overloads = [overload for overload in functions(connection) if overload.name not in written]
    overloads += macros(
        connection, skipped=declared_names(FOLDER / "functions.txt") | {it.name for it in overloads}
    )
    overloads += table_functions(connection, skipped=declared_names(FOLDER / "table_functions.txt"))
    origin = f"`python -m tools.catalogs.from_duckdb`, from DuckDB {duckdb.__version__}"
    write_catalog(FOLDER / "catalog.txt", origin, overloads)
    sections = {"coercions": coercions(connection), "words": keywords(connection)}
    write_sections(FOLDER / "conversions.txt", origin, sections)


def functions(connection: Connection) -> Iterator[Overload]:
    rows = connection.execute("""
        select lower(function_name), coalesce(alias_of, function_name), function_type, parameter_types, varargs, return_type,
               coalesce(stability <> 'CONSISTENT', false)
        from duckdb_functions()
        where function_type in ('scalar', 'aggregate') and not starts_with(function_name, '__internal')
    """).fetchall()
    for row in (Row(*values) for values in rows):
        row.original = ALIASES.get(row.original, row.original)
        text = signature(
            parameters_of(row),
            result_of(row),
            volatile=row.is_volatile,
            strict=row.original in STRICT,
            propagates_null=row.original in PROPAGATES_NULL,
            folds_null=row.result == "DECIMAL" and row.kind == "scalar",
        )
        if row.name[0].isalpha():
            yield Overload(row.kind, row.name, text)
        if not row.name[0].isalpha() or row.name in SPELLINGS:
            yield Overload("operators", SPELLINGS.get(row.name, row.name), text)


def parameters_of(row: Row) -> list[str]:
    if row.original == "+" and row.repeated:
        return ["exact lists(T)..."]
    patterns = [pattern_of(parameter) for parameter in row.parameters]
    constants = CONSTANTS.get(row.original, set())
    if row.original == "strftime" and "TIMESTAMP WITH TIME ZONE" not in row.parameters:
        constants = {row.parameters.index("VARCHAR")}
    if row.name.startswith(("json_", "date_part", "datepart")) or row.original == "regexp_extract_all":
        constants = constants | {index for index, name in enumerate(row.parameters) if name == "VARCHAR[]"}
    if row.original == "switch":
        constants = {row.parameters.index("MAP(K, V)")}
    if row.result.startswith("DECIMAL"):
        numbers = iter(["(p, s)", "(q, t)"])
        patterns = [pattern + next(numbers) if pattern == "decimal" else pattern for pattern in patterns]
        constants = constants | ({1} if row.original in ("round", "trunc") else set())
    patterns = ["const " * (index in constants) + pattern for index, pattern in enumerate(patterns)]
    return patterns + ([f"{pattern_of(row.repeated)}?..."] if row.repeated else [])


def pattern_of(name: str) -> str:
    if name == "ANY[]":
        return "list"
    if array := re.fullmatch(r"(.+)\[(\w*)\]", name):
        return f"{'sized_array' if array[2] else 'list'}({pattern_of(array[1])})"
    if name in ("T", "K", "V"):
        return name
    if name == "MAP(K, V)":
        return "map(K, V)"
    if name.startswith("STRUCT"):
        return "struct"
    return plain_name(name) or "any"


def result_of(row: Row) -> str:
    name, result = row.original, row.result
    if result.startswith("DECIMAL"):
        formula = DECIMAL_RESULTS.get((name, len(row.parameters)), "decimal(p, s)")
        return f"list({formula})" if row.parameters[-1].endswith("[]") or result.endswith("[]") else formula
    if name == "quantile_cont":
        return "list(interpolated($1))" if row.parameters[-1].endswith("[]") else "interpolated($1)"
    if name == "date_part" and result == "BIGINT":
        return "part_value"
    if REGEX_OPTIONS.get(name) == len(row.parameters) - 1:
        letters = "cgilmnps" if name == "regexp_replace" else "cilmnps"
        refusal = (
            f'error("the options can only be letters of `{letters}`, not `{{}}`", ${len(row.parameters)})'
        )
        return f'if(made_of(${len(row.parameters)}, "{letters}"), {formula_of(result)}, {refusal})'
    if name == "contains" and row.parameters[0].startswith("STRUCT"):
        return "if_unnamed($1, boolean)"
    if name == "date_trunc":
        return f"with_part({formula_of(result)})"
    if name in ("strptime", "try_strptime"):
        return "parsed_moment"
    if name == "+" and row.repeated:
        return "list(T)"
    return formula_of(result)


def formula_of(name: str) -> str:
    if array := re.fullmatch(r"(.+)\[(\d*)\]", name):
        element = formula_of(array[1])
        return f"sized_array({element}, {array[2]})" if array[2] else f"list({element})"
    if name in ("T", "K", "V"):
        return name
    if entries := re.fullmatch(r"MAP\((\w+), (\w+)\)", name):
        return f"map({formula_of(entries[1])}, {formula_of(entries[2])})"
    return plain_name(name) or "unknown"


def plain_name(name: str) -> str | None:
    return name.lower() if name.lower() in PLAIN_TYPES else RENAMED.get(name)


def macros(connection: Connection, skipped: set[str]) -> Iterator[Overload]:
    """Those that functions.txt leaves out either aggregate a list, or have one result whatever they are given."""
    rows = connection.execute("""
        select function_name, len(parameters), macro_definition from duckdb_functions() where function_type = 'macro'
    """).fetchall()
    for name, count, definition in rows:
        if aggregate := re.fullmatch(r"list_aggr\(l, '(\w+)'\)", definition):
            yield Overload("scalar", name, f'(exact lists(T)) -> call("{aggregate[1]}", T) [folds_null]')
        elif name not in skipped:
            [(_, result)] = columns_of(connection, f'select "{name}"({", ".join(["null"] * count)})')
            yield Overload(
                "scalar",
                name,
                signature(["any"] * count, "null" if definition == "NULL" else formula_of(result)),
            )


def table_functions(connection: Connection, skipped: set[str]) -> Iterator[Overload]:
    """Only a function that describes the database itself has columns that do not depend on data."""
    rows = connection.execute("""
        select function_name, max(len(parameters)) from duckdb_functions() where function_type like 'table%' group by 1
    """).fetchall()
    for name, count in rows:
        if count == 0 and re.match("duckdb_|pragma_|pg_|icu_", name):
            columns = columns_of(connection, f"from {name}()")
            fields = ", ".join(f"{column} {formula_of(type_name)}" for column, type_name in columns)
            yield Overload("table", name, f"() -> table({fields})")
        elif name not in skipped:
            yield Overload("table", name, "(any?...) -> table(...dynamic) [options]")


def columns_of(connection: Connection, query: str) -> list[tuple[str, str]]:
    return [(row[0], row[1]) for row in connection.execute(f"describe {query}").fetchall()]


def coercions(connection: Connection) -> list[str]:
    types = {name: name for name in PLAIN_TYPES} | CONTAINERS
    lines = []
    for source, source_type in types.items():
        others = [name for name in types if name != source]
        tests = (f"can_cast_implicitly(null::{source_type}, null::{types[name]})" for name in others)
        [answers] = connection.execute(f"select {', '.join(tests)}").fetchall()
        lines.append(
            f"{source} -> {' '.join(name for name, can in zip(others, answers, strict=True) if can)}"
        )
    return lines


def keywords(connection: Connection) -> list[str]:
    words = [
        word
        for (word,) in connection.execute("select keyword_name from duckdb_keywords() order by 1").fetchall()
    ]
    return [f"quoted_field = {line}" for line in wrap(" ".join(words), 100)]


if __name__ == "__main__":
    main()
