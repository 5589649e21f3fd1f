#include "frontends/plain/sql_files.h"

#include "base/hash.h"
#include "base/text.h"
#include "frontends/roots.h"

namespace headwater::plain {

std::vector<std::string> list_sql_files(const FileSource& source, const project::Settings& settings,
                                        project::Findings& findings) {
  const std::vector<std::string> all = source.list_files("");
  StringSet other_projects;
  for (const std::string& path : all) {
    if (frontends::marks_project(source, path)) other_projects.emplace(parent_path(path));
  }
  const auto is_own = [&](std::string_view path) {
    do path = parent_path(path);
    while (!path.empty() && !other_projects.contains(path));
    return path.empty();
  };
  std::vector<std::string> paths;
  for (const std::string& path : all) {
    const bool may_hold_sql = is_closed_folder(path) || ends_with_ignoring_case(path, ".sql");
    if (!may_hold_sql || settings.exclude.matches(path) || !is_own(path)) continue;
    is_closed_folder(path) ? findings.add_closed_folder(source, path) : paths.push_back(path);
  }
  return paths;
}

}  // namespace headwater::plain
