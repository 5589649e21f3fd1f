#pragma once

#include <cstdint>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

/// A name, and what it was resolved to.
struct SemanticToken {
  enum class Kind : std::uint8_t { kTable, kCte, kAlias, kColumn, kFunction, kMacro, kVariable, kParameter };

  Span span;
  Kind kind;
  bool is_declaration = false;
};

/// In order. Each lies on one line, and none overlaps another.
std::vector<SemanticToken> semantic_tokens(Analysis& analysis, const SourceFilePtr& file);

}  // namespace headwater::ide
