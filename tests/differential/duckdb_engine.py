"""DuckDB in this process. Queries are only bound, other statements are undone, and it can reach no file and load no extension."""

from contextlib import contextmanager

import duckdb

from tests.differential.engine import RefusalError, create_table
from tests.differential.queries import AGGREGATE, plain_type

SETTINGS = {
    "enable_external_access": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "threads": 1,
}
WINDOW_FUNCTIONS = "^(row_number|rank|dense_rank|rank_dense|percent_rank|cume_dist|ntile|lag|lead|fill|(first|last|nth)_value)$"
# DuckDB evaluates constant arguments while it binds, so some would wait, write or fail. One of
# the 130 collations stands for all.
SKIPPED = "^(sleep_ms|sum_no_overflow|json_copy_|pg_sleep|write_log|error|(icu_)?collate_[b-z])"
# How the catalog's generic parameters are filled.
GENERIC = {"any": "", "t": "", "k": "varchar", "any[]": "integer[]|varchar[]", "t[]": "integer[]|varchar[]"}


class DuckDB:
    dialect = "duckdb"
    version = f"DuckDB {duckdb.__version__}"
    columns = {
        "flag": "boolean", "tiny": "tinyint", "small": "smallint", "i": "integer", "big": "bigint", "huge": "hugeint",
        "ubig": "ubigint", "price": "decimal(9,2)", "rate": "decimal(6,5)", "wide": "decimal(30,8)", "f": "float",
        "dbl": "double", "s": "varchar", "code": "char(4)", "bytes": "blob", "d": "date", "clock": "time",
        "ts": "timestamp", "tstz": "timestamptz", "span": "interval", "id": "uuid", "doc": "json", "ints": "integer[]",
        "words": "varchar[]", "reals": "double[]", "point": "struct(a integer, b varchar)", "pairs": "map(varchar, integer)",
        "points": "struct(a integer, b varchar)[]",
    }  # fmt: skip
    literals = [
        "1",
        "2",
        "300",
        "5000000000",
        "0.25",
        "1e2",
        "'1'",
        "'day'",
        "true",
        "null",
        "date '2024-02-03'",
        "interval 2 day",
    ]

    def __init__(self, connection):
        self.connection = connection
        connection.execute(create_table(self.columns))

    def describe(self, query):
        try:
            return [(row[0], row[1]) for row in self.connection.execute(f"describe {query}").fetchall()]
        except duckdb.Error as error:
            raise RefusalError(error) from None

    def replace_tables(self, statements):
        for statement in statements:
            self.connection.execute(statement.replace("create", "create or replace", 1))

    def attempt(self, statement):
        self.connection.begin()
        try:
            self.connection.execute(statement)
        except duckdb.Error as error:
            raise RefusalError(error) from None
        finally:
            self.connection.rollback()
        return []

    def calls(self):
        rows = self.connection.execute(
            """
            select function_name, function_type, parameter_types, varargs, regexp_matches(function_name, ?)
            from duckdb_functions()
            where function_type in ('scalar', 'aggregate', 'macro')
              and regexp_matches(function_name, '^[a-z]') and not regexp_matches(function_name, ?)
            """,
            [WINDOW_FUNCTIONS, SKIPPED],
        ).fetchall()
        calls = []
        for name, kind, parameters, repeated, is_window in rows:
            types = [plain_type(spelling or "any") for spelling in parameters + [repeated] * bool(repeated)]
            call = f"{name}({', '.join('{{' + GENERIC.get(it, it) + '}}' for it in types)})"
            calls.append(
                call + (" over (order by i)" if is_window else "" if kind == "scalar" else AGGREGATE)
            )
        return calls


@contextmanager
def start():
    with duckdb.connect(config=SETTINGS) as connection:
        yield DuckDB(connection)
