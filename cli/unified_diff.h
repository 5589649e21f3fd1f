#pragma once

#include <string>
#include <string_view>

#include "cli/saved_file.h"

namespace headwater::cli {

/// As `git diff` writes it, so that `git apply` and `patch -p1` take it. `root` leads to the project.
std::string unified_diff(const SavedFile& file, std::string_view root);

}  // namespace headwater::cli
