"""ZetaSQL, the analyzer that BigQuery is built on, with the features that BigQuery's reference describes."""

import itertools
import re
from contextlib import contextmanager
from importlib.metadata import version

from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as messages
from zetasql.wasi._pb2.zetasql.proto import options_pb2 as settings
from zetasql.wasi._pb2.zetasql.public import function_pb2 as functions
from zetasql.wasi._pb2.zetasql.public import options_pb2 as choices
from zetasql.wasi._pb2.zetasql.public import type_pb2 as types

from tests.differential.engine import FOLDER, parse_table
from tests.differential.queries import AGGREGATE, plain_type
from tests.differential.zetasql_service import Service

FEATURES = {
    "types": "BIGNUMERIC_TYPE CIVIL_TIME DECIMAL_ALIAS DISABLE_FLOAT32 GEOGRAPHY INTERVAL_TYPE JSON_TYPE NUMERIC_TYPE "
    "PARAMETERIZED_TYPES RANGE_TYPE ANNOTATION_FRAMEWORK COLLATION_SUPPORT",
    "queries": "ALLOW_CONSECUTIVE_ON ALLOW_DASHES_IN_TABLE_NAME BY_NAME CORRESPONDING CORRESPONDING_FULL "
    "FOR_SYSTEM_TIME_AS_OF MATCH_RECOGNIZE NULLS_FIRST_LAST_IN_ORDER_BY PIPES PIPE_NAMED_WINDOWS PIPE_WITH PIVOT QUALIFY "
    "SELECT_STAR_EXCEPT_REPLACE TABLESAMPLE TABLE_VALUED_FUNCTIONS UNPIVOT WITH_ON_SUBQUERY WITH_RECURSIVE",
    "grouping": "AGGREGATE_FILTERING ANALYTIC_FUNCTIONS GROUPING_BUILTIN GROUPING_SETS GROUP_BY_ALL GROUP_BY_ARRAY "
    "GROUP_BY_ROLLUP GROUP_BY_STRUCT HAVING_IN_AGGREGATE LIMIT_IN_AGGREGATE MULTILEVEL_AGGREGATION "
    "NULL_HANDLING_MODIFIER_IN_AGGREGATE NULL_HANDLING_MODIFIER_IN_ANALYTIC ORDER_BY_IN_AGGREGATE",
    "expressions": "BARE_ARRAY_ACCESS CHAINED_FUNCTION_CALLS DATE_ARITHMETICS FORMAT_IN_CAST IS_DISTINCT LIKE_ANY_SOME_ALL "
    "LIKE_ANY_SOME_ALL_ARRAY LITERAL_CONCATENATION NAMED_ARGUMENTS OPT_IN_NEW_BEHAVIOR_NOT_LIKE_ANY_SOME_ALL "
    "SAFE_FUNCTION_CALL STRUCT_POSITIONAL_ACCESSOR WEEK_WITH_WEEKDAY WITH_EXPRESSION",
    "functions": "ADDITIONAL_STRING_FUNCTIONS ALIASES_FOR_STRING_AND_DATE_FUNCTIONS ALLOW_REGEXP_EXTRACT_OPTIONALS "
    "CBRT_FUNCTIONS CONCAT_MIXED_TYPES DATE_TIME_CONSTRUCTORS ENCRYPTION EXTENDED_DATE_TIME_SIGNATURES "
    "EXTENDED_GEOGRAPHY_PARSERS INVERSE_TRIG_FUNCTIONS KLL_FLOAT64_PRIMARY_WITH_DOUBLE_ALIAS KLL_WEIGHTS "
    "ROUND_WITH_ROUNDING_MODE TIME_BUCKET_FUNCTIONS TYPEOF_FUNCTION",
    "json": "ENABLE_CONSTANT_EXPRESSION_IN_JSON_PATH JSON_ARRAY_FUNCTIONS JSON_CONSTRUCTOR_FUNCTIONS JSON_FLATTEN_FUNCTION "
    "JSON_KEYS_FUNCTION JSON_LAX_VALUE_EXTRACTION_FUNCTIONS JSON_MUTATOR_FUNCTIONS JSON_QUERY_LAX "
    "JSON_VALUE_EXTRACTION_FUNCTIONS",
}
# BigQuery adds these names to ZetaSQL's.
INTEGER_NAMES = ("bigint", "byteint", "int", "integer", "smallint", "tinyint")
DATE_PARTS = ("day", "month", "hour", "isoyear", "week(monday)", "dayofweek")
SIGNATURE = functions.FunctionEnums


def spelled(proto):
    if proto.type_kind == types.TYPE_ARRAY:
        return f"ARRAY<{spelled(proto.array_type.element_type)}>"
    if proto.type_kind == types.TYPE_RANGE:
        return f"RANGE<{spelled(proto.range_type.element_type)}>"
    if proto.type_kind == types.TYPE_STRUCT:
        fields = [f"{it.field_name} {spelled(it.field_type)}".lstrip() for it in proto.struct_type.field]
        return f"STRUCT<{', '.join(fields)}>"
    return types.TypeKind.Name(proto.type_kind).removeprefix("TYPE_").replace("DOUBLE", "FLOAT64")


