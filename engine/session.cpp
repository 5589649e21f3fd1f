#include "engine/session.h"

#include <algorithm>
#include <ranges>

#include "base/words.h"
#include "engine/bound_sql.h"

namespace headwater::engine {

// A longer name is another table's: `create temp table orders` does not replace `shop.main.orders`.
const Session::Table* Session::find_created(const semantic::ObjectName& name) const {
  const project::QualifiedName wanted = project::qualified_name(name.parts);
  for (const Table& table : std::views::reverse(tables_)) {
    if (table.id.empty() && wanted.size() <= table.name.size() && project::are_compatible(table.name, wanted))
      return &table;
  }
  return nullptr;
}

bool Session::has_created(const semantic::ObjectName& name) const { return find_created(name) != nullptr; }

semantic::TableAnswer Session::find_table(const semantic::ObjectName& name,
                                          semantic::TableAnswer in_project) const {
  semantic::TableAnswer answer = std::move(in_project);
  if (const Table* const created = find_created(name)) {
    answer = {undeclared_table(name).id, created->schema};
  } else {
    for (const Table& table : tables_) {
      if (!table.id.empty() && table.id == answer.id) answer.schema = table.schema;
    }
  }
  for (const auto& [statement, reason] : doubts_) {
    if (find_word(statement, name.parts.back().text()).empty()) continue;
    semantic::Schema open = answer.schema ? *answer.schema : semantic::Schema();
    if (!open.open) open.open = reason;
    return {answer.id, std::make_shared<const semantic::Schema>(std::move(open))};
  }
  return answer;
}

void Session::set_table(const semantic::ObjectName& name, Name id, semantic::SchemaPtr schema) {
  const Table* const created = find_created(name);
  tables_.push_back(
      {created == nullptr ? project::qualified_name(name.parts) : created->name, id, std::move(schema)});
}

void Session::doubt_tables_in(std::string_view statement, UnknownReason reason) {
  doubts_.push_back({std::string(statement), reason});
}

}  // namespace headwater::engine
