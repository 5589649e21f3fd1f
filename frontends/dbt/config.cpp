#include "frontends/dbt/config.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace headwater::dbt {
namespace {

using namespace std::string_view_literals;

constexpr std::array kAppendedKeys = {"tags"sv, "pre-hook"sv, "post-hook"sv, "packages"sv};
constexpr std::array kUpdatedKeys = {"meta"sv, "column_types"sv, "quoting"sv, "docs"sv, "contract"sv};

void append(Json& list, const Json& items) {
  if (!list.is_array()) list = Json::array();
  if (items.is_array()) {
    list.insert(list.end(), items.begin(), items.end());
  } else if (!items.is_null()) {
    list.push_back(items);
  }
}

/// `+select` adds to the grantees of `select`, and `select` replaces them.
void merge_grants(Json& grants, const Json& overlay) {
  for (const auto& [key, grantees] : overlay.get_ref<const Json::object_t&>()) {
    const bool adds = key.starts_with('+');
    const std::string privilege = key.substr(adds ? 1 : 0);
    if (!adds) grants.erase("+" + privilege);
    // With nothing to add to yet, the `+` stays for when this config is laid over another.
    Json& list = grants[grants.contains(privilege) ? privilege : key];
    if (!adds) list = Json::array();
    append(list, grantees);
  }
}

}  // namespace

std::string_view canonical_key(std::string_view key) {
  if (key == "pre_hook") return "pre-hook";
  return key == "post_hook" ? "post-hook" : key;
}

void merge_config(Json& config, const Json& overlay) {
  if (!overlay.is_object()) return;
  for (const auto& [written_key, value] : overlay.get_ref<const Json::object_t&>()) {
    const std::string_view key = canonical_key(written_key);
    Json& current = config[key];
    if (std::ranges::contains(kAppendedKeys, key)) {
      append(current, value);
    } else if (key == "grants" && value.is_object()) {
      if (!current.is_object()) current = Json::object();
      merge_grants(current, value);
    } else if (std::ranges::contains(kUpdatedKeys, key) && current.is_object() && value.is_object()) {
      current.update(value);
    } else if (!current.is_null()) {
      // The strongest setting comes last, which decides between a key and an adapter's alias for it.
      config.erase(key);
      config[key] = value;
    } else {
      current = value;
    }
  }
}

Json final_config(const Node& node, const Json& in_file) {
  Json config = *node.config;
  merge_config(config, in_file);
  merge_config(config, *node.config_overrides);
  return config;
}

std::span<const std::string_view> column_config_keys() {
  static constexpr std::array<std::string_view, 16> kKeys = {"unique_key",
                                                             "partition_by",
                                                             "cluster_by",
                                                             "clustered_by",
                                                             "liquid_clustered_by",
                                                             "zorder",
                                                             "sort",
                                                             "dist",
                                                             "indexes",
                                                             "updated_at",
                                                             "check_cols",
                                                             "event_time",
                                                             "merge_update_columns",
                                                             "merge_exclude_columns",
                                                             "incremental_predicates",
                                                             "partitioned_by"};
  return kKeys;
}

}  // namespace headwater::dbt
