#pragma once

#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"
#include "base/source_file.h"

namespace headwater::project {

struct Project;

/// A `var` or `env_var` that has no value and no default.
struct UnsetVariable {
  Name name;
  bool is_environment = false;
  Location location;
};

/// One warning a name, at its first use by file and position, unless loading the project already gave one.
std::vector<Diagnostic> unset_variable_warnings(const Project& project, std::span<const UnsetVariable> uses);

}  // namespace headwater::project
