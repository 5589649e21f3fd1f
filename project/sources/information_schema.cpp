#include "project/sources/information_schema.h"

#include <nlohmann/json.hpp>

#include "project/config_defaults.h"

namespace headwater::project {

InformationSchema information_schema_of(std::string_view dialect) {
  using Within = InformationSchema::Within;
  using Stores = InformationSchema::Stores;
  const nlohmann::json facts =
      nlohmann::json::parse(find_embedded(embedded_files(), "sources/information_schemas.json").value())
          .at(dialect);
  const std::string within = facts.value("within", "");
  const std::string stores = facts.value("stores", "");
  return {.select = facts.at("select"),
          .from = facts.at("from"),
          .where = facts.value("where", ""),
          .address = facts.value("address",
                                 std::array<std::string, 3>{"table_catalog", "table_schema", "table_name"}),
          .within = within.empty()       ? Within::kNothing
                    : within == "schema" ? Within::kSchema
                                         : Within::kDatabase,
          .stores = stores.empty()      ? Stores::kAnyCase
                    : stores == "lower" ? Stores::kLower
                                        : Stores::kExact,
          .has_windows = facts.value("has_windows", true),
          .has_wildcards = facts.value("has_wildcards", false),
          .quote = facts.value("quote", "\"").front(),
          .escapes_literals = facts.value("escapes_literals", false),
          .escapes_names = facts.value("escapes_names", false),
          .doubles_backslash = facts.value("doubles_backslash", false),
          .time_precision = facts.value("time_precision", ""),
          .types = facts.value("types", decltype(InformationSchema::types)())};
}

}  // namespace headwater::project
