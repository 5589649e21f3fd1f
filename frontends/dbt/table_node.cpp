#include "frontends/dbt/table_node.h"

#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/relations.h"

namespace headwater::dbt {
namespace {

/// The table of the schema files that a source stands for, or null.
const lineage::Relation* find_declaration(const plain::DeclaredTables& declared, const ManifestNode& entry) {
  if (entry.node->kind != NodeKind::kSource || entry.built_by || declared.empty()) return nullptr;
  const TablePath& path = entry.discovery->path;
  // A part that is not known matches any, and so do those before it.
  std::vector<Name> parts;
  for (const std::string* part : {&path.database, &path.schema, &path.identifier}) {
    if (has_hole(*part)) {
      parts.clear();
    } else if (!part->empty()) {
      parts.emplace_back(*part);
    }
  }
  return parts.empty() ? nullptr : declared.find(parts);
}

UnknownReason why_not_analysed(const Node& node) {
  return node.language == Language::kPython ? UnknownReason::kUnsupported : UnknownReason::kEarlierError;
}

}  // namespace

semantic::SchemaPtr table_schema(const Project& project, const ManifestNode& entry,
                                 const plain::DeclaredTables& declared, engine::View& view) {
  const Node& node = *entry.node;
  if (node.kind == NodeKind::kExposure) return nullptr;
  if (node.kind != NodeKind::kSource) {
    return stored_schema(project, node, *entry.discovery,
                         node.schema ? node.schema : semantic::open_schema(why_not_analysed(node)));
  }
  if (entry.built_by) return source_schema(project, node, view.schema_of(*entry.built_by));
  const lineage::Relation* const table = find_declaration(declared, entry);
  return source_schema(project, node, table == nullptr ? nullptr : table->schema);
}

void describe_table(lineage::Relation& relation, const Manifest& manifest, const ManifestNode& entry,
                    const plain::DeclaredTables& declared) {
  const Node& node = *entry.node;
  if (entry.built_by) relation.same_as = manifest.nodes()[*entry.built_by].id();
  if (node.language != Language::kNone) {
    relation.reason = why_not_analysed(node);
    if (relation.reason == UnknownReason::kEarlierError) relation.status = lineage::Status::kFailed;
    if (node.sql.file) relation.text_fingerprint = fingerprint_of(node.sql.text());
  }

  if (const lineage::Relation* const table = find_declaration(declared, entry)) {
    relation.places = table->places;
  } else if (node.kind == NodeKind::kSeed && node.definition.file) {
    relation.places = header_places(node.definition.file, *relation.schema);
  } else if (relation.schema) {
    relation.places = documented_places(node, *relation.schema);
  }
}

}  // namespace headwater::dbt
