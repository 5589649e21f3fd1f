#pragma once

#include <string>
#include <string_view>

#include "project/project.h"

namespace headwater::project {

/// The variable that the project sets, and that a `var(name)` in the file was surely meant to read: its name
/// differs in letter case, in its underscores or by one slip. Empty if there is none.
std::string find_renamed_variable(const Project& project, std::string_view path, std::string_view name);

}  // namespace headwater::project
