#include "frontends/dbt/snapshot_columns.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/schema.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt {
namespace {

using semantic::Type;

/// The times of a row are the values of `updated_at`, or else the adapter's idea of now.
Type time_type(const Project& project, const semantic::Schema& query, const Json& config) {
  const std::optional<std::string> updated_at = text_member(config, "updated_at");
  if (!updated_at) {
    const std::string& now = find_adapter(project.target.type)->snapshot_time_type;
    return now.empty() ? Type::unknown(UnknownReason::kUnsupported)
                       : semantic::parse_type(*project.dialect, now);
  }
  const auto column = std::ranges::find_if(query.columns, [&](const semantic::Column& candidate) {
    return equals_ignoring_case(candidate.name.text(), *updated_at);
  });
  if (column != query.columns.end()) return column->type.nullable();
  return Type::unknown(query.open.value_or(UnknownReason::kUnsupported));
}

}  // namespace

semantic::SchemaPtr with_snapshot_columns(const Project& project, const semantic::Schema& query,
                                          const Json& config) {
  const semantic::Dialect& dialect = *project.dialect;
  const Json* const new_names = find_member(config, "snapshot_meta_column_names");
  semantic::Schema table = query;
  const auto add = [&](std::string_view usual_name, Type type) {
    const std::string name = (new_names == nullptr ? std::nullopt : text_member(*new_names, usual_name))
                                 .value_or(std::string(usual_name));
    if (has_hole(name)) {
      table.open = UnknownReason::kUnsetVariable;
    } else {
      table.columns.push_back({.name = dialect.names().stored(Name(name), false), .type = type});
    }
  };
  // dbt adds new columns to the table, and never drops one.
  if (table.origin == semantic::Schema::Origin::kInferred) table.origin = semantic::Schema::Origin::kHistory;
  // A snapshot holds several rows for each key.
  for (semantic::Column& column : table.columns) column.primary_key = false;
  const Type time = time_type(project, query, config);
  add("dbt_scd_id", semantic::text_type(dialect));
  add("dbt_updated_at", time);
  add("dbt_valid_from", time);
  add("dbt_valid_to", time);
  if (text_member(config, "hard_deletes") == "new_record")
    add("dbt_is_deleted", semantic::text_type(dialect));
  return std::make_shared<const semantic::Schema>(std::move(table));
}

}  // namespace headwater::dbt
