#pragma once

#include <vector>

#include "base/diagnostic.h"

namespace headwater::cli {

/// Replaces the findings that one line of a macro gives in its callers with one at that line, which counts
/// them. Errors stay, since each fails a model of its own. The order is lost.
void fold_macro_findings(std::vector<Diagnostic>& findings);

}  // namespace headwater::cli
