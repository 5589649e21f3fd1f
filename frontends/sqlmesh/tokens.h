#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/lexeme.h"
#include "frontends/actions/text_builder.h"
#include "parser/syntax.h"

namespace headwater::sqlmesh {

/// A token of SQL with macros. `@name`, `@{name}` and `col_@name` are words.
struct Token {
  Lexeme::Kind kind = Lexeme::Kind::kOther;
  std::string text;    ///< With its quotes.
  std::string before;  ///< The white space and comments that lead to it.
  Location place;
  bool is_written = false;  ///< `place` holds this very text. Else that is what gave it.

  /// Whether it is that mark, or that word in any letter case.
  bool is(std::string_view spelling) const { return equals_ignoring_case(text, spelling); }
  bool is_word() const { return kind == Lexeme::Kind::kWord; }
  bool is_string() const { return kind == Lexeme::Kind::kString; }
  bool is_name() const { return is_word() || kind == Lexeme::Kind::kQuotedName; }
  /// By how much it changes the depth of brackets.
  int nesting() const;
  /// Without the quotes of a string or a name.
  std::string content() const;
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// The lexer's tokens and comments, with each use of a macro as one word.
std::vector<Lexeme> scan_with_macros(std::string_view text, Span part, const parser::Syntax& syntax);

Tokens tokenize(const Location& code, const parser::Syntax& syntax);
/// Of what a template gave.
Tokens tokenize(const engine::Rendering& rendered, const parser::Syntax& syntax);
/// Of text that the code at `cause` gave.
Tokens tokenize(std::string_view text, const Location& cause, const parser::Syntax& syntax);

/// The position of the bracket that closes the one at `open`, or else the number of tokens.
std::size_t closing_bracket(TokenSpan tokens, std::size_t open);
/// The parts between the commas that stand in no bracket. Empty parts are left out.
std::vector<TokenSpan> split_at_commas(TokenSpan tokens);
/// The items of `(a, b)`, `[a, b]` or `array[a, b]`. Anything else is its own list.
std::vector<TokenSpan> items_of(TokenSpan tokens);
/// `name := value`, or with the `mark` `=`. The name is in lower case, and is empty if there is none.
std::pair<std::string, TokenSpan> named_value(TokenSpan tokens, std::string_view mark = ":=");

std::string text_of(TokenSpan tokens);
/// What they stand for within a name: the content of a string, the last part of a dotted name, or their text.
std::string name_of(TokenSpan tokens);
/// There must be a token.
Location place_of(TokenSpan tokens);

/// Tokens of another file than that of `cause` are put down to it, as coming from `macro`.
void write_tokens(TokenSpan tokens, const Location& cause, actions::TextBuilder& out, Name macro = {});

}  // namespace headwater::sqlmesh
