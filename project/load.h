#pragma once

#include <expected>
#include <string>

#include "base/diagnostic.h"
#include "project/project.h"

namespace headwater::project {

/// The flags that bear on loading; empty where not given. Paths are absolute, or relative to the project's
/// root.
struct LoadOptions {
  std::string dialect;
  std::string target;
  std::string profiles_dir;
  std::string vars;  ///< A mapping in YAML or JSON.
  std::string catalog;
  Environment environment;
  std::string home;  ///< The folder that may hold `.dbt/profiles.yml`.
};

/// A profile may be read wherever it lies, so a file of the project must not set such a variable.
bool leads_to_outer_profile(const Environment::value_type& variable);
JsonPtr with_stronger_vars(const JsonPtr& vars, const JsonPtr& stronger);

class FileCache;
struct Findings;

// The first and the last step of loading a project of any kind.

/// Fills in the settings, the environment and what is known of outside tables, and gives the values of `vars`
/// and `--vars`. Fails for bad options or a broken `headwater.yml`.
std::expected<JsonPtr, Diagnostic> begin_load(Project& project, FileCache& files, const LoadOptions& options,
                                              Findings& findings);

/// Replaces the project's diagnostics with these, and with those about settings that match nothing in it.
void finish_load(Project& project, Findings findings);

}  // namespace headwater::project
