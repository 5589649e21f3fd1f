#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/problem.h"
#include "parser/read/recovery.h"
#include "parser/read/tree.h"

namespace headwater::parser {

/// A token that the grammar cannot take, and what is known around it.
struct SyntaxError {
  std::string_view text;
  const Readings& readings;
  std::span<const TreeNode> read;  ///< The tree so far.
  StateId start;                   ///< Where the parser began.
  Position position;
  std::uint32_t index;
  const Repair& repair;
};

/// Says what was expected in plain words, with a hint if it looks like one of the usual slips.
Problem describe_error(const SyntaxError& error);
/// For an INVALID token.
Problem describe_invalid(std::string_view text, const Token& token, const Syntax& syntax);

}  // namespace headwater::parser
