#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/problem.h"
#include "parser/ast_statement.h"
#include "parser/syntax.h"

namespace headwater::parser {

/// Brackets and CASE may nest this deep. Past it a statement is `limit-exceeded`, and unfollowed.
inline constexpr std::size_t kMaxNesting = 500;
/// The same for the depth of the tree, which chains such as `a + b + c`, joins and pipes add to.
inline constexpr std::size_t kMaxTreeDepth = 5000;

/// A parsed text. It owns its nodes, and does not refer to the text that it was made from.
struct Script {
  Arena arena;
  std::vector<const ast::Statement*> statements;
  std::vector<Problem> problems;  ///< In the order of the text.
  std::vector<Span> comments;
  /// Set if a statement does not parse around a hole. It is then unfollowed, with no problem reported.
  std::optional<UnknownReason> unparsed_hole;
  /// The first `{{`, `{%` or `{#` outside strings and comments. Statements that hold one report no problem.
  std::optional<Span> template_marker;
  bool needed_recovery = false;  ///< Valid text is read in one pass, on one token of lookahead.
};

/// Always gives the best tree that it can. One bad statement costs only itself.
Script parse(std::string_view text, const Syntax& syntax);

/// Parses a lone type, such as a `data_type` in YAML, into `arena`. Null if the text is not one.
const ast::TypeName* parse_type(std::string_view text, const Syntax& syntax, Arena& arena);

}  // namespace headwater::parser
