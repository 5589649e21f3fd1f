#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "project/path_patterns.h"

namespace headwater::project {

struct LintSettings;

inline constexpr std::string_view kSettingsFile = "headwater.yml";

/// What `headwater.yml` says.
struct Settings {
  std::string dialect;
  /// A plain project leaves these files out. A dbt project still needs their nodes, and hides their findings.
  PathPatterns exclude;
  /// The DDL files whose tables give sources their schemas, with folders and wildcards expanded.
  std::vector<std::string> schema_files;
  /// Patterns for `source` or `source.table`, whose columns in YAML are all that there are.
  std::vector<std::string> complete_sources;
  std::shared_ptr<const LintSettings> lint;  ///< Never null in a loaded project.
};

}  // namespace headwater::project
