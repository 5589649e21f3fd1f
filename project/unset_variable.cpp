#include "project/unset_variable.h"

#include <map>
#include <tuple>
#include <utility>

#include "base/format.h"
#include "project/project.h"
#include "project/renamed_variable.h"

namespace headwater::project {
namespace {

Diagnostic finding_for(const Project& project, const UnsetVariable& use) {
  const std::string_view name = use.name.text();
  if (use.is_environment) {
    return {.rule = rules::kUnsetVariable,
            .location = use.location,
            .message = formatted("the environment variable `{}` is not set", name),
            .help = "set it, or give `env_var` a default; until then, what depends on it is not checked"};
  }
  Diagnostic finding{
      .rule = rules::kUnsetVariable,
      .location = use.location,
      .message = formatted("the variable `{}` is not set", name),
      .help = "set it under `vars` or with `--vars`; until then, what depends on it is not checked"};
  if (const std::string meant = find_renamed_variable(project, use.location.file->path(), name);
      !meant.empty()) {
    finding.rule.severity = Severity::kError;
    finding.help = formatted("did you mean `{}`? The project sets that one", meant);
  }
  return finding;
}

}  // namespace

std::vector<Diagnostic> unset_variable_warnings(const Project& project, std::span<const UnsetVariable> uses) {
  // The user's own files come first, since a warning in a package is hidden.
  const auto order = [&project](const UnsetVariable& use) {
    const std::string& path = use.location.file->path();
    return std::tuple(project.installed_package_of(path) != nullptr, std::string_view(path),
                      use.location.span);
  };
  std::map<std::pair<bool, Name>, const UnsetVariable*> first_uses;
  for (const UnsetVariable& use : uses) {
    if ((use.is_environment ? project.unset_env_vars : project.unset_vars).contains(use.name.text()))
      continue;
    const UnsetVariable*& first = first_uses[{use.is_environment, use.name}];
    if (first == nullptr || order(use) < order(*first)) first = &use;
  }
  std::vector<Diagnostic> warnings;
  warnings.reserve(first_uses.size());
  for (const auto& [name, use] : first_uses) warnings.push_back(finding_for(project, *use));
  return warnings;
}

}  // namespace headwater::project
