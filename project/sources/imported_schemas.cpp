#include "project/sources/imported_schemas.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "semantic/dialect.h"
#include "semantic/types/base_type.h"
#include "semantic/types/type_names.h"

namespace headwater::project {
namespace {

bool may_be_at(const ListedTable& table, const TableAddress& address) {
  return equals_ignoring_case(table.address.schema, address.schema) &&
         (table.address.database.empty() || address.database.empty() ||
          equals_ignoring_case(table.address.database, address.database));
}

/// A query or a client may have changed the letter case of a whole export, but it would not mix the two.
bool has_mixed_case(std::string_view name) {
  return std::ranges::any_of(name, [](char c) { return c != to_lower(c); }) &&
         std::ranges::any_of(name, [](char c) { return c != to_upper(c); });
}

/// Columns whose names differ in nothing else are told apart by their letter case.
void keep_case_of_namesakes(std::span<semantic::Column> columns) {
  std::vector<std::pair<std::size_t, semantic::Column*>> by_name;
  by_name.reserve(columns.size());
  for (semantic::Column& column : columns) by_name.emplace_back(column.name.lower().hash(), &column);
  std::ranges::sort(by_name);
  for (std::size_t index = 1; index < by_name.size(); ++index) {
    semantic::Column& one = *by_name[index - 1].second;
    semantic::Column& other = *by_name[index].second;
    if (one.name.lower() == other.name.lower()) one.any_case = other.any_case = false;
  }
}

}  // namespace

ImportedSchemas::ImportedSchemas(ImportedTables imported) : imported_(std::move(imported)) {
  for (const ListedTable& table : imported_.tables)
    by_name_[Name(table.address.name).lower()].push_back(&table);
}

const ListedTable* ImportedSchemas::find(Name id, const TableAddress& address) const {
  const auto named = by_name_.find(Name(address.name).lower());
  if (named == by_name_.end()) return nullptr;
  std::vector<const ListedTable*> at_address;
  for (const ListedTable* table : named->second) {
    if (std::ranges::contains(table->read_as, id.text())) return table;
    if (may_be_at(*table, address)) at_address.push_back(table);
  }
  return at_address.size() == 1 ? at_address.front() : nullptr;
}

semantic::Schema ImportedSchemas::schema_of(const ListedTable& table,
                                            const semantic::Dialect& dialect) const {
  using Origin = semantic::Schema::Origin;
  const bool is_own_dialect = imported_.dialect == dialect.name();
  semantic::Schema schema{.origin = table.is_in_order ? Origin::kListed : Origin::kDeclared};
  schema.columns.reserve(table.columns.size());
  for (const ListedColumn& column : table.columns) {
    schema.columns.push_back(
        {.name = Name(column.name), .any_case = !is_own_dialect || !has_mixed_case(column.name)});
  }
  keep_case_of_namesakes(schema.columns);
  if (!is_own_dialect) return schema;
  const std::scoped_lock lock(mutex_);
  for (std::size_t index = 0; const ListedColumn& column : table.columns)
    schema.columns[index++].type = type_of(column.type, dialect).with_never_null(column.not_null);
  return schema;
}

semantic::Type ImportedSchemas::type_of(const std::string& text, const semantic::Dialect& dialect) const {
  const auto [entry, is_new] = types_.try_emplace(text);
  if (!is_new) return entry->second;
  const semantic::Type type = semantic::parse_type(dialect, text);
  // In DDL a bare name has a default size. In an export it only means that the size was left out.
  const bool has_size =
      type.kind() == semantic::TypeKind::kDecimal || type.kind() == semantic::TypeKind::kText;
  return entry->second = has_size && !text.contains('(') ? semantic::without_parameters(type) : type;
}

Fingerprint ImportedSchemas::fingerprint(Name name) const {
  const auto named = by_name_.find(name);
  if (named == by_name_.end()) return 0;
  Fingerprint all = fingerprint_of(imported_.dialect);
  const auto add = [&](std::string_view text) { all = combine(all, fingerprint_of(text)); };
  for (const ListedTable* table : named->second) {
    add(table->address.dotted());
    std::ranges::for_each(table->read_as, add);
    all = combine(all, table->is_in_order ? 1 : 0);
    for (const ListedColumn& column : table->columns) {
      add(column.name);
      add(column.type);
      all = combine(all, column.not_null ? 1 : 0);
    }
  }
  return all;
}

}  // namespace headwater::project
