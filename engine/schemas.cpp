#include "engine/schemas.h"

#include <unordered_set>

namespace headwater::engine {

std::optional<std::size_t> position_of(const semantic::Schema& schema, Name column) {
  for (std::size_t position = 0; position < schema.columns.size(); ++position) {
    if (schema.columns[position].name.lower() == column.lower()) return position;
  }
  return std::nullopt;
}

void add_missing_columns(semantic::Schema& schema, const semantic::Schema& more) {
  std::unordered_set<Name> present;
  for (const semantic::Column& column : schema.columns) present.insert(column.name.lower());
  for (const semantic::Column& column : more.columns) {
    if (present.insert(column.name.lower()).second) schema.columns.push_back(column);
  }
}

semantic::SchemaPtr either_schema(const semantic::SchemaPtr& first, const semantic::SchemaPtr& second) {
  if (*first == *second) return first;
  semantic::Schema either{.open = first->open.value_or(UnknownReason::kUnsupported)};
  for (semantic::Column column : first->columns) {
    const std::optional<std::size_t> position = position_of(*second, column.name);
    if (!position) continue;
    const semantic::Column& other = second->columns[*position];
    column.type = column.type.same_as(other.type) ? column.type.nullable()
                                                  : semantic::Type::unknown(UnknownReason::kUnsupported);
    column.any_case = column.any_case || column.name != other.name;
    column.primary_key = false;
    either.columns.push_back(column);
  }
  return std::make_shared<const semantic::Schema>(std::move(either));
}

}  // namespace headwater::engine
