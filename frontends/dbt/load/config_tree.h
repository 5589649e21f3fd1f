#pragma once

#include <map>
#include <span>
#include <string>

#include "frontends/dbt/vocabulary.h"
#include "project/json.h"

namespace headwater::dbt {

/// One section of `dbt_project.yml`, such as `models`: configs by package and folder.
class ConfigTree {
 public:
  ConfigTree() = default;
  explicit ConfigTree(const Json& section, const JsonPtr& inherited = empty_object());

  /// The configs of all levels on the way to the node, merged. Nodes of one level share the result.
  const JsonPtr& config_for(std::span<const std::string> fqn) const;

  /// Whether it sets nothing, at any level.
  bool empty() const;

 private:
  JsonPtr config_ = empty_object();
  std::map<std::string, ConfigTree> children_;
};

/// `merge_config` for shared configs, which copies only when both have something.
JsonPtr merged_config(const JsonPtr& config, const JsonPtr& overlay);

}  // namespace headwater::dbt
