#include "frontends/dbt/load/external_tables.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/external_location.h"
#include "parser/parse.h"
#include "project/sources/csv_files.h"
#include "semantic/bind.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::dbt {
namespace {

/// Knows the project's data files, and no table.
class OnlyFiles final : public semantic::Environment {
 public:
  explicit OnlyFiles(const CsvFiles& files) : files_(files) {}

  semantic::TableAnswer find_table(const semantic::ObjectName& /*name*/) override { return {}; }
  const semantic::CsvHeader* find_csv(std::string_view path) override { return files_.header_of(path); }

 private:
  const CsvFiles& files_;
};

bool has_named_partitions(const Json& partitions) {
  const auto is_named = [](const Json& partition) {
    const std::optional<std::string> name = text_member(partition, "name");
    return name && !has_hole(*name);
  };
  return partitions.is_array() && std::ranges::all_of(partitions, is_named);
}

}  // namespace

bool is_made_from_yaml(const Node& source) {
  const Json& external = *source.source->external;
  const auto has_type = [](const DocumentedColumn& column) { return !column.data_type.empty(); };
  if (find_member(external, "location") == nullptr || !std::ranges::all_of(source.columns, has_type))
    return false;
  if (const Json* const infers = find_member(external, "infer_schema"); infers != nullptr && *infers != false)
    return false;
  if (const Json* const partitions = find_member(external, "partitions"))
    return has_named_partitions(*partitions);
  // BigQuery then finds the partitions itself.
  const Json* const options = find_member(external, "options");
  return options == nullptr || find_member(*options, "hive_partition_uri_prefix") == nullptr;
}

std::vector<std::pair<std::string, std::string>> columns_added_by_external(const Node& source,
                                                                           const semantic::Dialect& dialect) {
  const Json& external = *source.source->external;
  std::vector<std::pair<std::string, std::string>> columns;
  if (const Json* const partitions = find_member(external, "partitions")) {
    for (const Json& partition : *partitions)
      columns.emplace_back(text_member(partition, "name").value_or(""),
                           text_member(partition, "data_type").value_or(""));
  }
  if (external.contains("snowpipe")) {
    columns.insert(columns.end(), {{"metadata_filename", "varchar"},
                                   {"metadata_file_row_number", "bigint"},
                                   {"metadata_file_last_modified", "timestamp"},
                                   {"_dbt_copied_at", "timestamp"}});
  } else if (const auto& [name, type] = dialect.names().external_column; !name.empty()) {
    columns.emplace_back(name.str(), type.str());
  }
  return columns;
}

std::optional<semantic::Schema> external_file_schema(const Project& project, const Node& source) {
  if (!find_adapter(project.target.type)->reads_external_locations) return std::nullopt;
  const std::string location = external_location(source);
  if (location.empty()) return std::nullopt;
  const std::string query = "select * from " + location;
  const parser::Script script = parser::parse(query, project.dialect->syntax());
  if (script.statements.size() != 1 || !script.problems.empty()) return std::nullopt;
  OnlyFiles files(*project.csv_files);
  const semantic::BoundStatement bound =
      semantic::bind(*script.statements.front(), query, *project.dialect, files);
  if (bound.schema->open || bound.gap || !bound.problems.empty()) return std::nullopt;
  semantic::Schema schema = *bound.schema;
  schema.origin = semantic::Schema::Origin::kListed;
  return schema;
}

}  // namespace headwater::dbt
