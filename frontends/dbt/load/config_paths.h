#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/dbt/load/yaml_templates.h"
#include "project/project.h"
#include "project/yaml/document.h"

namespace headwater::dbt {

/// The sections of `dbt_project.yml` that configure nodes by package and folder, as they are written. It
/// finds the paths that lead to no node, the slips in keys, and the bad values that no node's own check
/// would.
class ConfigPaths {
 public:
  ConfigPaths() = default;
  ConfigPaths(YamlDocumentPtr project_file, const TemplateScope& scope);

  /// `has_all_nodes` is false while a broken file may hide some.
  std::vector<Diagnostic> check(const project::Project& project, bool has_all_nodes) const;

  struct Section;

 private:
  struct Level {
    const Section* section = nullptr;
    const YamlNode* key = nullptr;
    std::size_t depth = 0;                             ///< Of a section 0, of a package 1.
    bool has_settings = false;                         ///< It, or any level below it.
    std::map<std::string_view, std::size_t> children;  ///< Their positions in `levels_`.
    std::vector<Diagnostic> faults;
  };

  std::size_t add_level(const Section& section, const YamlEntry& entry, std::size_t depth,
                        const TemplateScope& scope);
  /// Calls `visit` with each level on the way to each node, and the next part of that node's name, if any.
  void follow_nodes(const project::Project& project, const auto& visit) const;
  std::vector<bool> reached_levels(const project::Project& project) const;
  std::vector<Diagnostic> dead_ends(const project::Project& project, const std::vector<bool>& reached) const;

  YamlDocumentPtr document_;
  std::vector<Level> levels_;
  std::map<NodeKind, std::size_t> roots_;  ///< Of the sections whose nodes can be followed.
};

}  // namespace headwater::dbt
