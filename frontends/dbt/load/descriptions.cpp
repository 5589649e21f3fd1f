#include "frontends/dbt/load/descriptions.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/load/config_tree.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

/// Beside a test's arguments, these configure the test itself.
constexpr auto kTestConfigKeys = std::to_array<std::string_view>(
    {"severity", "tags", "enabled", "where", "limit", "warn_if", "error_if", "fail_calc", "store_failures",
     "store_failures_as", "sql_header", "meta", "database", "schema", "alias", "name", "description"});

class TestReader {
 public:
  TestReader(YamlReader& reader, bool is_of_column) : reader_(reader), is_of_column_(is_of_column) {}

  /// It is `name`, `name: {arguments}` or `{test_name: name, arguments}`.
  GenericTest read(const YamlNode& item) && {
    const bool flat = item["test_name"].is_scalar();
    const YamlNode& name = item.is_scalar() ? item : flat ? item["test_name"] : item.entries().front().key;
    test_.name = name.text();
    test_.location = reader_.locate(name);
    if (item.is_scalar()) return std::move(test_);

    for (const YamlEntry& entry : (flat ? item : item.entries().front().value).entries()) {
      const std::string_view key = entry.key.text();
      if (key == "arguments") {
        for (const YamlEntry& argument : entry.value.entries()) add(argument);
      } else if (key != "test_name") {
        add(entry);
        // Outside of `arguments`, it gives way to the column that the test stands under.
        if (is_of_column_ && key == "column_name") arguments_.erase("column_name");
      }
    }
    if (arguments_.is_object()) test_.arguments = share(std::move(arguments_));
    if (config_.is_object()) test_.config = share(std::move(config_));
    return std::move(test_);
  }

 private:
  void add(const YamlEntry& entry) {
    if (entry.key.text() == "config") {
      for (const YamlEntry& setting : entry.value.entries()) add_config(setting);
    } else if (std::ranges::contains(kTestConfigKeys, entry.key.text())) {
      add_config(entry);
    } else {
      add_argument(entry);
    }
  }

  void add_argument(const YamlEntry& entry) {
    arguments_[entry.key.text()] = yaml_to_json(entry.value);
    std::ranges::copy(scalars_in(entry.value), std::back_inserter(test_.argument_texts));
    for (const YamlNode& value : entry.value.is_list() ? entry.value.items() : std::span(&entry.value, 1)) {
      if (value.is_scalar()) test_.argument_locations.emplace_back(entry.key.text(), reader_.locate(value));
    }
  }

  /// Only the settings that decide whether the test runs, and on which rows, are rendered.
  void add_config(const YamlEntry& entry) {
    const std::string_view key = entry.key.text();
    if (key == "where") test_.where = entry.value.content();
    config_[key] =
        key == "enabled" || key == "where" ? reader_.value(entry.value) : yaml_to_json(entry.value);
  }

  YamlReader& reader_;
  bool is_of_column_;
  GenericTest test_;
  Json arguments_;
  Json config_;
};

std::vector<GenericTest> read_tests(YamlReader& reader, const YamlNode& entry, bool is_of_column = false) {
  std::vector<GenericTest> tests;
  for (const std::string_view key : {"tests", "data_tests"}) {
    for (const YamlNode& item : reader.list(entry, key)) {
      if (item.is_scalar() || !item.entries().empty())
        tests.push_back(TestReader(reader, is_of_column).read(item));
    }
  }
  return tests;
}

std::vector<Constraint> read_constraints(YamlReader& reader, const YamlNode& entry) {
  std::vector<Constraint> constraints;
  for (const YamlNode& item : reader.list(entry, "constraints")) {
    std::optional<std::string> type = reader.text(item, "type");
    if (!type) continue;
    constraints.push_back({.type = std::move(*type),
                           .columns = reader.texts(item, "columns"),
                           .expression = std::string(item["expression"].text()),
                           .to = reader.text(item, "to").value_or(""),
                           .to_columns = reader.texts(item, "to_columns"),
                           .location = reader.locate(item["type"]),
                           .column_texts = scalars_in(item["columns"])});
    if (item["expression"].is_scalar())
      constraints.back().column_texts.push_back(item["expression"].content());
  }
  return constraints;
}

std::vector<WrittenSetting> read_written_config(const YamlNode& entry) {
  std::vector<WrittenSetting> written;
  for (const auto& [key, value] : entry["config"].entries()) {
    for (const Span span : scalars_in(value)) written.push_back({Name(canonical_key(key.text())), span});
  }
  for (const std::string_view key : {"access", "contract", "docs", "group"}) {
    for (const Span span : scalars_in(entry[key])) written.push_back({Name(key), span});
  }
  return written;
}

DocumentedColumn read_column(YamlReader& reader, const YamlReader::NamedEntry& entry,
                             bool quotes_columns = false) {
  DocumentedColumn column{.name = Name(entry.name),
                          .quote = reader.flag(entry.node, "quote").value_or(false),
                          .data_type = reader.text(entry.node, "data_type").value_or(""),
                          .description = std::string(entry.node["description"].text()),
                          .constraints = read_constraints(reader, entry.node),
                          .tests = read_tests(reader, entry.node, true),
                          .name_span = entry.name_node().span(),
                          .data_type_span = entry.node["data_type"].span()};
  const bool is_quoted = entry.node["quote"].is_null() ? quotes_columns : column.quote;
  for (GenericTest& test : column.tests) test.quotes_column = is_quoted;
  const JsonPtr config = read_entry_config(reader, entry.node);
  if (config->empty()) return column;
  column.tags = text_list_member(*config, "tags");
  if (const Json* const meta = find_member(*config, "meta"); meta != nullptr && meta->is_object())
    column.meta = share(*meta);
  return column;
}

