#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace headwater::ide {

// A rough reading of a template, for the questions that must be answered while it does not parse.

struct Token {
  enum class Kind : std::uint8_t { kWord, kQuotedName, kString, kComment, kPunctuation };

  Kind kind;
  Span span;
  Span content;  ///< Without its quotes.

  bool is_name() const { return kind == Kind::kWord || kind == Kind::kQuotedName; }
};

struct ScannedText {
  std::string_view text;
  std::vector<Span> tags;              ///< Each `{{ }}` and `{% %}`.
  std::vector<Token> template_tokens;  ///< Those within the tags.
  std::vector<Token> sql_tokens;       ///< The rest. A SQL string may reach over tags.

  /// The tag that a cursor at `offset` is in.
  std::optional<Span> tag_at(std::uint32_t offset) const;
  std::string_view text_of(const Token& token) const { return token.content.in(text); }
  /// Whether the token is that punctuation, or that word in any letter case.
  bool is(const Token& token, std::string_view spelling) const;
};

/// Without `is_template`, all of the text is SQL.
ScannedText scan(std::string_view text, bool is_template);
/// The tokens of a template expression that stands without braces.
std::vector<Token> scan_expression(std::string_view text, Span part);

bool is_word_character(char c);
/// A cursor touches a span from either end.
constexpr bool touches(Span span, std::uint32_t offset) { return span.begin <= offset && offset <= span.end; }
/// The run of word characters that the cursor touches, which may be empty.
Span word_at(std::string_view text, std::uint32_t offset);
/// Each place in `part` where `word` stands whole, in any letter case.
std::vector<Span> find_word(std::string_view text, Span part, std::string_view word);

}  // namespace headwater::ide
