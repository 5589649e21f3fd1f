"""Spark's analyzer, on loopback, from conda-forge's `pyspark` in the active environment."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import py4j.java_gateway
import py4j.protocol
from pyspark.sql import SparkSession

# Starting a session makes PySpark wrap this in a translation of errors, which costs more than the analysis.
PLAIN_RETURN_VALUE = py4j.protocol.get_return_value


class SparkError(Exception):
    """Spark refused a statement. The message has the error's class in brackets."""


class Outcome(NamedTuple):
    type: str
    nullable: bool
    deterministic: bool


class Function(NamedTuple):
    group: str  # Such as `agg_funcs`.
    examples: str


class Spark:
    def __init__(self, session: Any) -> None:
        py4j.java_gateway.get_return_value = PLAIN_RETURN_VALUE
        self._session = session._jsparkSession
        self._jvm = session._jvm
        self._state = self._session.sessionState()
        self._parse = self._state.sqlParser().parsePlan
        self._check = self._state.analyzer().executeAndCheck
        self._new_tracker = self._jvm.org.apache.spark.sql.catalyst.QueryPlanningTracker
        self._no_callback = self._jvm.scala.Option.empty()
        self._jvm.org.apache.spark.sql.SparkSession.setActiveSession(self._session)

    def version(self) -> str:
        return str(self._session.version())

    def create_table(self, name: str, columns: list[tuple[str, str]]) -> None:
        """An empty view, since a table in files would drop `not null`."""
        listed = ", ".join(f"{column} {spelling}" for column, spelling in columns)
        schema = self._jvm.org.apache.spark.sql.types.StructType.fromDDL(listed)
        self._session.createDataFrame(self._jvm.java.util.ArrayList(), schema).createOrReplaceTempView(name)

    def functions(self) -> dict[str, Function]:
        registry = self._state.functionRegistry()
        identifiers = registry.listFunction().toIterator()
        functions = {}
        while identifiers.hasNext():
            identifier = identifiers.next()
            info = registry.lookupFunction(identifier).get()
            functions[identifier.funcName()] = Function(info.getGroup(), info.getExamples())
        return functions

    def describe(self, query: str) -> list[tuple[str, str]]:
        """The name and type of each column. The query is analyzed, and neither optimized nor run."""
        return [
            (field.name(), field.dataType().catalogString())
            for field in self._analyze(query).schema().fields()
        ]

    def outcome(self, query: str) -> Outcome:
        """Of the query's first column."""
        plan = self._analyze(query)
        field = plan.schema().head()
        return Outcome(field.dataType().catalogString(), field.nullable(), plan.deterministic())

    def _analyze(self, query: str) -> Any:
        try:
            return self._check(self._parse(query), self._new_tracker(self._no_callback))
        except py4j.protocol.Py4JJavaError as error:
            raise SparkError(error.java_exception.toString()) from None


@contextmanager
def start_spark(ansi: bool = True) -> Iterator[Spark]:
    os.environ["JAVA_HOME"] = f"{sys.prefix}/lib/jvm"
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["PYSPARK_PYTHON"] = os.environ["PYSPARK_DRIVER_PYTHON"] = sys.executable
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "spark.master": "local[1]",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.memory": "2g",
            "spark.driver.extraJavaOptions": "-XX:+UseSerialGC -XX:MaxJavaStackTraceDepth=8",
            "spark.ui.enabled": "false",
            "spark.log.level": "OFF",
            "spark.sql.ansi.enabled": str(ansi).lower(),
            "spark.sql.warehouse.dir": folder,
        }
        session = SparkSession.builder.config(map=settings).getOrCreate()
        try:
            yield Spark(session)
        finally:
            session.stop()
