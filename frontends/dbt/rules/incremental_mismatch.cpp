#include "base/format.h"
#include "frontends/dbt/rules/model.h"
#include "lint/registry.h"
#include "semantic/types/base_type.h"

namespace headwater::dbt::incremental_mismatch {
namespace {

constexpr Rule kRule{"incremental-mismatch", Severity::kWarning};

Location place_of(const Model::State& state, const semantic::Column& column) {
  const auto position = static_cast<std::size_t>(&column - state.statement.schema->columns.data());
  return state.rendered.map.origin_of(state.statement.columns[position].span).location;
}

/// Lengths and precisions aside: adding to the stored value widens them in any running total.
bool differ(semantic::Type first, semantic::Type later) {
  const auto is_settled = [](semantic::Type type) {
    return type.is_fully_known() && type.kind() != semantic::TypeKind::kNull;
  };
  if (!is_settled(first) || !is_settled(later)) return false;
  if (first.kind() == semantic::TypeKind::kText && later.kind() == semantic::TypeKind::kText) return false;
  return !semantic::without_parameters(first).same_as(semantic::without_parameters(later));
}

void check_rule(const Model& model) {
  if (!has_sound_columns(model)) return;
  if (model.states.size() != 2 || model.discovery.materialized != "incremental") return;
  const Model::State& first = model.states.front();
  const Model::State& later = model.states.back();
  const auto report = [&](Location location, std::string message,
                          std::vector<Diagnostic::Related> related = {}) {
    model.report({.rule = kRule,
                  .location = std::move(location),
                  .message = std::move(message),
                  .help = "make both branches of `is_incremental()` give the same columns and types",
                  .related = std::move(related)});
  };
  for (const semantic::Column& column : first.statement.schema->columns) {
    const Name name = column.name.lower();
    const semantic::Column* const other = find_column(*later.statement.schema, name);
    if (other == nullptr && !later.statement.schema->open) {
      report(place_of(first, column), formatted("only the first run gives `{}`", name.text()));
    } else if (other != nullptr && differ(column.type, other->type)) {
      report(place_of(later, *other),
             formatted("`{}` is {} on incremental runs, but is stored as {}", name.text(),
                       other->type.spelling(), column.type.spelling()),
             {{"the first run sets its type", place_of(first, column)}});
    }
  }
  if (first.statement.schema->open) return;
  for (const semantic::Column& column : later.statement.schema->columns) {
    if (find_column(*first.statement.schema, column.name) == nullptr)
      report(place_of(later, column),
             formatted("only incremental runs give `{}`", column.name.lower().text()));
  }
}

const lint::Registration kRegistration({
    .rule = kRule,
    .page =
        {lint::Topic::kMetadata,
         "An incremental model's first and later runs give different columns or types.",
         R"(The first run creates the table. A later one then fails, leaves a column empty or casts its values, which no test on a fresh
schema shows. Lengths and precisions do not count.)",
         {R"(-- models/loads.sql
{{ config(materialized='incremental') }}
select 1 as id {% if is_incremental() %}, current_date as loaded {% endif %})"},
         {R"(-- models/loads.sql
{{ config(materialized='incremental') }}
select 1 as id, current_date as loaded)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::incremental_mismatch
