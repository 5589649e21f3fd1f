#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "ide/edits.h"

namespace headwater::ide {

struct CodeAction {
  std::string title;
  Changes changes;
  const Diagnostic* fixes = nullptr;  ///< In the snapshot. Null for a rewrite.
  bool is_preferred = false;
};

/// For the findings, the star, and the model's entry in YAML or start of its file that `range` touches.
/// Findings count only if the snapshot holds this very text.
std::vector<CodeAction> code_actions(Analysis& analysis, const Location& range);

}  // namespace headwater::ide
