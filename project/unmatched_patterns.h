#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "project/project.h"

namespace headwater::project {

/// Whether a pattern of `complete_sources` means this source table.
bool names_source(std::string_view pattern, const Node& source);

/// A warning for each pattern in the settings that matches nothing. The user believes that it has something
/// checked, or checked more strictly.
std::vector<Diagnostic> unmatched_patterns(const Project& project);

}  // namespace headwater::project
