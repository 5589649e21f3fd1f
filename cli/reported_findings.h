#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "cli/analysis.h"

namespace headwater::cli {

/// All findings or, where the command named parts of the project, those that lie in or point into the parts,
/// and the errors that the parts may have caused elsewhere.
std::vector<Diagnostic> reported_findings(const Analysis& analysis);

}  // namespace headwater::cli
