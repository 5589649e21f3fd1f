#include <algorithm>

#include "base/format.h"
#include "frontends/dbt/consumers/test_use.h"
#include "frontends/dbt/rules/declared.h"
#include "frontends/dbt/rules/model.h"
#include "lint/registry.h"

namespace headwater::dbt::redundant_test {
namespace {

constexpr Rule kRule{"redundant-test", Severity::kWarning};

bool is_never_null(const semantic::Schema& query, Name name) {
  const semantic::Column* const column = find_column(query, name);
  return column != nullptr && column->type.never_null();
}

/// A test of one column passes over nulls. One of several counts them as equal, which a proven key does not.
bool is_proven_unique(const semantic::Schema& query, const TestUse& use) {
  std::vector<Name> tested;
  for (const std::string& column :
       unique_columns(use.test, use.column == nullptr ? Name() : use.column->name))
    tested.push_back(column_named(column));
  const bool skips_nulls = use.test.name == "unique";
  return !tested.empty() && std::ranges::any_of(query.proven_keys, [&](const semantic::ProvenKey& key) {
    return std::ranges::all_of(key, [&](Name column) {
      return std::ranges::contains(tested, column) && (skips_nulls || is_never_null(query, column));
    });
  });
}

void check_rule(const Model& model) {
  if (!has_sound_columns(model) || model.states.size() != 1 ||
      model.relation.status != lineage::Status::kComplete || model.relation.feeds.size() != 1 ||
      !stores_only_its_query(model.node, *model.discovery.config))
    return;
  const semantic::Schema& query = *model.states.front().statement.schema;
  for_each_test(model.node, [&](const TestUse& use) {
    const bool is_proven = use.test.name == "not_null" ? is_never_null(query, column_named(use.column_name()))
                                                       : is_proven_unique(query, use);
    if (!is_proven || !is_enabled(use.test)) return;
    model.report({.rule = kRule,
                  .location = use.test.location,
                  .message = formatted("this `{}` test of `{}` cannot fail while those upstream pass",
                                       test_name(use.test), model.node.name.text()),
                  .help = "it only costs time in the warehouse, unless it is there to guard later edits"});
  });
}

const lint::Registration kRegistration({
    .rule = kRule,
    .is_opt_in = true,
    .page =
        {lint::Topic::kDeadCode,
         "The SQL and the tests upstream already prove a `unique` or `not_null` test.",
         R"(GROUP BY proves a key, and so does a tested key that no join repeats. Incremental models, snapshots and models with post-hooks hold more than their
query gives, so their tests are never reported.)",
         {R"(# headwater.yml
dialect: duckdb
rules: {redundant-test: warning})",
          R"(-- models/counts.sql
select a, count(*) as n from {{ ref('one') }} group by a)",
          R"(# models/schema.yml
models: [{name: counts, columns: [{name: a, data_tests: [unique, not_null]}]}])"},
         {R"(# models/schema.yml
models: [{name: counts, columns: [{name: a, data_tests: [not_null]}]}])"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::redundant_test
