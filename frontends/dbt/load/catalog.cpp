#include "frontends/dbt/load/catalog.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"

namespace headwater::dbt {
namespace {

/// Unlike `Json`, it finds a key among thousands quickly.
using SortedJson = nlohmann::json;

semantic::SchemaPtr read_catalog_table(const SortedJson& table, SchemaMaker& schemas) {
  std::vector<std::pair<double, semantic::Column>> columns;
  for (const auto& [key, column] : table.at("columns").items()) {
    // BigQuery lists the fields of a struct after it.
    const std::size_t dot = key.find('.');
    if (dot != std::string::npos && table.at("columns").contains(key.substr(0, dot))) continue;
    columns.emplace_back(column.value("index", 0.0),
                         semantic::Column{.name = Name(column.value("name", key)),
                                          .type = schemas.declared_type(column.value("type", "")),
                                          .any_case = true});
  }
  if (columns.empty()) return nullptr;
  std::ranges::stable_sort(columns, {}, [](const auto& column) { return column.first; });
  semantic::Schema schema{.origin = semantic::Schema::Origin::kCatalog};
  for (const auto& [index, column] : columns) schema.columns.push_back(column);
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

Diagnostic invalid_catalog(Location location, std::string_view why) {
  return {.rule = rules::kInvalidProject,
          .location = std::move(location),
          .message = formatted("the file that is named as the catalog {}", why),
          .help = "name the `target/catalog.json` that `dbt docs generate` writes"};
}

}  // namespace

std::expected<CatalogSchemas, Diagnostic> read_catalog(const SourceFilePtr& file, SchemaMaker& schemas) {
  try {
    const SortedJson catalog = SortedJson::parse(file->text());
    CatalogSchemas tables;
    for (const char* const section : {"nodes", "sources"}) {
      for (const auto& [id, table] : catalog.at(section).items()) {
        // A manifest has these keys too, but its columns are only the documented ones.
        if (!table.contains("metadata")) return std::unexpected(invalid_catalog({file}, "is not a catalog"));
        if (semantic::SchemaPtr schema = read_catalog_table(table, schemas))
          tables.emplace(Name(id), std::move(schema));
      }
    }
    return tables;
  } catch (const SortedJson::parse_error& error) {
    const std::size_t offset = std::min(error.byte - 1, file->text().size());
    return std::unexpected(invalid_catalog({file, span_at(offset, 0)}, "is not valid JSON"));
  } catch (const SortedJson::exception&) {
    return std::unexpected(invalid_catalog({file}, "is not a catalog"));
  }
}

}  // namespace headwater::dbt
