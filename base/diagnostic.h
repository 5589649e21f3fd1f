#pragma once

#include <string>
#include <vector>

#include "base/rules.h"
#include "base/source_file.h"

namespace headwater {

/// A finding as the user sees it.
struct Diagnostic {
  struct Related {
    std::string message;
    Location location;
  };

  Rule rule;  ///< With the severity that applies to this finding.
  Location location;
  std::string message;
  std::string help;
  std::vector<Related> related;

  bool is_error() const { return rule.severity == Severity::kError; }
};

/// Orders by file and position, and drops findings that repeat another's place, rule and message.
void sort_and_deduplicate(std::vector<Diagnostic>& diagnostics);

}  // namespace headwater
