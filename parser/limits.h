#pragma once

#include <span>

#include "parser/lex/token.h"
#include "parser/read/tree.h"

namespace headwater::parser {

/// The bracket or CASE that goes past `kMaxNesting`, or null.
const Token* find_excess_nesting(Tokens tokens);

/// Whether lowering `tree` would give one deeper than `kMaxTreeDepth`.
bool is_too_deep(std::span<const TreeNode> tree);

}  // namespace headwater::parser
