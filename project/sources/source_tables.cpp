#include "project/sources/source_tables.h"

#include <algorithm>
#include <unordered_map>

#include "base/format.h"
#include "base/text.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::project {
namespace {

bool is_unknown(std::string_view part) { return has_hole(part) || part.contains(kVisibleHole); }

/// YAML may hold the quotes itself.
std::string stored(std::string_view part, std::optional<bool> is_quoted, const semantic::Dialect& dialect) {
  if (is_unknown(part)) return "";
  const bool has_quotes =
      part.size() > 2 && part.front() == part.back() && (part.front() == '"' || part.front() == '`');
  const Name name(has_quotes ? part.substr(1, part.size() - 2) : part);
  return dialect.names().stored(name, has_quotes || is_quoted.value_or(false)).str();
}

Source source_of(const Project& project, const Node& node) {
  const SourceTable& table = *node.source;
  Source source{node.id, formatted("{}.{}", table.source_name.text(), node.name.text()),
                address_of(table, *project.dialect), table.names_database};
  // Without a profile, the target's database is a stand-in.
  if (!table.names_database && !project.target.profile_path.empty())
    source.address.database = stored(table.database, table.quote_database, *project.dialect);
  return source;
}

std::vector<Name> parts_of(std::string_view dotted) {
  std::vector<Name> parts;
  for (const std::string_view part : split(dotted, '.')) parts.emplace_back(part);
  return parts;
}

}  // namespace

TableAddress address_of(const SourceTable& table, const semantic::Dialect& dialect) {
  return {table.names_database ? stored(table.database, table.quote_database, dialect) : "",
          stored(table.schema, table.quote_schema, dialect),
          stored(table.identifier, table.quote_identifier, dialect)};
}

TableAddress address_of(std::span<const Name> parts) {
  const auto from_end = [&](std::size_t count) {
    return parts.size() < count || is_unknown(parts[parts.size() - count].text())
               ? ""
               : parts[parts.size() - count].str();
  };
  return {from_end(3), from_end(2), from_end(1)};
}

std::vector<Source> list_sources(const Project& project, std::span<const lineage::RelationPtr> relations,
                                 const std::vector<bool>& selected) {
  std::unordered_map<Name, const Node*> declared;
  for (const NodePtr& node : project.nodes) {
    if (node->source) declared.emplace(node->id, node.get());
  }
  std::vector<Source> sources;
  for (std::size_t index = 0; index < relations.size(); ++index) {
    const lineage::Relation& relation = *relations[index];
    const bool is_source = relation.kind == lineage::RelationKind::kSource && relation.same_as.empty();
    if (is_source && declared.contains(relation.id)) {
      sources.push_back(source_of(project, *declared.at(relation.id)));
    } else if (is_source || (project.kind->finds_tables_by_name && !relation.location.file)) {
      const std::vector<Name> parts = parts_of(relation.qualified_name);
      if (project.dialect->is_system_table(parts)) continue;
      sources.push_back(
          {relation.id, to_lower(relation.qualified_name), address_of(parts), parts.size() > 2});
    } else {
      continue;
    }
    sources.back().is_selected = selected[index];
  }
  return sources;
}

}  // namespace headwater::project
