#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.h"

namespace headwater::cli {

/// The project that a command's paths lie in.
struct ProjectRoot {
  std::filesystem::path folder;  ///< Absolute.
  std::string shown;             ///< The way to it from the current folder; empty if it is that folder.
  /// The files and folders that the paths single out, relative to `folder`. Empty for the whole project.
  std::vector<std::string> parts;

  /// The top of the git work tree that it lies in.
  std::optional<std::filesystem::path> repository() const;
  /// The way to it from there, or else `shown`.
  std::string in_repository() const;
};

/// The nearest folder at or above the paths that has `dbt_project.yml` or `headwater.yml`. Failing that, one
/// folder is a plain project by itself, and other paths belong to the current folder if they lie in it.
Result<ProjectRoot> find_project_root(std::span<const std::string> paths);

}  // namespace headwater::cli
