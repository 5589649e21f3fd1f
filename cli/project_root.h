#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.h"

namespace headwater::cli {

/// The way from one absolute path to another, with `/`. Empty if they are the same.
std::string way_from(const std::filesystem::path& start, const std::filesystem::path& end);

/// A file or folder that a command is about.
struct Place {
  std::filesystem::path path;  ///< Absolute.
  std::string shown;           ///< As the user would write it.
  bool is_folder = false;
  bool exists = true;  ///< Else it may have been deleted, and that may have broken something.
};

/// For the arguments of a command, or the current folder if there are none.
std::vector<Place> places_of(std::span<const std::string> paths);
Diagnostic no_such_place(const Place& place);

/// A project that a command's paths bear on.
struct ProjectRoot {
  enum class Kind {
    kAround,    ///< A path lies in it.
    kBelow,     ///< It lies in a folder that is named.
    kUnmarked,  ///< It has no root file, and stands for the SQL that lies in no other project.
    kNeighbour  ///< Its settings lead to a path, so that it may read the file there.
  };

  std::filesystem::path folder;  ///< Absolute.
  std::string shown;             ///< The way to it from the current folder; empty if it is that folder.
  Kind kind = Kind::kAround;
  /// The files and folders that the paths single out, relative to `folder`. Empty for the whole project.
  std::vector<std::string> parts;

  /// The way to it from the top of its git work tree, or else `shown`.
  std::string in_repository() const;
  /// `shown`, but never empty.
  std::string label() const { return shown.empty() ? "." : shown; }
};

struct ProjectRoots {
  /// What findings are named from: the one project that the paths lie in, or else a folder that holds them
  /// all.
  ProjectRoot base;
  std::vector<ProjectRoot> all;  ///< By folder, so that one comes before those within it.
};

/// The nearest folder at or above each place that has `dbt_project.yml` or `headwater.yml`, and the projects
/// below a folder that lies in no dbt project. The other places make one plain project: the folder itself if
/// there is just one, and else the current folder if they lie in it.
///
/// With `within`, only the projects count that a check of that folder would cover.
ProjectRoots find_projects(std::span<const Place> places, const std::filesystem::path& within = {});

/// For a command that works on a single project.
Result<ProjectRoot> find_project_root(const std::string& path, bool has_dialect, Console& console);

/// The SQL files in a project of the kind `kUnmarked`, relative to it.
std::vector<std::string> own_sql_files(const ProjectRoot& root);

}  // namespace headwater::cli
