#include "project/node.h"

#include <array>
#include <charconv>
#include <type_traits>
#include <utility>

#include "semantic/schema.h"

namespace headwater::project {
namespace {

class FingerprintBuilder {
 public:
  Fingerprint result() const { return result_; }

  void add_all(const auto&... values) { (add(values), ...); }

 private:
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void add(Number number) {
    result_ = combine(result_, static_cast<Fingerprint>(number));
  }
  void add(const std::string& text) { add(fingerprint_of(text)); }
  void add(Name name) { add(name.hash()); }
  void add(const JsonPtr& value) { add(value == empty_object() ? 0 : json_fingerprint(*value)); }

  template <typename Item>
  void add(const std::vector<Item>& items) {
    add(items.size());
    for (const Item& item : items) add(item);
  }
  template <typename Maybe>
    requires requires(Maybe maybe) { maybe.reset(); }
  void add(const Maybe& maybe) {
    add(static_cast<bool>(maybe));
    if (maybe) add(*maybe);
  }

  void add(const Reference& reference) {
    add_all(reference.kind, reference.scope, reference.name, reference.version);
  }
  void add(const Declaration& declaration) { add(declaration.fingerprint); }
  void add(const WrittenSetting& setting) { add(setting.key); }
  void add(const GenericTest& test) {
    add_all(test.name, test.arguments, test.config, test.quotes_column, test.has_node);
  }
  void add(const Constraint& constraint) {
    add_all(constraint.type, constraint.columns, constraint.expression, constraint.to, constraint.to_columns);
  }
  void add(const DocumentedColumn& column) {
    add_all(column.name, column.quote, column.data_type, column.description, column.tags, column.meta,
            column.constraints, column.tests);
  }
  void add(const SourceTable& table) {
    add_all(table.source_name, table.database, table.schema, table.identifier, table.names_database,
            table.quote_database, table.quote_schema, table.quote_identifier, table.loader,
            table.loaded_at_field, table.source_meta, table.external);
  }
  void add(const semantic::Column& column) { add_all(column.name, column.type.hash(), column.any_case); }
  void add(const semantic::Schema& schema) { add_all(schema.columns, schema.open, schema.origin); }

  Fingerprint result_ = 0;
};

std::optional<double> version_number(std::string_view version) {
  double number = 0;
  const auto [end, error] = std::from_chars(version.data(), version.data() + version.size(), number);
  return error == std::errc() && end == version.data() + version.size() ? std::optional(number)
                                                                        : std::nullopt;
}

}  // namespace

std::string_view kind_name(NodeKind kind) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"model", "snapshot", "seed", "source", "test", "analysis", "exposure", "function", "operation",
       "unit_test", "semantic_model", "metric", "saved_query"});
  return kNames.at(std::to_underlying(kind));
}

bool is_older_version(std::string_view version, std::string_view other) {
  const std::optional<double> number = version_number(version);
  const std::optional<double> other_number = version_number(other);
  return number && other_number ? *number < *other_number : version < other;
}

Fingerprint compute_fingerprint(const Node& node) {
  FingerprintBuilder builder;
  builder.add_all(node.id, node.kind, node.language, node.name, node.package, node.fqn, node.path,
                  node.package_path_offset, node.resource_path_offset, node.outside_path,
                  node.sql.file != nullptr, node.config, node.written_config, node.config_overrides,
                  node.description, node.columns, node.constraints, node.tests, node.references,
                  node.declaration, node.version, node.latest_version, node.source, node.details, node.schema,
                  node.is_imported, node.catalog_schema);
  if (node.properties.file) builder.add_all(node.properties.file->path());
  return builder.result();
}

Fingerprint identity_fingerprint(const Node& node) {
  FingerprintBuilder builder;
  builder.add_all(node.id, node.name, node.path, node.version, node.latest_version);
  if (const SourceTable* const table = node.source.get())
    builder.add_all(table->quote_database, table->quote_schema, table->quote_identifier);
  return builder.result();
}

}  // namespace headwater::project
