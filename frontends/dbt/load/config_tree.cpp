#include "frontends/dbt/load/config_tree.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dbt/config.h"

namespace headwater::dbt {
namespace {

/// A mapping is a folder, unless its key has a `+`.
bool is_folder(std::string_view key, const Json& value) { return value.is_object() && !key.starts_with('+'); }

}  // namespace

ConfigTree::ConfigTree(const Json& section, const JsonPtr& inherited) {
  const auto& members = section.get_ref<const Json::object_t&>();
  Json own = Json::object();
  for (const auto& [key, value] : members) {
    const bool marked = key.starts_with('+');
    // A folder under which nothing is set reads as null.
    if (is_folder(key, value) || (value.is_null() && !marked && key != "schema" && key != "database"))
      continue;
    merge_config(own, {{trim(std::string_view(key).substr(marked ? 1 : 0)), value}});
  }
  config_ = merged_config(inherited, share(std::move(own)));
  for (const auto& [key, value] : members) {
    if (is_folder(key, value)) children_.try_emplace(key, value, config_);
  }
}

const JsonPtr& ConfigTree::config_for(std::span<const std::string> fqn) const {
  const auto child = fqn.empty() ? children_.end() : children_.find(fqn.front());
  return child == children_.end() ? config_ : child->second.config_for(fqn.subspan(1));
}

bool ConfigTree::empty() const { return config_->empty() && children_.empty(); }

JsonPtr merged_config(const JsonPtr& config, const JsonPtr& overlay) {
  if (overlay->empty()) return config;
  if (config->empty()) return overlay;
  Json merged = *config;
  merge_config(merged, *overlay);
  return share(std::move(merged));
}

}  // namespace headwater::dbt
