#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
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
/// Where a phrase at or shortly before the error explains it: one of another dialect, or one left unfinished.
std::optional<Problem> explain_by_phrase(const SyntaxError& error);
/// For an INVALID token.
Problem describe_invalid(std::string_view text, const Token& token, const Syntax& syntax);

/// The start of some code, in backticks.
std::string shown(std::string_view text);

}  // namespace headwater::parser
