#pragma once

#include <string>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

/// A line of text to show above a place.
struct CodeLens {
  Location location;
  std::string title;
};

/// For each model or table that the file makes: who reads it, and its grain where that is proven.
std::vector<CodeLens> code_lenses(Analysis& analysis, const SourceFilePtr& file);

}  // namespace headwater::ide
