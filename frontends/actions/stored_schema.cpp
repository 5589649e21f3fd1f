#include "frontends/actions/stored_schema.h"

#include <algorithm>

#include "analysis/keys.h"
#include "analysis/proven_keys.h"
#include "engine/schemas.h"

namespace headwater::actions {
namespace {

void take_declared_columns(const Action& action, semantic::Schema& schema) {
  std::vector<semantic::Column> columns;
  columns.reserve(action.columns.size());
  for (const DeclaredColumn& declared : action.columns) {
    semantic::Column& column = columns.emplace_back(declared.column);
    const std::optional<std::size_t> given = engine::position_of(schema, column.name);
    if (given && column.type.is_unknown()) column.type = schema.columns[*given].type;
  }
  schema.columns = std::move(columns);
  schema.open.reset();
  schema.origin = action.queries.empty() && action.kind != lineage::RelationKind::kSeed
                      ? semantic::Schema::Origin::kDeclared
                      : semantic::Schema::Origin::kListed;
  const auto is_dropped = [&](Name column) { return !engine::position_of(schema, column); };
  std::erase_if(schema.proven_keys,
                [&](const semantic::ProvenKey& key) { return std::ranges::any_of(key, is_dropped); });
}

}  // namespace

semantic::Schema stored_schema_of(const Action& action, semantic::Schema given) {
  semantic::Schema schema = std::move(given);
  if (!action.columns.empty()) take_declared_columns(action, schema);
  for (const DeclaredColumn& added : action.added_columns) {
    if (!engine::position_of(schema, added.column.name)) schema.columns.push_back(added.column);
  }
  if (action.keeps_old_rows || action.keeps_versions) schema.proven_keys.clear();
  if (action.keeps_versions) schema.keys.clear();
  if (action.is_disabled) schema.origin = semantic::Schema::Origin::kHistory;
  for (semantic::Key& key : schema.keys) key.is_grain = key.is_grain && action.keys.empty();
  for (const semantic::Key& key : action.keys) {
    if (!schema.open &&
        std::ranges::any_of(key.columns, [&](Name column) { return !engine::position_of(schema, column); }))
      continue;
    std::erase_if(schema.keys, [&](const semantic::Key& other) { return other.columns == key.columns; });
    analysis::add_key(schema.keys, key);
    analysis::add_proven_key(schema.proven_keys, key.columns);
  }
  return schema;
}

}  // namespace headwater::actions
