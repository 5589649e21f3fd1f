#include "project/roots.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <system_error>

#include "project/project.h"
#include "project/settings.h"

namespace headwater::project {
namespace {

namespace fs = std::filesystem;

constexpr std::array kRootFiles = {kDbtProjectFile, kMisnamedDbtProjectFile, kSettingsFiles[0],
                                   kSettingsFiles[1]};

}  // namespace

bool is_root_file(std::string_view name) { return std::ranges::contains(kRootFiles, name); }

bool is_project_root(const fs::path& folder) {
  std::error_code error;
  return std::ranges::any_of(
      kRootFiles, [&](std::string_view name) { return fs::is_regular_file(folder / name, error); });
}

bool is_generated_folder(std::string_view name) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"target", "logs", "dbt_packages", "dbt_modules", "node_modules", "venv", "site-packages"});
  return std::ranges::contains(kNames, name);
}

std::optional<fs::path> project_at_or_above(fs::path folder) {
  for (; !is_project_root(folder); folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return std::nullopt;
  }
  return folder;
}

std::vector<fs::path> projects_below(const fs::path& folder, int most_levels) {
  std::vector<fs::path> roots;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (std::error_code ignored; entry->is_symlink(ignored) || !entry->is_directory(ignored)) continue;
    if (name.starts_with('.') || is_generated_folder(name)) continue;
    if (is_project_root(entry->path())) {
      roots.push_back(entry->path());
    } else if (most_levels > 1) {
      std::ranges::move(projects_below(entry->path(), most_levels - 1), std::back_inserter(roots));
    }
  }
  std::ranges::sort(roots);
  return roots;
}

}  // namespace headwater::project
