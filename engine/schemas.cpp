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

Fingerprint schema_fingerprint(const semantic::Schema& schema) {
  // Each struct is taken apart by position, so that this stops compiling when one gains a member.
  const auto& [columns, open, origin, excused, keys, tags, proven_keys, domains] = schema;
  std::vector<Fingerprint> words = {open ? 1U + std::to_underlying(*open) : 0U, std::to_underlying(origin),
                                    columns.size(), excused.size(), keys.size()};
  words.reserve(words.size() + (3 * columns.size()));
  for (const auto& [name, type, any_case, primary_key, is_described] : columns)
    words.insert(words.end(), {name.hash(), type.hash(),
                               (any_case ? 1U : 0U) + (primary_key ? 2U : 0U) + (is_described ? 4U : 0U)});
  for (const Name name : excused) words.push_back(name.hash());
  for (const auto& [parts, is_grain, basis] : keys) {
    words.insert(words.end(), {parts.size(), is_grain ? 1U : 0U, std::to_underlying(basis)});
    for (const Name part : parts) words.push_back(part.hash());
  }
  for (const auto& [column, tag, from_relation, from_column] : tags)
    words.insert(words.end(), {column.hash(), tag.hash(), from_relation.hash(), from_column.hash()});
  for (const semantic::ProvenKey& key : proven_keys) {
    words.push_back(key.size());
    for (const Name part : key) words.push_back(part.hash());
  }
  for (const auto& [column, unit, values, from_relation, from_column] : domains) {
    words.insert(words.end(),
                 {column.hash(), unit.hash(), from_relation.hash(), from_column.hash(), values.size()});
    for (const Name value : values) words.push_back(value.hash());
  }
  return fingerprint_of({reinterpret_cast<const char*>(words.data()), std::span(words).size_bytes()}) | 1U;
}

}  // namespace headwater::engine
