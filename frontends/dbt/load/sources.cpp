#include "frontends/dbt/load/sources.h"

#include <nlohmann/json.hpp>

#include "frontends/dbt/load/descriptions.h"
#include "frontends/dbt/load/freshness_sql.h"
#include "jinja/template.h"

namespace headwater::dbt {
namespace {

/// The first of the keys that has a value. Adapters have their own words for a database and a schema.
std::optional<std::string> first_text(YamlReader& reader, const YamlNode& entry,
                                      std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    std::optional<std::string> text = reader.text(entry, key);
    if (text && !text->empty()) return text;
  }
  return std::nullopt;
}

/// What a source says for all its tables, and a table for itself.
void read_inherited(YamlReader& reader, const YamlNode& entry, const Json& config, SourceTable& table) {
  const YamlNode& quoting = reader.mapping(entry, "quoting");
  if (quoting.is_map()) {
    for (const std::string_view key : {"database", "project", "catalog", "dbname"}) {
      if (const auto quote = reader.flag(quoting, key)) table.quote_database = quote;
    }
    for (const std::string_view key : {"schema", "dataset"}) {
      if (const auto quote = reader.flag(quoting, key)) table.quote_schema = quote;
    }
    if (const auto quote = reader.flag(quoting, "identifier")) table.quote_identifier = quote;
  }
  if (auto field = reader.text(entry, "loaded_at_field")) table.loaded_at_field = std::move(*field);
  if (auto field = text_member(config, "loaded_at_field")) table.loaded_at_field = std::move(*field);
}

/// What templates see of a source in each of its tables, beside what `SourceTable` has.
JsonPtr read_source_details(const YamlNode& source) {
  const std::string_view text = source["description"].text();
  if (text.empty()) return empty_object();
  return share(
      {{"source_description",
        jinja::has_template_syntax(text) ? hole_text(UnknownReason::kUnsupported) : std::string(text)}});
}

Node read_table(YamlReader& reader, const YamlReader::NamedEntry& entry, const ResourceFile& resource,
                SourceTable table, const JsonPtr& source_config, bool quotes_columns) {
  Node node = make_node(resource, NodeKind::kSource, entry.name, table.source_name.text());
  apply_description(read_description(reader, entry, NodeKind::kSource, node.package, quotes_columns), node);
  node.definition = node.properties;
  read_inherited(reader, entry.node, *node.config, table);
  node.config = merged_config(source_config, node.config);
  table.identifier = first_text(reader, entry.node, {"identifier"}).value_or(entry.name);
  if (entry.node["external"].is_map()) table.external = share(reader.object(entry.node, "external"));
  node.source = std::make_shared<const SourceTable>(std::move(table));
  return node;
}

}  // namespace

void read_source(YamlReader& reader, const YamlReader::NamedEntry& entry, const ResourceFile& resource,
                 std::string_view default_database, Declarations& declared) {
  const std::optional<std::string> database =
      first_text(reader, entry.node, {"database", "project", "catalog", "dbname"});
  const std::optional<std::string> schema = first_text(reader, entry.node, {"schema", "dataset"});
  const JsonPtr config = read_entry_config(reader, entry.node);
  const std::vector<YamlReader::NamedEntry> tables = reader.named_entries(entry.node, "tables");

  if (const std::optional<std::string> package = reader.text(entry.node, "overrides")) {
    SourceOverride& source_override =
        declared.source_overrides.emplace_back(Name(*package), Name(entry.name), database, schema, config);
    for (const YamlReader::NamedEntry& table : tables) {
      source_override.tables.push_back(
          {first_text(reader, table.node, {"identifier"}),
           read_description(reader, table, NodeKind::kSource, source_override.package)});
    }
    return;
  }

  SourceTable shared{.source_name = Name(entry.name),
                     .database = database.value_or(std::string(default_database)),
                     .schema = schema.value_or(entry.name),
                     .names_database = database && *database != default_database,
                     .loader = reader.text(entry.node, "loader").value_or("")};
  read_inherited(reader, entry.node, *config, shared);
  if (const Json* const meta = find_member(*config, "meta"); meta != nullptr && meta->is_object()) {
    shared.source_meta = share(*meta);
  }
  const bool quotes_columns = reader.flag(entry.node["quoting"], "column").value_or(false);
  const JsonPtr details = read_source_details(entry.node);
  for (const YamlReader::NamedEntry& table : tables) {
    declared.nodes.push_back(read_table(reader, table, resource, shared, config, quotes_columns));
    declared.nodes.back().details = details;
    read_freshness_sql(entry.node, table.node, declared.nodes.back());
  }
}

void apply_source_override(const SourceOverride& source_override, std::span<Node> nodes) {
  for (Node& node : nodes) {
    if (!node.source || node.package != source_override.package ||
        node.source->source_name != source_override.source_name)
      continue;
    SourceTable table = *node.source;
    table.database = source_override.database.value_or(table.database);
    table.names_database = table.names_database || source_override.database;
    table.schema = source_override.schema.value_or(table.schema);
    node.config = merged_config(node.config, source_override.config);
    for (const auto& [identifier, description] : source_override.tables) {
      if (description.name != node.name) continue;
      table.identifier = identifier.value_or(table.identifier);
      node.config = merged_config(node.config, description.config);
      if (!description.text.empty()) node.description = description.text;
      if (!description.columns.empty()) {
        node.properties = description.location;
        node.written_config = description.written_config;
        node.columns = description.columns;
      }
    }
    node.source = std::make_shared<const SourceTable>(std::move(table));
  }
}

}  // namespace headwater::dbt
