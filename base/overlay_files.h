#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/file_source.h"

namespace headwater {

/// Text by path. No text hides the file below, as if it were deleted.
using Overlays = std::map<std::string, std::optional<std::string>, std::less<>>;

/// Files held in memory (editor buffers, a git revision, a test's fixture) on top of `below`, which may be
/// null.
std::shared_ptr<const FileSource> overlay_files(Overlays overlays,
                                                std::shared_ptr<const FileSource> below = nullptr);

}  // namespace headwater
