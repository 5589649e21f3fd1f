#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace headwater::project {

struct Project;

/// What went wrong in one piece of loading. Parallel tasks each fill their own.
struct Findings {
  struct UnsetVariable {
    bool is_env_var = false;
    std::string name;
    Location location;
  };

  std::vector<Diagnostic> diagnostics;
  std::vector<UnsetVariable> unset_variables;
  std::vector<SourceFilePtr> broken_files;

  /// Reports an error after which the file's nodes may be missing.
  void add_broken(Diagnostic diagnostic);
  /// The same for a file of which the diagnostic may hold only the start.
  void add_unreadable(Diagnostic diagnostic);
  void take(Findings&& other);
  /// Hands everything over, with one warning for each unset name, at its first use.
  void move_into(Project& project);
};

constexpr Rule as_warning(Rule rule) { return {rule.name, Severity::kWarning}; }

}  // namespace headwater::project
