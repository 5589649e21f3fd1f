#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_file.h"
#include "project/json.h"
#include "project/path_patterns.h"

namespace headwater::project {

struct LintSettings;

inline constexpr std::string_view kSettingsFile = "headwater.yml";
/// YAML files go by either extension.
inline constexpr std::array<std::string_view, 2> kSettingsFiles = {kSettingsFile, "headwater.yaml"};

using Environment = std::map<std::string, std::string, std::less<>>;

/// A pattern or a path in the settings, and where it stands.
struct WrittenPattern {
  std::string text;
  Location location;
};

/// What `headwater.yml` says.
struct Settings {
  std::string file;  ///< Which of `kSettingsFiles` the project has. Empty for none.
  std::string dialect;
  std::optional<bool> ansi_mode;
  // These stand in for the flags of the same names. A path is relative to the project's root.
  JsonPtr vars = empty_object();
  std::string target;
  WrittenPattern profiles_dir;
  WrittenPattern catalog;
  WrittenPattern baseline;
  Environment environment;  ///< For the variables that are not set.
  /// A plain project leaves these files out. A dbt project still needs their nodes, and hides their findings.
  PathPatterns exclude;
  /// The DDL files whose tables give sources their schemas, with folders and wildcards expanded.
  std::vector<std::string> schema_files;
  /// Patterns for `source` or `source.table`, whose columns in YAML are all that there are.
  std::vector<WrittenPattern> complete_sources;
  std::shared_ptr<const LintSettings> lint;  ///< Never null in a loaded project.
};

}  // namespace headwater::project
