#pragma once

#include <cstddef>

#include "cli/analysis.h"

namespace headwater::cli {

/// Applies the fixes in the files that the command named, or in all of the project, and tells the engine.
/// Each file is replaced at once, and keeps its line endings and byte-order mark. Of fixes that overlap, only
/// the first is applied. Gives their number.
Result<std::size_t> apply_fixes(const Analysis& analysis, engine::Engine& engine);

}  // namespace headwater::cli
