#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/hash.h"
#include "base/name.h"
#include "base/rules.h"
#include "base/source_file.h"
#include "project/path_patterns.h"
#include "project/settings.h"

namespace headwater::project {

struct RuleLevel {
  std::string rule;                  ///< As written, so there may be no such rule.
  std::optional<Severity> severity;  ///< Nothing for `off`.
  Location location;
};

struct LevelOverride {
  PathPatterns paths;
  std::vector<RuleLevel> levels;
};

/// The options of one rule, as written, so there may be no such rule or option.
struct RuleOptions {
  struct Entry {
    std::string name;
    std::vector<std::string> words;  ///< In lower case.
    Location location;
  };

  std::string rule;
  Location location;
  std::vector<Entry> entries;
};

struct TagPolicy {
  Name tag;
  PathPatterns forbidden_in;
  std::vector<Name> cleared_by;  ///< Functions, in lower case and without qualifiers.
};

/// What `headwater.yml` says about findings.
struct LintSettings {
  std::vector<RuleLevel> levels;
  std::vector<LevelOverride> overrides;  ///< The last that matches wins.
  std::vector<RuleOptions> options;
  std::vector<TagPolicy> tags;
  std::vector<std::string> tags_from_meta;  ///< The keys of a column's `meta` that give it tags.
  std::vector<std::string> functions;       ///< Patterns, in lower case, for those that the warehouse has.
  /// Those of `overrides` and `tags`, so that one which matches no file can be reported.
  std::vector<WrittenPattern> path_patterns;
  Fingerprint fingerprint = 0;  ///< Of the file.
};

}  // namespace headwater::project
