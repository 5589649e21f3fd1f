#include <doctest/doctest.h>

#include "tests/ide/fixture.h"

namespace headwater::ide::testing {
namespace {

doctest::Contains refusal_at(const char* place) { return doctest::Contains(doctest::String("\n") + place); }

TEST_CASE("a rename within one statement") {
  CHECK(in_plain("with $0a as (select 1 as a) select a.a from a").rename("b") ==
        "new.sql: with b as (select 1 as a) select b.a from b");
}

TEST_CASE("a column is renamed in every model, in config and in YAML") {
  CHECK(in_dbt(R"({{ config(unique_key='fee') }}
select $0fee from {{ ref('loans') }}
-- file: models/a.yml
models:
  - name: new
    config: {cluster_by: [fee]}
    columns:
      - name: fee)")
            .rename("cost") == R"(models/a.yml: config: {cluster_by: [cost]}
models/a.yml: - name: cost
models/fees.sql: select sum(cost) as total from {{ ref('loans') }}
models/loans.sql: select id as loan_id, days * 2 as cost
models/new.sql: {{ config(unique_key='cost') }}
models/new.sql: select cost from {{ ref('loans') }})");
}

TEST_CASE("a column is renamed in the tests and the measures that read it") {
  CHECK(in_dbt(R"(select 1 as $0fine
-- file: tests/generic/holds.sql
{% test holds(model, expression) %}select 1 from {{ model }} where not ({{ expression }}){% endtest %}
-- file: models/a.yml
models:
  - name: new
    data_tests:
      - holds: {expression: "fine > 0"}
      - not_null: {column_name: fine, config: {where: "fine < 9"}}
semantic_models:
  - name: fines
    model: ref('new')
    measures: [{name: due, agg: sum, expr: fine * 2}])")
            .rename("cost") == R"(models/a.yml: - holds: {expression: "cost > 0"}
models/a.yml: - not_null: {column_name: cost, config: {where: "cost < 9"}}
models/a.yml: measures: [{name: due, agg: sum, expr: cost * 2}]
models/new.sql: select 1 as cost)");
}

TEST_CASE("a column of a table is renamed in its DDL too") {
  CHECK(in_plain("select $0days from loans -- days of loans").rename("span") ==
        "fees.sql: create view fees as select id, span * 2 as fee from loans;\n"
        "new.sql: select span from loans -- days of loans\nschema.sql: span integer");
}

TEST_CASE("a rename is refused while text that is not analysed holds the name") {
  const auto in_model = [](const std::string& rest) {
    return in_dbt("select $0fee from {{ ref('loans') }}\n" + rest).rename("cost");
  };
  CHECK(in_model("{% if false %} where fee > 0 {% endif %}").c_str() == refusal_at("models/new.sql:2:22"));
  CHECK(in_model("{% if false %} where $$fee$$ = '' {% endif %}").c_str() == refusal_at("models/new.sql:2:"));
  CHECK(in_model("{{ config(post_hook='select fee') }}").c_str() == refusal_at("models/new.sql:2:21"));
  CHECK_FALSE(in_model("{# fee #} {% if false %} -- fee\n{% endif %}").starts_with("refused"));
}

TEST_CASE("a rename is refused while an index or a routine holds the name") {
  const auto in_file = [](const std::string& rest) {
    return in_plain("select $0days from loans;\n" + rest, "postgres").rename("span");
  };
  CHECK(in_file("create index on loans (days)").c_str() == refusal_at("new.sql:2:24"));
  CHECK(in_file("create function f(l loans) returns int as $$ select l.days $$ language sql").c_str() ==
        refusal_at("new.sql:2:55"));
  CHECK_FALSE(in_file("create index on other (days)").starts_with("refused"));
}

TEST_CASE("a rename is refused if the new name is taken") {
  CHECK(in_plain("select $0fee from fees").rename("id") ==
        "refused: cannot rename `fee`:\nfees.sql:1:28: this query already has a `id`");
}

}  // namespace
}  // namespace headwater::ide::testing
