#include "engine/bound_sql.h"

#include "base/unknown.h"
#include "project/qualified_name.h"

namespace headwater::engine {
namespace {

constexpr std::string_view kUndeclaredPrefix = "external.";

}  // namespace

std::vector<Location> BoundSql::places() const {
  std::vector<Location> places;
  places.reserve(statement->columns.size());
  for (const semantic::OutputColumn& column : statement->columns)
    places.push_back(rendering->map.origin_of(column.span).location);
  return places;
}

semantic::TableAnswer undeclared_table(const semantic::ObjectName& name) {
  const std::string dotted = with_visible_holes(project::dotted(project::qualified_name(name.parts)));
  return {.id = Name(std::string(kUndeclaredPrefix) + dotted)};
}

void collect_undeclared_tables(const BoundSql& sql, std::vector<lineage::RelationPtr>& tables) {
  for (const BoundSql& arm : sql.other_arms) collect_undeclared_tables(arm, tables);
  for (const auto& [name, answer] : sql.lookups) {
    if (!answer.id.text().starts_with(kUndeclaredPrefix)) continue;
    tables.push_back(std::make_shared<const lineage::Relation>(lineage::Relation{
        .id = answer.id,
        .name = Name(with_visible_holes(name.parts.back().text())),
        .kind = lineage::RelationKind::kTable,
        .qualified_name = with_visible_holes(project::dotted(name.parts)),
        .schema = answer.schema ? answer.schema : semantic::open_schema(UnknownReason::kUndeclaredSource)}));
  }
}

}  // namespace headwater::engine
