#include "cli/project_root.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <system_error>

#include "base/file_source.h"
#include "base/format.h"
#include "project/project.h"
#include "project/settings.h"

namespace headwater::cli {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> nearest_with(fs::path folder, std::initializer_list<std::string_view> entries) {
  std::error_code error;
  const auto is_there = [&](std::string_view entry) { return fs::exists(folder / entry, error); };
  while (std::ranges::none_of(entries, is_there)) {
    if (!folder.has_relative_path()) return std::nullopt;
    folder = folder.parent_path();
  }
  return folder;
}

bool holds(const fs::path& folder, const fs::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string way_from(const fs::path& start, const fs::path& end) {
  return join_paths("", end.lexically_relative(start).generic_string());
}

/// An argument that exists.
struct Place {
  fs::path path;
  fs::path folder;  ///< The path itself, or the one that holds it.
};

Result<Place> place_of(const std::string& argument) {
  std::error_code error;
  const fs::path real = fs::canonical(argument, error);
  if (error) return failure(formatted("cannot read `{}`: {}", argument, error.message()));
  if (fs::is_directory(real, error)) return Place{real, real};
  // A linked file belongs to the project that holds the link.
  const fs::path folder = fs::canonical(fs::absolute(argument).parent_path());
  return Place{folder / fs::path(argument).filename(), folder};
}

}  // namespace

std::optional<fs::path> ProjectRoot::repository() const { return nearest_with(folder, {".git"}); }

std::string ProjectRoot::in_repository() const {
  const std::optional<fs::path> top = repository();
  return top ? way_from(*top, folder) : shown;
}

Result<ProjectRoot> find_project_root(std::span<const std::string> paths) {
  const std::vector<std::string> default_paths = {"."};
  if (paths.empty()) paths = default_paths;
  const Result<Place> current = place_of(".");
  if (!current) return std::unexpected(current.error());

  std::vector<Place> places;
  std::optional<fs::path> marked;
  for (const std::string& path : paths) {
    const Result<Place> place = place_of(path);
    if (!place) return std::unexpected(place.error());
    const auto folder = nearest_with(place->folder, {project::kDbtProjectFile, project::kSettingsFile});
    if (!places.empty() && folder != marked) {
      return failure(formatted("`{}` and `{}` are not in the same project", paths.front(), path),
                     "run headwater once for each project");
    }
    marked = folder;
    places.push_back(*place);
  }

  const bool is_relative =
      std::ranges::all_of(paths, [](const fs::path& path) { return path.is_relative(); });
  const auto holds_all = [&](const fs::path& folder) {
    return std::ranges::all_of(places, [&](const Place& place) { return holds(folder, place.path); });
  };
  const bool is_one_folder = places.size() == 1 && places.front().path == places.front().folder;
  ProjectRoot root{marked.value_or(places.front().folder)};
  if (!marked && !is_one_folder && is_relative && holds_all(current->path)) root.folder = current->path;
  while (!holds_all(root.folder)) root.folder = root.folder.parent_path();

  root.shown = is_relative || holds(current->path, root.folder) ? way_from(current->path, root.folder)
                                                                : root.folder.generic_string();
  // As with dbt, standing in one of a project's folders means the whole project.
  const auto is_whole = [&](const Place& place) {
    return place.path == root.folder || place.path == current->path;
  };
  if (std::ranges::none_of(places, is_whole)) {
    for (const Place& place : places) root.parts.push_back(way_from(root.folder, place.path));
  }
  return root;
}

}  // namespace headwater::cli
