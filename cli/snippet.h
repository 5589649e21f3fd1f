#pragma once

#include <string>

#include "cli/analysis.h"

namespace headwater::cli {

/// Analyses SQL or a template as one more model of the project. In the result only that model is selected,
/// and the findings are its own, in a file that is called `label`.
Result<Analysis> analyze_snippet(const Analysis& project, std::string text, const std::string& label);

}  // namespace headwater::cli
