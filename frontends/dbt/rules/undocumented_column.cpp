#include <unordered_set>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/rules/model.h"
#include "lint/registry.h"

namespace headwater::dbt::undocumented_column {
namespace {

constexpr Rule kRule{"undocumented-column", Severity::kWarning};

void check_rule(const Model& model) {
  if (!has_sound_columns(model)) return;
  if (model.node.kind != NodeKind::kModel || model.discovery.is_ephemeral()) return;
  std::unordered_set<Name> described;
  for (const DocumentedColumn& column : model.node.columns) {
    if (!trim(column.description).empty())
      described.insert({column.name.lower(), column_named(column.name.text())});
  }
  const std::vector<semantic::Column>& columns = model.relation.schema->columns;
  for (std::size_t position = 0; position < columns.size(); ++position) {
    const Name name = columns[position].name.lower();
    if (described.contains(name)) continue;
    model.report({.rule = kRule,
                  .location = model.place_of(position),
                  .message = formatted("`{}.{}` has no description", model.node.name.text(), name.text()),
                  .help = "describe it under the model's `columns` in YAML"});
  }
}

const lint::Registration kRegistration({
    .rule = kRule,
    .is_opt_in = true,
    .page = {lint::Topic::kMetadata,
             "A model's column has no description.",
             "Switch it on for the models that other teams read.",
             {R"(# headwater.yml
dialect: duckdb
rules: {undocumented-column: warning})",
              R"(-- models/fees.sql
select 1.5 as fee)"},
             {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, description: "In euros, without tax."}])"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::undocumented_column
