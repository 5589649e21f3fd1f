#include "frontends/dbt/load/property_files.h"

#include <array>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/consumers/unit_test.h"
#include "frontends/dbt/load/description_texts.h"
#include "frontends/dbt/load/descriptions.h"
#include "frontends/dbt/load/model_entries.h"
#include "frontends/dbt/load/python_calls.h"
#include "frontends/dbt/load/sources.h"
#include "frontends/dbt/load/yaml_shapes.h"
#include "project/findings.h"
#include "project/yaml/reader.h"

namespace headwater::dbt {
namespace {

using NamedEntry = YamlReader::NamedEntry;

struct PropertySection {
  std::string_view key;
  NodeKind kind;
};

constexpr std::array kDescribingSections = {
    PropertySection{"models", NodeKind::kModel},       PropertySection{"seeds", NodeKind::kSeed},
    PropertySection{"snapshots", NodeKind::kSnapshot}, PropertySection{"analyses", NodeKind::kAnalysis},
    PropertySection{"data_tests", NodeKind::kTest},    PropertySection{"functions", NodeKind::kFunction},
};

JsonPtr read_details(YamlReader& reader, const YamlNode& entry,
                     std::initializer_list<std::string_view> keys) {
  Json details = Json::object();
  for (const std::string_view key : keys) {
    if (!entry[key].is_null()) details[key] = reader.value(entry[key]);
  }
  return share(std::move(details));
}

/// `select * from {{ relation }}`, laid out so that the relation has the line and column that it has in YAML.
Location snapshot_query(std::string_view relation, const Location& written) {
  const Position position = written.start();
  std::string text(position.line > 1 ? position.line - 2 : 0, '\n');
  const std::size_t start = text.size();
  text += "select * from {{\n" + std::string(position.column - 1, ' ') + std::string(trim(relation)) + " }}";
  const Span span = span_at(start, text.size() - start);
  return {make_source_file(written.file->path(), std::move(text)), span};
}

Node read_snapshot(YamlReader& reader, const NamedEntry& entry, const ResourceFile& resource,
                   std::string_view relation) {
  Node node = make_node(resource, NodeKind::kSnapshot, entry.name);
  node.language = Language::kSql;
  node.definition = reader.locate(entry.name_node());
  node.sql = snapshot_query(relation, reader.locate(entry.node["relation"]));
  return node;
}

Node read_exposure(YamlReader& reader, const NamedEntry& entry, const ResourceFile& resource) {
  Node node = make_node(resource, NodeKind::kExposure, entry.name);
  apply_description(read_description(reader, entry, node.kind, node.package), node);
  node.definition = node.properties;
  node.details = read_details(reader, entry.node, {"type", "label", "owner", "maturity", "url"});
  for (const YamlNode& item : reader.list(entry.node, "depends_on")) {
    const std::string text = scalar_text(reader.value(item)).value_or("");
    // `metric` takes the arguments of `ref`.
    constexpr std::string_view kMetric = "metric";
    const bool is_metric = text.starts_with(kMetric);
    std::optional<Reference> reference =
        parse_reference(is_metric ? "ref" + text.substr(kMetric.size()) : text, reader.locate(item));
    if (reference && is_metric) reference->kind = Reference::Kind::kMetric;
    if (reference) {
      node.references.push_back(std::move(*reference));
    } else if (std::optional<Diagnostic> refusal = refuse_call(text, reader.locate(item))) {
      // Here dbt passes over a function that does not exist, and the exposure just lacks that parent.
      if (refusal->message.ends_with("is undefined")) refusal->rule = as_warning(refusal->rule);
      node.refusals.push_back(std::move(*refusal));
    }
  }
  return node;
}

void read_described(YamlReader& reader, const NamedEntry& entry, NodeKind kind, const ResourceFile& resource,
                    Declarations& declared) {
  Description description = read_description(reader, entry, kind, resource.package->name);
  if (kind == NodeKind::kFunction)
    description.details = read_details(reader, entry.node, {"arguments", "returns"});
  if (kind == NodeKind::kModel && !entry.node["time_spine"].is_null())
    description.details = read_details(reader, entry.node, {"time_spine"});
  if (kind == NodeKind::kSnapshot) {
    if (const std::optional<std::string> relation = reader.text(entry.node, "relation")) {
      declared.nodes.push_back(read_snapshot(reader, entry, resource, *relation));
    }
  }
  std::vector<Description> versions;
  if (kind == NodeKind::kModel) {
    versions = read_versions(reader, entry.node, description);
    check_versions(reader, entry.node);
  }
  if (versions.empty()) versions.push_back(std::move(description));
  for (Description& version : versions) {
    if (kind == NodeKind::kModel) link_constraints(version);
    if (kind == NodeKind::kModel && version.version == version.latest_version)
      check_time_spine(reader, entry.node, version);
    declared.descriptions.push_back(std::move(version));
  }
}

std::vector<Entries::Entry> read_entries(YamlReader& reader, std::string_view section, Name package) {
  std::vector<Entries::Entry> entries;
  for (const NamedEntry& entry : reader.named_entries(reader.root(), section))
    entries.push_back({package, Name(entry.name), reader.locate(entry.name_node())});
  return entries;
}

}  // namespace

Declarations read_property_file(const ResourceFile& resource, const TemplateScope& scope,
                                const DocsBlocks& docs, FileCache& files) {
  Declarations declared;
  std::expected<YamlDocumentPtr, Diagnostic> document = files.read_yaml(resource.path);
  if (!document && document.error().rule == rules::kUnreadableFile) {
    declared.findings.add_unreadable(std::move(document.error()));
    return declared;
  }
  if (!document) {
    // The mistake must hide no other in the entries above it.
    const Diagnostic fault = std::move(document.error());
    declared.findings.add_broken(fault);
    document = fault.rule == rules::kInvalidYaml ? parse_yaml_before(fault.location) : nullptr;
    if (*document == nullptr) return declared;
  }
  YamlReader reader(**document, std::cref(scope), declared.findings);
  const YamlNode& root = reader.root();
  const std::string default_database = text_member(*scope.target, "database").value_or("");
  for (const NamedEntry& entry : reader.named_entries(root, "sources")) {
    read_source(reader, entry, resource, default_database, declared);
  }
  for (const PropertySection& section : kDescribingSections) {
    for (const NamedEntry& entry : reader.named_entries(root, section.key)) {
      read_described(reader, entry, section.kind, resource, declared);
    }
  }
  for (const NamedEntry& entry : reader.named_entries(root, "exposures")) {
    declared.nodes.push_back(read_exposure(reader, entry, resource));
  }
  for (const NamedEntry& entry : reader.named_entries(root, "unit_tests")) {
    if (std::optional<Node> test = read_unit_test(reader, entry, resource, files, declared.findings))
      declared.nodes.push_back(std::move(*test));
  }
  read_semantic_layer(reader, resource, declared);
  declared.entries = {read_entries(reader, "groups", resource.package->name),
                      read_entries(reader, "macros", resource.package->name)};
  check_description_texts(**document, scope, docs, declared);
  check_property_file(**document, scope, declared.findings);
  return declared;
}

}  // namespace headwater::dbt
