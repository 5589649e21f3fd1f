#include "project/findings.h"

#include <algorithm>
#include <iterator>

#include "base/format.h"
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

void Findings::take(Findings&& other) {
  std::ranges::move(other.diagnostics, std::back_inserter(diagnostics));
  std::ranges::move(other.unset_variables, std::back_inserter(unset_variables));
  std::ranges::move(other.broken_files, std::back_inserter(broken_files));
}

void Findings::move_into(Project& project) {
  for (const auto& [is_env_var, name, location] : unset_variables) {
    if (!(is_env_var ? project.unset_env_vars : project.unset_vars).insert(name).second) continue;
    diagnostics.push_back(
        {.rule = rules::kUnsetVariable,
         .location = location,
         .message = formatted("the {} `{}` is not set, so what depends on it is not checked",
                              is_env_var ? "environment variable" : "var", name),
         .help = is_env_var ? "set it, or give `env_var` a default"
                            : "pass it with `--vars`, or give `var` a default"});
  }
  sort_and_deduplicate(diagnostics);
  project.diagnostics = std::move(diagnostics);
  project.broken_files = std::move(broken_files);
}

}  // namespace headwater::project