/// A version has the model's columns, as far as its `include` and `exclude` say, and then its own.
std::vector<DocumentedColumn> read_version_columns(YamlReader& reader, const YamlNode& version,
                                                   std::vector<DocumentedColumn> columns) {
  std::vector<DocumentedColumn> own;
  for (const YamlNode& item : reader.list(version, "columns")) {
    if (std::optional<std::string> name = reader.text(item, "name")) {
      own.push_back(read_column(reader, {std::move(*name), item}));
      continue;
    }
    const std::vector<std::string> included = reader.texts(item, "include");
    const std::vector<std::string> excluded = reader.texts(item, "exclude");
    std::erase_if(columns, [&](const DocumentedColumn& column) {
      return std::ranges::contains(excluded, column.name.text()) ||
             (item["include"].is_list() && !std::ranges::contains(included, column.name.text()));
    });
  }
  for (DocumentedColumn& column : own) {
    const auto same = std::ranges::find(columns, column.name, &DocumentedColumn::name);
    (same == columns.end() ? columns.emplace_back() : *same) = std::move(column);
  }
  return columns;
}

}  // namespace

JsonPtr read_entry_config(YamlReader& reader, const YamlNode& entry) {
  Json top_level;
  for (const auto& [key, value] : entry.entries()) {
    const std::string_view name = key.text();
    if (name == "meta" || name == "tags" || name == "docs" || name == "group" || name == "access" ||
        name == "contract") {
      if (!value.is_null()) top_level[name] = with_typed_keys(reader.value(value), value);
    }
  }
  if (top_level.is_null() && entry["config"].is_null()) return empty_object();
  Json config = Json::object();
  merge_config(config, top_level);
  merge_config(config, reader.object(entry, "config"));
  return share(std::move(config));
}

Description read_description(YamlReader& reader, const YamlReader::NamedEntry& entry, NodeKind kind,
                             Name package, bool quotes_columns) {
  Description description{.kind = kind,
                          .package = package,
                          .name = Name(entry.name),
                          .location = reader.locate(entry.name_node()),
                          .config = read_entry_config(reader, entry.node),
                          .written_config = read_written_config(entry.node),
                          .text = std::string(entry.node["description"].text()),
                          .constraints = read_constraints(reader, entry.node),
                          .tests = read_tests(reader, entry.node)};
  const std::vector<YamlReader::NamedEntry> columns = reader.named_entries(entry.node, "columns");
  description.columns.reserve(columns.size());
  quotes_columns = reader
                       .flag(kind == NodeKind::kSource ? entry.node["quoting"] : entry.node,
                             kind == NodeKind::kSource ? "column" : "quote_columns")
                       .value_or(quotes_columns);
  for (const YamlReader::NamedEntry& column : columns)
    description.columns.push_back(read_column(reader, column, quotes_columns));
  return description;
}

std::vector<Description> read_versions(YamlReader& reader, const YamlNode& entry, const Description& model) {
  std::vector<Description> versions;
  std::string latest;
  for (const YamlNode& item : reader.list(entry, "versions")) {
    const std::optional<std::string> number = reader.text(item, "v");
    if (!number || number->empty()) {
      reader.report(item, "this version has no `v`");
      continue;
    }
    Description& version = versions.emplace_back(model);
    version.version = *number;
    version.defined_in =
        Name(reader.text(item, "defined_in").value_or(formatted("{}_v{}", model.name.text(), *number)));
    version.config = merged_config(model.config, read_entry_config(reader, item));
    version.written_config = read_written_config(item);
    std::ranges::copy(model.written_config, std::back_inserter(version.written_config));
    version.columns = read_version_columns(reader, item, model.columns);
    if (item["description"].is_scalar()) version.text = item["description"].text();
    if (item["constraints"].is_list()) version.constraints = read_constraints(reader, item);
    if (item["tests"].is_list() || item["data_tests"].is_list()) version.tests = read_tests(reader, item);
    if (latest.empty() || is_older_version(latest, *number)) latest = *number;
  }
  latest = reader.text(entry, "latest_version").value_or(latest);
  for (Description& version : versions) version.latest_version = latest;
  return versions;
}

void apply_description(Description description, Node& node) {
  node.properties = std::move(description.location);
  node.config = merged_config(description.config, node.config);
  node.written_config = std::move(description.written_config);
  node.description = std::move(description.text);
  node.columns = std::move(description.columns);
  node.constraints = std::move(description.constraints);
  node.tests = std::move(description.tests);
  node.details = std::move(description.details);
  std::ranges::move(description.references, std::back_inserter(node.references));
  std::ranges::move(description.refusals, std::back_inserter(node.refusals));
  if (description.version.empty()) return;
  node.name = description.name;
  node.id = Name(formatted("model.{}.{}.v{}", node.package.text(), node.name.text(), description.version));
  node.fqn.back() = node.name.text();
  node.fqn.push_back("v" + description.version);
  node.version = std::move(description.version);
  node.latest_version = std::move(description.latest_version);
}

}  // namespace headwater::dbt
