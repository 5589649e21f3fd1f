#pragma once

#include <string_view>
#include <vector>

#include "parser/lex/token.h"
#include "parser/syntax.h"

namespace headwater::parser {

struct LexedText {
  std::vector<Token> tokens;  ///< The last is END_OF_TEXT.
  std::vector<Span> comments;
};

/// Never fails. A stray character is an INVALID token; so is a quote or comment that is never closed, which
/// then has no name and runs to the end.
LexedText lex(std::string_view text, const Syntax& syntax);

}  // namespace headwater::parser
