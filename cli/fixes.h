#pragma once

#include <cstddef>

#include "cli/analysis.h"

namespace headwater::cli {

/// Applies the fixes in the files that the command named, or in all of the project, and makes `analysis` that
/// of the result. The fixed project is analysed first, and a fix that would add an error is left out. Each
/// file is replaced at once, and keeps its line endings and byte-order mark. Gives the number of fixes.
Result<std::size_t> apply_fixes(Analysis& analysis);

}  // namespace headwater::cli
