#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "base/file_source.h"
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
  /// Reports a folder that `FileSource::list_files` did not enter. If a setting names that very folder, the
  /// finding stands there.
  void add_closed_folder(const FileSource& source, std::string_view path, const Location& setting = {});
  void take(Findings&& other);
  /// Replaces those that the project has, with one warning for each unset name, at its first use.
  void move_into(Project& project);
};

constexpr Rule as_warning(Rule rule) { return {rule.name, Severity::kWarning}; }

}  // namespace headwater::project
