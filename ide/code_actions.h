#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "ide/analysis.h"

namespace headwater::ide {

struct CodeAction {
  std::string title;
  TextEdit edit;
  const Diagnostic* fixes = nullptr;  ///< In the snapshot. Null for a rewrite.
  bool is_preferred = false;
};

/// For the findings and the star that `range` touches. Findings count only if the snapshot holds this very
/// text.
std::vector<CodeAction> code_actions(Analysis& analysis, const Location& range);

}  // namespace headwater::ide
