#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "project/unset_variable.h"

namespace headwater::project {

/// What went wrong in one piece of loading. Parallel tasks each fill their own.
struct Findings {
  std::vector<Diagnostic> diagnostics;
  std::vector<UnsetVariable> unset_variables;
  std::vector<SourceFilePtr> broken_files;

  /// Reports an error after which the file's nodes may be missing.
  void add_broken(Diagnostic diagnostic);
  /// The same for a file of which the diagnostic may hold only the start.
  void add_unreadable(Diagnostic diagnostic);
  /// Warns of a path from `FileSource::list_files` that is a folder which may not be opened. False for a
  /// file.
  bool note_closed_folder(std::string_view path);
  void take(Findings&& other);
  /// Replaces those that the project has, with one warning for each unset name, at its first use.
  void move_into(Project& project);
};

constexpr Rule as_warning(Rule rule) { return {rule.name, Severity::kWarning}; }

}  // namespace headwater::project
