#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/analysis.h"

namespace headwater::cli {

/// A file or folder that the user may believe to be checked, and that is not.
struct Omission {
  std::filesystem::path path;  ///< Absolute.
  std::string reason;          ///< It follows the path and a colon.
};

/// What `check` made of its paths.
struct CheckedProjects {
  ProjectRoot base;                ///< See `ProjectRoots`.
  std::vector<Analysis> analyses;  ///< Their roots keep only the parts that the project reads.
  std::vector<Omission> omissions;
  std::vector<Diagnostic> failures;  ///< Why some projects could not be analysed.
  /// With `--base`, for each of `analyses`: the findings that are not new.
  std::vector<std::vector<Diagnostic>> in_base;
};

enum class PlaceOrigin {
  kUser,  ///< Each is meant to be checked.
  kGit,   ///< They are whatever changed, so one that no project reads is passed over.
};

/// Analyses each project that the places bear on. With `within`, only those around or in that folder.
CheckedProjects check_projects(const ProjectFlags& flags, std::span<const Place> places, PlaceOrigin origin,
                               const std::filesystem::path& within, Console& console);

}  // namespace headwater::cli
