#pragma once

#include <string>

#include "cli/analysis.h"

namespace headwater::cli {

struct TwoAnalyses {
  Analysis base;
  Analysis head;
};

/// Analyses the project at `path` as it lies on disk, and as the folder or git ref `base` has it. Both see
/// the profile and the installed packages that are on disk.
Result<TwoAnalyses> analyze_with_base(const ProjectFlags& flags, const std::string& path,
                                      const std::string& base, Console& console);

}  // namespace headwater::cli
