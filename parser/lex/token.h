#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/name.h"
#include "base/span.h"
#include "base/text.h"
#include "grammar/symbols.h"

namespace headwater::parser {

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80U; }
constexpr bool is_word_start(char c) { return is_letter(c) || c == '_' || !is_ascii(c); }
constexpr bool is_word_part(char c) { return is_word_start(c) || is_digit(c) || c == '$'; }

/// A word, a literal or a mark, before the grammar has said whether it is a keyword.
struct Token {
  Span span;
  Name name;                  ///< Of a word, a name or a mark, as written but without quotes.
  std::uint32_t partner = 0;  ///< For an opening bracket, how many tokens on it is closed; 0 if it never is.
  Symbol kind = sym::NONE;    ///< Every plain word is an IDENT.
  std::uint16_t word = 0;     ///< Its place among the dialect's words; 0 if it is none of them.

  /// What phrases are matched against: a word in lower case, or a mark.
  Name key() const { return kind == sym::NAME ? Name() : name.lower(); }
  bool is(std::string_view lower_case) const { return key() == lower_case; }
  bool is_name() const { return kind == sym::IDENT || kind == sym::NAME || kind == sym::HOLE; }
  bool opens() const { return kind == sym::LPAREN || kind == sym::LBRACKET || kind == sym::LBRACE; }
  bool closes() const { return kind == sym::RPAREN || kind == sym::RBRACKET || kind == sym::RBRACE; }
  bool touches(const Token& next) const { return span.end == next.span.begin; }
};

/// One statement's tokens. The last is END_OF_TEXT, so any other has a next.
using Tokens = std::span<const Token>;

}  // namespace headwater::parser
