#pragma once

#include <string>
#include <vector>

#include "frontends/dbt/load/package_layout.h"
#include "frontends/dbt/load/yaml_templates.h"

namespace headwater::dbt {

struct FoundPackages {
  std::vector<PackageLayout> layouts;  ///< The root project, then the others by name.
  std::vector<std::string> missing;    ///< Those that are asked for but not there, or cannot be read.
  std::vector<Name> mesh_projects;
  std::vector<std::pair<std::string, std::string>> versions;  ///< See `Project::package_versions`.
};

/// Finds the installed packages and the `local:` ones, which need no `dbt deps`, and warns of missing ones.
FoundPackages find_packages(PackageLayout root, const TemplateScope& scope, FileCache& files,
                            Findings& findings);

/// What `var` gives in `package`. From the strongest: `--vars`, the root project's, the package's own; and in
/// each project, those scoped to the package before the global ones.
JsonPtr vars_in_package(const PackageLayout& package, const PackageLayout& root, const Json& flag_vars);

}  // namespace headwater::dbt
