#include "frontends/roots.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <system_error>

#include "base/disk_files.h"
#include "frontends/kinds.h"
#include "project/settings.h"

namespace headwater::frontends {

namespace fs = std::filesystem;

namespace {

bool has_any(const fs::path& folder, std::span<const std::string_view> names) {
  std::error_code error;
  return std::ranges::any_of(
      names, [&](std::string_view name) { return fs::is_regular_file(folder / name, error); });
}

}  // namespace

const std::vector<std::string_view>& root_files() {
  static const std::vector<std::string_view> all = [] {
    std::vector<std::string_view> names(project::kSettingsFiles.begin(), project::kSettingsFiles.end());
    for (const engine::Registration& each : kinds())
      std::ranges::copy(each.kind->root_files, std::back_inserter(names));
    return names;
  }();
  return all;
}

bool is_root_file(std::string_view name) { return std::ranges::contains(root_files(), name); }

bool is_project_root(const fs::path& folder) {
  return has_any(folder, project::kSettingsFiles) || has_own_kind(folder);
}

bool has_own_kind(const fs::path& folder) {
  return std::ranges::any_of(kinds(), [&](const engine::Registration& each) {
    return has_any(folder, each.kind->root_files) &&
           (each.kind->root_words.empty() || engine::is_root_of(*each.kind, *disk_files(folder.string())));
  });
}

bool marks_project(const FileSource& files, std::string_view path) {
  const std::string_view name = file_name(path);
  return std::ranges::contains(project::kSettingsFiles, name) ||
         std::ranges::any_of(kinds(), [&](const engine::Registration& each) {
           return std::ranges::contains(each.kind->root_files, name) &&
                  engine::is_root_of(*each.kind, files, parent_path(path));
         });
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

}  // namespace headwater::frontends
