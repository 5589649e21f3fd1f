#include "ide/tokens.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace headwater::ide {
namespace {

using Kind = Token::Kind;
constexpr std::size_t kNowhere = std::string_view::npos;

Span between(std::size_t begin, std::size_t end) { return span_at(begin, end - begin); }

std::size_t end_of(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t found = text.find(closer, from);
  return found == kNowhere ? text.size() : found + closer.size();
}

/// A quote whose partner is not on its line is taken as half-typed, unless that partner plainly ends a value.
Token quoted_at(std::string_view text, std::size_t at, Kind kind) {
  std::size_t close = at + 1;
  while (close < text.size() && text[close] != text[at]) close += text[close] == '\\' ? 2 : 1;
  const std::size_t line_end = std::min(text.find('\n', at), text.size());
  const bool ends_value = close + 1 < text.size() && !is_word_character(text[close + 1]);
  if (close < line_end || ends_value) return {kind, between(at, close + 1), between(at + 1, close)};
  return {kind, between(at, line_end), between(at + 1, line_end)};
}

Token plain_token_at(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size() && is_word_character(text[end])) ++end;
  const Span span = between(at, std::max(end, at + 1));
  return {end > at ? Kind::kWord : Kind::kPunctuation, span, span};
}

Token template_token_at(std::string_view text, std::size_t at) {
  return text[at] == '\'' || text[at] == '"' ? quoted_at(text, at, Kind::kString) : plain_token_at(text, at);
}

Token sql_token_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("--") || rest.starts_with("/*")) {
    const std::size_t end =
        rest[0] == '-' ? std::min(text.find('\n', at), text.size()) : end_of(text, "*/", at + 2);
    return {Kind::kComment, between(at, end), between(at, end)};
  }
  if (rest[0] == '\'') return quoted_at(text, at, Kind::kString);
  return rest[0] == '"' || rest[0] == '`' ? quoted_at(text, at, Kind::kQuotedName) : plain_token_at(text, at);
}

/// Gives the end of the tag that opens at `start`. One that is not closed ends where the next one opens.
std::size_t scan_tag(std::string_view text, std::size_t start, std::vector<Token>& tokens) {
  const std::string_view closer = text[start + 1] == '{' ? "}}" : "%}";
  int braces = 0;
  for (std::size_t at = start + 2; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (braces <= 0 && rest.starts_with(closer)) return at + 2;
    if (rest.starts_with("{{") || rest.starts_with("{%")) return at;
    if (is_space(rest[0])) {
      ++at;
      continue;
    }
    braces += static_cast<int>(rest[0] == '{') - static_cast<int>(rest[0] == '}');
    at = tokens.emplace_back(template_token_at(text, at)).span.end;
  }
  return text.size();
}

std::vector<Token> scan_with(std::string_view text, std::size_t from,
                             Token (*token_at)(std::string_view, std::size_t)) {
  std::vector<Token> tokens;
  for (std::size_t at = from; at < text.size();)
    at = is_space(text[at]) ? at + 1 : tokens.emplace_back(token_at(text, at)).span.end;
  return tokens;
}

}  // namespace

std::optional<Span> ScannedText::tag_at(std::uint32_t offset) const {
  for (const Span tag : tags) {
    const bool is_closed = tag.in(text).ends_with("}}") || tag.in(text).ends_with("%}");
    if (tag.begin + 2 <= offset && offset <= tag.end - (is_closed ? 2 : 0)) return tag;
  }
  return std::nullopt;
}

bool ScannedText::is(const Token& token, std::string_view spelling) const {
  return equals_ignoring_case(token.span.in(text), spelling);
}

ScannedText scan(std::string_view text, bool is_template) {
  ScannedText scanned{text};
  std::string sql(text);
  for (std::size_t at = is_template ? text.find('{') : kNowhere; at != kNowhere;) {
    const std::string_view opener = text.substr(at, 2);
    std::size_t end = at + 1;
    if (opener == "{#") {
      end = end_of(text, "#}", at + 2);
    } else if (opener == "{{" || opener == "{%") {
      end = scan_tag(text, at, scanned.template_tokens);
      scanned.tags.push_back(between(at, end));
    }
    if (end > at + 1) sql.replace(at, end - at, end - at, ' ');
    at = text.find('{', end);
  }
  scanned.sql_tokens = scan_with(sql, 0, sql_token_at);
  return scanned;
}

std::vector<Token> scan_expression(std::string_view text, Span part) {
  return scan_with(text.substr(0, part.end), part.begin, template_token_at);
}

bool is_word_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80U;
}

Span word_at(std::string_view text, std::uint32_t offset) {
  Span word{offset, offset};
  while (word.begin > 0 && is_word_character(text[word.begin - 1])) --word.begin;
  while (word.end < text.size() && is_word_character(text[word.end])) ++word.end;
  return word;
}

std::vector<Span> find_word(std::string_view text, Span part, std::string_view word) {
  std::vector<Span> found;
  for (std::size_t at = part.begin; at + word.size() <= part.end; ++at) {
    const std::size_t end = at + word.size();
    const bool stands_alone = (at == 0 || !is_word_character(text[at - 1])) &&
                              (end == text.size() || !is_word_character(text[end]));
    if (stands_alone && equals_ignoring_case(text.substr(at, word.size()), word))
      found.push_back(between(at, end));
  }
  return found;
}

}  // namespace headwater::ide
