#include "engine/dbt/table_node.h"

#include "engine/dbt/dbt_relations.h"
#include "engine/dbt/node_schemas.h"

namespace headwater::engine {
namespace {

using project::NodeKind;

/// The table of the schema files that lies at `path`, or null.
lineage::RelationPtr find_declaration(const PlainAnalysis& schema_files, const project::TablePath& path) {
  // A part that is not known matches any, and so do those before it.
  std::vector<Name> parts;
  for (const std::string* part : {&path.database, &path.schema, &path.identifier}) {
    if (has_hole(*part)) {
      parts.clear();
    } else if (!part->empty()) {
      parts.emplace_back(*part);
    }
  }
  return parts.empty() ? nullptr : schema_files.find_relation(parts);
}

}  // namespace

RelationResult describe_table(const DbtRound& round, const project::ManifestNode& node,
                              const project::Discovery& discovery, const PlainAnalysis& schema_files) {
  const project::Node& source = *node.node;
  const project::Manifest& manifest = round.manifest;
  lineage::Relation relation = describe_node(manifest, node, discovery);
  RelationResult result;
  append(result.findings, manifest.unknown_references(node, discovery));

  lineage::RelationPtr declared;
  if (source.kind == NodeKind::kSource) {
    semantic::SchemaPtr known;
    if (node.built_by && round.graph->waits_for(manifest.index_of(node), *node.built_by)) {
      relation.same_as = manifest.nodes()[*node.built_by].id();
      known = round.schemas[*node.built_by];
    } else if (!round.project().settings.schema_files.empty()) {
      declared = find_declaration(schema_files, discovery.path);
      if (declared) known = declared->schema;
    }
    relation.schema = source_schema(source, known);
  } else if (source.kind == NodeKind::kSeed) {
    relation.schema = stored_schema(round.project(), source, discovery, source.schema);
  } else if (source.kind != NodeKind::kExposure) {
    // A Python model, or a file that could not be read.
    relation.reason = relation.is_python ? UnknownReason::kUnsupported : UnknownReason::kEarlierError;
    relation.schema =
        stored_schema(round.project(), source, discovery, semantic::open_schema(*relation.reason));
    if (source.sql.file) relation.text_fingerprint = fingerprint_of(source.sql.text());
  }
  if (declared) {
    relation.places = declared->places;
  } else if (source.kind == NodeKind::kSeed && source.definition.file) {
    relation.places = header_places(source.definition.file, *relation.schema);
  } else if (relation.schema) {
    relation.places = documented_places(source, *relation.schema);
  }
  settle_status(relation, result.findings);
  if (relation.reason == UnknownReason::kEarlierError) relation.status = lineage::Status::kFailed;
  result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  return result;
}

}  // namespace headwater::engine
