#include "frontends/dbt/load/freshness_sql.h"

#include <nlohmann/json.hpp>

#include "jinja/template.h"

namespace headwater::dbt {
namespace {

/// The value that the entry gives the key, in its `config` or beside it. Null if it has no such key.
const YamlNode* find_setting(const YamlNode& entry, std::string_view key) {
  for (const YamlNode* level : {&entry["config"], &entry}) {
    for (const auto& [name, value] : level->entries()) {
      if (name.text() == key) return &value;
    }
  }
  return nullptr;
}

bool names_load_time(const YamlNode& entry) {
  return find_setting(entry, "loaded_at_field") != nullptr ||
         find_setting(entry, "loaded_at_query") != nullptr;
}

}  // namespace

void read_freshness_sql(const YamlNode& source, const YamlNode& table, Node& node) {
  const YamlNode* const own = find_setting(table, "freshness");
  const YamlNode* const freshness = own != nullptr ? own : find_setting(source, "freshness");
  if (freshness == nullptr || !freshness->is_map()) return;

  Json sql = Json::object();
  const auto add = [&](std::string_view key, const YamlNode* value) {
    // The query is rendered when it is run. Jinja in the others is rendered with the file, and has no places.
    if (value == nullptr || value->text().empty() ||
        (key != "loaded_at_query" && jinja::has_template_syntax(value->text())))
      return;
    sql[key] = value->text();
    node.written_config.push_back({Name("freshness_sql"), value->content()});
  };
  const YamlNode& timed = names_load_time(table) ? table : source;
  for (const std::string_view key : {"loaded_at_field", "loaded_at_query"})
    add(key, find_setting(timed, key));
  add("filter", &(*freshness)["filter"]);
  if (sql.empty()) return;
  Json details = *node.details;
  details["freshness_sql"] = std::move(sql);
  node.details = share(std::move(details));
}

}  // namespace headwater::dbt
