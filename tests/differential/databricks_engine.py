"""Spark's analyzer, for Databricks. It needs Java, so CI leaves it out: run it through `python3 -m tools.with_jvm`."""

import re
from contextlib import contextmanager

from tests.differential.engine import RefusalError, parse_table
from tests.differential.queries import AGGREGATE, plain_type
from tools.catalogs.spark_session import SparkError, start_spark

SUFFIXES = {"agg_funcs": AGGREGATE, "generator_funcs": AGGREGATE, "window_funcs": " over (order by i)"}
# What Spark says of these depends on the Java classes at hand, or on a setting that Databricks lacks.
SKIPPED = re.compile(r"avro|protobuf|reflect|java_method|^st_|^time(_diff|_trunc)?$|(make|to|current)_time$")
TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"[^"]*"|.""")


def arguments_in(example, name):
    """The text of each argument of the first call of `name`."""
    call = re.search(rf"\b{name}\(", example, re.IGNORECASE)
    arguments, depth = [""], 0
    for token in TOKEN.findall(example[call.end() :]) if call else []:
        depth += (token == "(") - (token == ")")
        if depth < 0:
            return [argument.strip() for argument in arguments if argument]
        if token == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += token
    return None


class Spark:
    dialect = "databricks"
    columns = {
        "flag": "boolean", "tiny": "tinyint", "small": "smallint", "i": "int", "big": "bigint", "price": "decimal(9,2)",
        "rate": "decimal(6,5)", "wide": "decimal(30,8)", "f": "float", "dbl": "double", "s": "string", "bytes": "binary",
        "d": "date", "ts": "timestamp", "ntz": "timestamp_ntz", "span": "interval day to second", "doc": "variant",
        "ints": "array<int>", "words": "array<string>", "reals": "array<double>", "point": "struct<a: int, b: string>",
        "pairs": "map<string, int>", "points": "array<struct<a: int, b: string>>",
    }  # fmt: skip
    literals = [
        "1", "2", "300", "5000000000", "0.25", "1e2", "'1'", "'day'", "true", "null", "date '2024-02-03'",
        "interval 2 day", "interval '3' hour", "interval 1 month",
    ]  # fmt: skip

    def __init__(self, session, ansi):
        self.session = session
        self.version = f"Spark {session.version()}, ANSI mode {'on' if ansi else 'off'}"
        self.settings = f"ansi_mode: {ansi}"
        session.create_table("t", list(self.columns.items()))

    def describe(self, query):
        try:
            return self.session.describe(query)
        except SparkError as error:
            raise RefusalError(error) from None

    def replace_tables(self, statements):
        for statement in statements:
            self.session.create_table(*parse_table(statement))

    def calls(self):
        """Spark lists no signatures, but each function has examples. Their arguments become gaps, all or one at a time."""
        calls = []
        for name, (group, examples) in self.session.functions().items():
            if not name.isidentifier() or SKIPPED.search(name):
                continue
            for example in re.findall(r"^\s*> (SELECT .*)", examples, re.MULTILINE):
                if (written := arguments_in(example, name)) is None:
                    continue
                values, gaps = zip(*map(self.value_and_gap, written), strict=True) if written else ((), ())
                variants = [
                    gaps,
                    *(values[:at] + gaps[at : at + 1] + values[at + 1 :] for at in range(len(gaps))),
                ]
                calls += [f"{name}({', '.join(it)}){SUFFIXES.get(group, '')}" for it in variants]
        return calls

    def value_and_gap(self, argument):
        # A form has no way to quote the braces of its gaps.
        argument = argument.replace("{{", "{ {")
        try:
            [(_, spelling)] = self.describe(f"select {argument} as x")
        except RefusalError:
            # A column of the example's own table, or else a lambda or a clause.
            return ("{{}}", "{{}}") if argument.isidentifier() else (argument, argument)
        return argument, "{{" + plain_type(spelling) + "}}"


@contextmanager
def start(ansi=True):
    with start_spark(ansi) as session:
        yield Spark(session, ansi)