def documented_names():
    """ZetaSQL has functions that BigQuery lacks. The dialect's files list those of BigQuery's reference."""
    files = (FOLDER.parents[1] / "semantic/dialects/bigquery").glob("*.txt")
    heads = [
        re.findall(r"^([\w\"., ]+) \(", file.read_text(encoding="utf-8"), re.MULTILINE) for file in files
    ]
    return {name for head in itertools.chain(*heads) for name in re.findall(r"[\w.]+", head)}


def gaps_for(argument):
    """What may be written for a parameter. Nothing for one that needs a syntax of its own."""
    kind = functions.SignatureArgumentKind.Name(argument.kind)
    if kind != "ARG_TYPE_FIXED":
        container = next((name for name in ("array", "range") if name.upper() in kind), "")
        return [] if "LAMBDA" in kind else ["{{" + container + "}}"]
    if argument.type.type_kind == types.TYPE_ENUM:
        return list(DATE_PARTS) if argument.type.enum_type.enum_name.endswith("DateTimestampPart") else []
    return ["{{" + plain_type(spelled(argument.type)) + "}}"]


class ZetaSQL:
    dialect = "bigquery"
    version = f"ZetaSQL, from zetasql {version('zetasql')}"
    columns = {
        "flag": "bool", "i": "int64", "big": "int64", "price": "numeric", "wide": "bignumeric", "dbl": "float64",
        "s": "string", "code": "string", "raw": "bytes", "d": "date", "clock": "time", "dt": "datetime", "ts": "timestamp",
        "span": "interval", "doc": "json", "place": "geography", "stay": "range<date>", "ints": "array<int64>",
        "words": "array<string>", "reals": "array<float64>", "point": "struct<a int64, b string>",
        "points": "array<struct<a int64, b string>>",
    }  # fmt: skip
    literals = [
        "1", "2", "300", "0.25", "1e2", "'1'", "'day'", "'2024-02-03'", "b'a'", "true", "null", "date '2024-02-03'",
        "interval 2 day", "[1, 2]",
    ]  # fmt: skip

    def __init__(self):
        self.service = Service()
        names = " ".join(FEATURES.values()).split()
        self.language = settings.LanguageOptionsProto(
            product_mode=choices.PRODUCT_EXTERNAL,
            enabled_language_features=[f"FEATURE_{name}" for name in names],
            reserved_keywords=["MATCH_RECOGNIZE", "QUALIFY"],
        )
        self.tables = {}
        self.register()
        self.set_table("t", self.columns.items())
        self.register()

    def register(self):
        request = messages.RegisterCatalogRequest()
        catalog = request.simple_catalog
        catalog.builtin_function_options.language_options.CopyFrom(self.language)
        for name in INTEGER_NAMES:
            catalog.named_type.add(name=name).type.type_kind = types.TYPE_INT64
        for table, columns in self.tables.items():
            added = catalog.table.add(name=table)
            for name, proto in columns:
                added.column.add(name=name, type=proto)
        self.catalog = self.service.ask("RegisterCatalog", request, messages.RegisterResponse()).registered_id

    def analyze(self, query):
        options = settings.AnalyzerOptionsProto(
            language_options=self.language,
            default_timezone="UTC",
            error_message_mode=choices.ERROR_MESSAGE_ONE_LINE,
        )
        request = messages.AnalyzeRequest(
            options=options, registered_catalog_id=self.catalog, sql_statement=query
        )
        response = self.service.ask("Analyze", request, messages.AnalyzeResponse())
        statement = response.resolved_statement.resolved_query_stmt_node
        columns = [(output.name, output.column.type) for output in statement.output_column_list]
        # BigQuery stores the fields of SELECT AS STRUCT as columns.
        if statement.is_value_table and columns[0][1].type_kind == types.TYPE_STRUCT:
            return [(it.field_name or "$", it.field_type) for it in columns[0][1].struct_type.field]
        return columns

    def set_table(self, table, columns):
        self.tables[table] = self.analyze(
            "select " + ", ".join(f"cast(null as {spelling}) as {name}" for name, spelling in columns)
        )

    def describe(self, query):
        numbers = itertools.count()
        return [
            (f"f{next(numbers)}_" if name.startswith("$") else name, spelled(proto))
            for name, proto in self.analyze(query)
        ]

    def replace_tables(self, statements):
        for statement in statements:
            self.set_table(*parse_table(statement))
        self.register()

    def calls(self):
        request = settings.ZetaSQLBuiltinFunctionOptionsProto(language_options=self.language)
        catalog = self.service.ask("GetBuiltinFunctions", request, messages.GetBuiltinFunctionsResponse())
        documented = documented_names()
        suffixes = {SIGNATURE.AGGREGATE: AGGREGATE, SIGNATURE.ANALYTIC: " over (order by i)"}
        calls = []
        for function in catalog.function:
            name = ".".join(function.name_path)
            for signature in function.signature if name in documented else []:
                positional = [
                    it for it in signature.argument if it.options.named_argument_kind != SIGNATURE.NAMED_ONLY
                ]
                required = [it for it in positional if it.options.cardinality != SIGNATURE.OPTIONAL]
                for arguments in (required, positional):
                    for gaps in itertools.product(*map(gaps_for, arguments)):
                        calls.append(f"{name}({', '.join(gaps)}){suffixes.get(function.mode, '')}")
        return calls


@contextmanager
def start():
    yield ZetaSQL()
