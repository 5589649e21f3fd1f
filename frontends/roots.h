#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "base/file_source.h"

namespace headwater::frontends {

// Where projects lie on the disk. The commands and the language server find them alike. Paths are absolute.

/// The names of the files that make their folder a project: the settings, and those of each kind.
const std::vector<std::string_view>& root_files();

/// Whether a file of this name may make its folder a project.
bool is_root_file(std::string_view name);
/// Whether this one of a project's files does.
bool marks_project(const FileSource& files, std::string_view path);
bool is_project_root(const std::filesystem::path& folder);
/// Whether it has the root file of a kind of project, which then claims all that lies below.
bool has_own_kind(const std::filesystem::path& folder);
/// Whether a folder of this name holds what a tool made or fetched.
bool is_generated_folder(std::string_view name);

std::optional<std::filesystem::path> project_at_or_above(std::filesystem::path folder);
/// The outermost ones, sorted. It follows no link, and enters no hidden or generated folder.
std::vector<std::filesystem::path> projects_below(const std::filesystem::path& folder,
                                                  int most_levels = std::numeric_limits<int>::max());

}  // namespace headwater::frontends
