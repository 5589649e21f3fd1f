#include "frontends/dbt/relations.h"

#include <algorithm>
#include <unordered_map>

#include <ranges>
#include "base/format.h"
#include "base/text.h"
#include "engine/schemas.h"
#include "frontends/dbt/node_schemas.h"
#include "semantic/schema.h"

namespace headwater::dbt {
namespace {

using lineage::RelationKind;

RelationKind relation_kind(NodeKind kind) {
  switch (kind) {
    case NodeKind::kModel: return RelationKind::kModel;
    case NodeKind::kSnapshot: return RelationKind::kSnapshot;
    case NodeKind::kSeed: return RelationKind::kSeed;
    case NodeKind::kSource: return RelationKind::kSource;
    case NodeKind::kTest:
    case NodeKind::kUnitTest: return RelationKind::kTest;
    case NodeKind::kExposure: return RelationKind::kExposure;
    case NodeKind::kSemanticModel: return RelationKind::kSemanticModel;
    case NodeKind::kMetric: return RelationKind::kMetric;
    case NodeKind::kSavedQuery: return RelationKind::kSavedQuery;
    case NodeKind::kAnalysis:
    case NodeKind::kOperation:
    case NodeKind::kFunction: break;
  }
  return RelationKind::kAnalysis;
}

std::string dotted(const TablePath& path) {
  std::string text;
  for (const std::string* part : {&path.database, &path.schema, &path.identifier}) {
    if (!part->empty()) text.append(text.empty() ? "" : ".").append(*part);
  }
  return with_visible_holes(text);
}

std::vector<Name> dependency_ids(const Manifest& manifest, const ManifestNode& node) {
  std::vector<Name> ids;
  for (const NodeIndex parent : node.depends_on) {
    if (manifest.nodes()[parent].node->kind != NodeKind::kFunction)
      ids.push_back(manifest.nodes()[parent].id());
  }
  return ids;
}

}  // namespace

lineage::Relation describe_node(const Manifest& manifest, const ManifestNode& node) {
  const Discovery& discovery = *node.discovery;
  const Node& source = *node.node;
  lineage::Relation relation{.id = source.id,
                             .name = source.name,
                             .kind = relation_kind(source.kind),
                             .package = source.package,
                             .location = source.definition,
                             .qualified_name = dotted(discovery.path),
                             .description = source.description,
                             .is_python = source.language == Language::kPython,
                             .is_stored = !discovery.is_ephemeral(),
                             .depends_on = dependency_ids(manifest, node),
                             .has_contract = has_enforced_contract(*discovery.config)};
  relation.notes.reserve(source.columns.size());
  for (const DocumentedColumn& column : source.columns) {
    relation.notes.push_back({column.name, column.description, is_declared_not_null(column)});
  }
  return relation;
}

std::vector<Location> stored_places(const semantic::Schema& stored, const engine::BoundSql& query) {
  std::vector<Location> of_query = query.places();
  // A catalog or a post-hook may have given the table other columns than its query's.
  const std::vector<semantic::Column>& given = query.statement->schema->columns;
  if (std::ranges::equal(stored.columns | std::views::take(given.size()), given, {}, &semantic::Column::name,
                         &semantic::Column::name))
    return of_query;
  std::vector<Location> places;
  for (const semantic::Column& column : stored.columns) {
    const std::optional<std::size_t> position = engine::position_of(*query.statement->schema, column.name);
    places.push_back(position ? of_query[*position] : Location());
  }
  return places;
}

std::vector<Location> documented_places(const Node& node, const semantic::Schema& schema) {
  if (node.columns.empty()) return {};
  std::unordered_map<Name, Location> documented;
  for (const DocumentedColumn& column : node.columns) {
    documented[column.name.lower()] = {node.properties.file, column.name_span};
  }
  std::vector<Location> places;
  places.reserve(schema.columns.size());
  for (const semantic::Column& column : schema.columns) places.push_back(documented[column.name.lower()]);
  return places;
}

std::vector<Location> header_places(const SourceFilePtr& seed, const semantic::Schema& schema) {
  const std::string header = to_lower(seed->text().substr(0, seed->text().find('\n')));
  std::vector<Location> places;
  std::size_t end = 0;
  for (const semantic::Column& column : schema.columns) {
    const std::size_t start = header.find(column.name.lower().text(), end);
    if (start == std::string::npos) break;
    places.push_back({seed, span_at(start, column.name.text().size())});
    end = places.back().span.end;
  }
  return places;
}

bool is_declared_not_null(const DocumentedColumn& column) {
  const auto forbids_null = [](const GenericTest& test) {
    return test.name == "not_null" && find_member(*test.config, "where") == nullptr;
  };
  const auto is_not_null = [](const Constraint& constraint) {
    return constraint.type == "not_null" || constraint.type == "primary_key";
  };
  return std::ranges::any_of(column.tests, forbids_null) ||
         std::ranges::any_of(column.constraints, is_not_null);
}

}  // namespace headwater::dbt
