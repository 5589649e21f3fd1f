#include <doctest/doctest.h>

#include "tests/ide/fixture.h"

namespace headwater::ide::testing {
namespace {

TEST_CASE("completion after a qualifier gives its columns, also where the query does not parse") {
  CHECK(in_dbt("select l.$0 from {{ ref('loans') }} l").completions() == "loan_id fee");
  CHECK(in_dbt("select case when ((l.$0 from {{ ref('loans') }} as l where and").completions() ==
        "loan_id fee");
  CHECK(in_plain("select l.$0 from loans l").completions() == "id days");
  CHECK(in_plain("select case when ((l.$0 from main.loans l where and").completions() == "id days");
  CHECK(in_plain("select 1 as \"half\nunion select l.$0 from loans l").completions() == "id days");
}

TEST_CASE("completion after FROM gives tables") {
  CHECK(in_dbt("with a as (select 1) select * from $0").completions() == "a fees loans loans");
  CHECK(in_plain("with a as (select 1) select * from $0").completions() == "a fees new loans");
}

TEST_CASE("completion in a half-typed tag") {
  CHECK(in_dbt("select * from {{ ref('$0')").completions() == "fees loans");
  CHECK(in_dbt("select * from {{ ref('$0\njoin {{ ref('fees') }}").completions() == "fees loans");
  CHECK(in_dbt("select * from {{ source('desk', $0").completions() == "'loans'");
  CHECK(in_dbt("select {{ var(\"$0\") }}").completions() == "loan_days");
  CHECK(in_dbt("select {{ library.$0 }}").completions() == "in_euros");
  CHECK(in_dbt("-- file: models/a.yml\nexposures:\n  - depends_on:\n      - ref('$0").completions() ==
        "fees loans");
}

TEST_CASE("nothing is offered in a string or a comment") {
  CHECK(in_plain("select 'l.$0' from loans l").completions().empty());
  CHECK(in_plain("select 1 /* l.$0 */ from loans l").completions().empty());
  CHECK(in_dbt("select {{ 'library.$0' }}").completions().empty());
}

TEST_CASE("completion knows the dialect's strings and comments") {
  CHECK(in_plain("select $$ l.$0 $$ from loans l").completions().empty());
  CHECK(in_plain("select 1 # l.$0\nfrom loans l", "bigquery").completions().empty());
  CHECK(in_plain("select 'a\\', l.$0 from loans l where 'b' = ''", "postgres").completions() == "id days");
  CHECK(in_dbt("select 1 {# l.$0 #} from {{ ref('loans') }} l").completions().empty());
}

TEST_CASE("signature help counts the commas of the innermost known call") {
  CHECK(in_plain("select replace('a,b', lower('c'), $0").signature_help() ==
        "replace(varchar, varchar, <varchar>) -> varchar");
  CHECK(in_dbt("select {{ in_euros([1, 2]$0").signature_help() == "in_euros(<cents>, digits=2)");
  CHECK(in_dbt("select {{ in_euros(digits=$0) }}").signature_help() == "in_euros(cents, <digits=2>)");
  CHECK(in_dbt("select * from {{ ref('library', $0) }}").signature_help() == "ref(package, <model>)");
  CHECK(in_plain("select lower('a') $0").signature_help().empty());
}

TEST_CASE("signature help does not count a comma in dollar quotes") {
  CHECK(in_plain("select replace($$a,b$$, $0").signature_help() ==
        "replace(varchar, <varchar>, varchar) -> varchar");
}

TEST_CASE("code actions mend a finding or suppress it") {
  CHECK(in_plain("select l.$0dayz from loans l").code_actions() ==
        "Change to `days`: select l.days from loans l\n"
        "Ignore `unknown-column` on this line: select l.dayz from loans l  -- headwater: "
        "ignore[unknown-column]");
  CHECK(in_dbt("select * from {{ ref('$0laons')\n}}").code_actions() ==
        "Change to `loans`: select * from {{ ref('loans')");
  CHECK(in_plain("select $0id, 'a\n' as b from loans, fees").code_actions() ==
        "Qualify as `loans.id`: select loans.id, 'a\nQualify as `fees.id`: select fees.id, 'a");
}

TEST_CASE("no suppression is offered where its comment would be part of a string") {
  CHECK(in_plain("select $0nothing, $$a\n$$ as b from loans").code_actions().empty());
}

TEST_CASE("a star can be expanded") {
  CHECK(in_dbt("select $0* from {{ ref('loans') }}").code_actions() ==
        "Expand `*`: select loan_id, fee from {{ ref('loans') }}");
}

}  // namespace
}  // namespace headwater::ide::testing
