#pragma once

#include <span>

#include "base/embedded_file.h"
#include "engine/front_end.h"

namespace headwater::frontends {

/// Every kind of project, one for each folder here. CMake writes the list.
std::span<const engine::Registration> kinds();

/// What each front end has in its `macros`, `shape` and `api` folders.
std::span<const EmbeddedFile> embedded_files();

}  // namespace headwater::frontends
