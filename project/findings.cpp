#include "project/findings.h"

#include <algorithm>
#include <iterator>

#include "base/file_source.h"
#include "project/project.h"

namespace headwater::project {

void Findings::add_broken(Diagnostic diagnostic) {
  broken_files.push_back(diagnostic.location.file);
  diagnostics.push_back(std::move(diagnostic));
}

void Findings::add_unreadable(Diagnostic diagnostic) {
  broken_files.push_back(make_source_file(diagnostic.location.file->path(), ""));
  diagnostics.push_back(std::move(diagnostic));
}

void Findings::add_closed_folder(const FileSource& source, std::string_view path, const Location& setting) {
  add_unreadable(source.read(path).error());
  if (setting.file) diagnostics.back().location = setting;
}

void Findings::take(Findings&& other) {
  std::ranges::move(other.diagnostics, std::back_inserter(diagnostics));
  std::ranges::move(other.unset_variables, std::back_inserter(unset_variables));
  std::ranges::move(other.broken_files, std::back_inserter(broken_files));
}

void Findings::move_into(Project& project) {
  project.unset_vars.clear();
  project.unset_env_vars.clear();
  std::ranges::move(unset_variable_warnings(project, unset_variables), std::back_inserter(diagnostics));
  for (const UnsetVariable& use : unset_variables) {
    (use.is_environment ? project.unset_env_vars : project.unset_vars).insert(use.name.str());
  }
  sort_and_deduplicate(diagnostics);
  project.diagnostics = std::move(diagnostics);
  project.broken_files = std::move(broken_files);
}

}  // namespace headwater::project
