// The types and verdicts are those that DuckDB 1.5.1 and PostgreSQL 18.6 give.

#include <doctest/doctest.h>

#include "tests/semantic/typing_fixture.h"

namespace headwater::semantic {
namespace {

TEST_CASE("a type's name resolves to the engine's spelling") {
  const Typing duckdb("duckdb");
  CHECK(duckdb.type_of("numeric") == "DECIMAL(18,3)");
  CHECK(duckdb.type_of("varchar(3)") == "VARCHAR");
  CHECK(duckdb.type_of("timestamp(3)") == "TIMESTAMP_MS");
  CHECK(duckdb.type_of("struct(name text, n int[2])") == R"(STRUCT("name" VARCHAR, n INTEGER[2]))");
  const Typing postgres("postgres");
  CHECK(postgres.type_of("char") == "character(1)");
  CHECK(postgres.type_of("timestamptz(3)") == "timestamp(3) with time zone");
  CHECK(postgres.type_of("int[][]") == "integer[]");
  CHECK(postgres.type_of("postal_code") == "unknown");
}

TEST_CASE("a number's type follows its size") {
  const Typing duckdb("duckdb");
  CHECK(duckdb.type_of("2147483647") == "INTEGER");
  CHECK(duckdb.type_of("2147483648") == "BIGINT");
  CHECK(duckdb.type_of("9223372036854775808") == "HUGEINT");
  CHECK(duckdb.type_of("0.50") == "DECIMAL(3,2)");
  CHECK(Typing("postgres").type_of("9223372036854775808") == "numeric");
}

TEST_CASE("DuckDB keeps decimal arithmetic within 18 digits if its operands are") {
  const Typing duckdb("duckdb");
  CHECK(duckdb.apply("*", {"decimal(12,2)", "decimal(5,4)"}) == "DECIMAL(17,6)");
  CHECK(duckdb.apply("*", {"decimal(12,2)", "decimal(12,2)"}) == "DECIMAL(18,4)");
  CHECK(duckdb.apply("*", {"decimal(12,2)", "bigint"}) == "DECIMAL(31,2)");
  CHECK(duckdb.apply("*", {"decimal(38,20)", "decimal(38,20)"}) ==
        "this product needs more than 38 digits after the point");
}

TEST_CASE("a literal coerces where a column of its type does not") {
  const Typing duckdb("duckdb");
  CHECK(duckdb.apply(">", {"date", "'2024-01-01'"}) == "BOOLEAN");
  CHECK(duckdb.apply(">", {"date", "varchar"}) ==
        "`>` cannot be applied to `DATE` and `VARCHAR`; after `DATE`, it takes `DATE`");
  CHECK(duckdb.apply("+", {"tinyint", "1"}) == "TINYINT");
  CHECK(duckdb.apply("+", {"tinyint", "1000"}) == "INTEGER");
}

TEST_CASE("DuckDB forces the sides of a union together, but not the branches of a case") {
  const Typing duckdb("duckdb");
  CHECK(duckdb.merge(Merge::kSetOperation, {"date", "integer"}) == "DATE");
  CHECK(duckdb.merge(Merge::kSetOperation, {"integer[]", "varchar[]"}) == "VARCHAR[]");
  CHECK(duckdb.merge(Merge::kBranches, {"date", "integer"})
            .starts_with("`DATE` has no type in common with `INTEGER`"));
}

TEST_CASE("PostgreSQL keeps a length only if all values have it") {
  const Typing postgres("postgres");
  CHECK(postgres.call("coalesce", {"varchar(5)", "varchar(5)"}) == "character varying(5)");
  CHECK(postgres.call("coalesce", {"varchar(5)", "'a'"}) == "character varying");
  CHECK(postgres.call("coalesce", {"numeric(9,2)", "0"}) == "numeric");
}

TEST_CASE("PostgreSQL prefers the main type of a category") {
  const Typing postgres("postgres");
  CHECK(postgres.call("round", {"integer"}) == "double precision");
  CHECK(postgres.call("round", {"integer", "1"}) == "numeric");
  CHECK(postgres.call("date_trunc", {"'month'", "date"}) == "timestamp with time zone");
  CHECK(postgres.apply("+", {"date", "'1'"}).starts_with("more than one form of `+` fits"));
}

TEST_CASE("PostgreSQL reads a literal's text before it runs the query") {
  const Typing postgres("postgres");
  CHECK(postgres.cast("'2024-02-29'", "date") == "date");
  CHECK(postgres.cast("'2023-02-29'", "date") == "`'2023-02-29'` is not a valid `date`");
  CHECK(postgres.apply("=", {"jsonb", R"('"paid"')"}) == "boolean");
  CHECK(postgres.apply("=", {"jsonb", "'paid'"}) == "`'paid'` is not a valid `jsonb`");
  CHECK(postgres.cast("date", "integer") == "cannot cast `date` to `integer`");
}

TEST_CASE("a message says what was passed and what would fit") {
  CHECK(Typing("duckdb").call("upper", {"date"}) == "`upper` cannot take `DATE`; it takes `VARCHAR`");
  CHECK(Typing("duckdb").call("date_trunc", {"'fortnight'", "date"}) == "`fortnight` is not a date part");
  const Typing postgres("postgres");
  CHECK(postgres.call("left", {"text", "date"}) ==
        "`left` cannot take `date` as argument 2; it takes `integer`");
  CHECK(postgres.call("left", {"text"}) ==
        "`left` cannot be called with 1 argument; it can be called as `left(text, integer)`");
}

TEST_CASE("with an unknown argument, the result is what the overloads that fit agree on") {
  const Typing postgres("postgres");
  CHECK(postgres.call("to_char", {"?", "'YYYY'"}) == "text");
  CHECK(postgres.call("round", {"?", "2"}) == "numeric");
  CHECK(postgres.call("sum", {"?"}) == "unknown");
  CHECK(postgres.call("left", {"?", "date"}).starts_with("`left` cannot take `date`"));
}

}  // namespace
}  // namespace headwater::semantic
