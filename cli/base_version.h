#pragma once

#include <string>
#include <vector>

#include "cli/analysis.h"
#include "cli/git_files.h"

namespace headwater::cli {

struct TwoAnalyses {
  Analysis base;
  Analysis head;
  std::vector<MovedSubmodule> moved_submodules;  ///< Both sides have read these as they are on disk.
};

/// Analyses the project at `path` as it lies on disk, and as the folder or git ref `base` has it. Both see
/// the profile and the installed packages that are on disk.
Result<TwoAnalyses> analyze_with_base(const ProjectFlags& flags, const std::string& path,
                                      const std::string& base, Console& console);

/// All the findings of `head`'s project as `base` has it: none if the project is new, or could not be loaded
/// there. `way` leads from the folder that the user named to the project.
Result<std::vector<Diagnostic>> findings_in_base(ProjectFlags flags, const Analysis& head,
                                                 const std::string& way, const std::string& base,
                                                 Console& console);

}  // namespace headwater::cli
