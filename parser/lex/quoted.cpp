#include "parser/lex/quoted.h"

#include "base/text.h"

namespace headwater::parser {
namespace {

std::optional<Quoting> dollar_quoting(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (is_word_start(text[size]) || (size > 1 && is_digit(text[size])))) {
    ++size;
  }
  if (size == text.size() || text[size] != '$') return std::nullopt;
  return Quoting{.delimiter = text.substr(0, size + 1), .raw = true};
}

bool allows_prefix(std::string_view prefix, const Syntax& syntax) {
  if (prefix.empty() || prefix == "x" || prefix == "b" || prefix == "n") return true;
  if (prefix == "e") return syntax.has(Feature::kEscapeStrings);
  if (prefix == "r") return syntax.has(Feature::kRawStrings);
  if (prefix == "u&") return syntax.has(Feature::kUnicodeStrings);
  return (prefix == "rb" || prefix == "br") && syntax.has(Feature::kByteStrings);
}

/// Whether two delimiters in a row stand for one.
bool doubles(const Quoting& quoting) { return quoting.delimiter.size() == 1; }

char escaped(char letter) {
  switch (letter) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    default: return letter;
  }
}

}  // namespace

std::optional<Quoting> quoting_at(std::string_view text, const Syntax& syntax) {
  if (text.starts_with('$')) return syntax.has(Feature::kDollarStrings) ? dollar_quoting(text) : std::nullopt;
  constexpr std::size_t kLongestPrefix = 2;
  const std::size_t start = text.substr(0, kLongestPrefix + 1).find_first_of("'\"`");
  if (start == std::string_view::npos) return std::nullopt;
  const char quote = text[start];
  const std::string prefix = to_lower(text.substr(0, start));
  Quoting quoting{.prefix = text.substr(0, start), .delimiter = text.substr(start, 1)};
  quoting.is_name = quote == '`' || (quote == '"' && !syntax.has(Feature::kDoubleQuotedStrings));
  if (!allows_prefix(prefix, syntax) || (quote == '`' && !syntax.has(Feature::kBacktickNames)))
    return std::nullopt;
  // The dialect with triple quotes escapes by backslash everywhere: in names, and in raw strings too.
  const bool has_triples = syntax.has(Feature::kTripleQuotes);
  if (quoting.is_name) {
    quoting.backslashes = has_triples;
    return prefix.empty() || prefix == "u&" ? std::optional(quoting) : std::nullopt;
  }
  if (has_triples && text.substr(start).starts_with(std::string(3, quote)))
    quoting.delimiter = text.substr(start, 3);
  quoting.raw = prefix.contains('r');
  quoting.backslashes =
      prefix == "e" || (syntax.has(Feature::kBackslashEscapes) && (!quoting.raw || has_triples));
  return quoting;
}

std::size_t quoted_size(std::string_view text, const Quoting& quoting) {
  const std::string_view delimiter = quoting.delimiter;
  for (std::size_t at = quoting.opening_size(); at < text.size(); ++at) {
    if (text[at] == '\\' && quoting.backslashes) {
      ++at;
    } else if (text[at] == delimiter.front() && text.substr(at).starts_with(delimiter)) {
      if (!doubles(quoting) || !text.substr(at + 1).starts_with(delimiter)) return at + delimiter.size();
      ++at;
    }
  }
  return std::string_view::npos;
}

void append_unquoted(std::string& value, std::string_view quoted, const Quoting& quoting) {
  quoted.remove_prefix(quoting.opening_size());
  quoted.remove_suffix(quoting.delimiter.size());
  if (!quoted.contains('\\') && !quoted.contains(quoting.delimiter.front())) {
    value += quoted;
    return;
  }
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    const char character = quoted[at];
    if (character == '\\' && quoting.backslashes && !quoting.raw && at + 1 < quoted.size()) {
      // A numeric escape is kept as written: nothing that we check depends on its value.
      const char next = quoted[++at];
      if (is_digit(next) || next == 'x' || to_lower(next) == 'u') value += '\\';
      value += escaped(next);
    } else {
      value += character;
      if (doubles(quoting) && character == quoting.delimiter.front()) ++at;
    }
  }
}

}  // namespace headwater::parser
