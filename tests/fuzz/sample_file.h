#pragma once

#include <span>
#include <string_view>

#include "base/overlay_files.h"

namespace headwater {

/// Analyses a project in which `input` is the text of one of the `paths`.
void fuzz_one_file(Overlays files, std::span<const std::string_view> paths, std::string_view input);

}  // namespace headwater
