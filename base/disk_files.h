#pragma once

#include <memory>
#include <string>

#include "base/file_source.h"

namespace headwater {

/// The files on disk, with relative paths starting at the folder `root`. Symbolic links are followed, but not
/// round in circles, nor past the `ReadBoundary` of a project in that folder.
std::shared_ptr<const FileSource> disk_files(const std::string& root);

}  // namespace headwater
