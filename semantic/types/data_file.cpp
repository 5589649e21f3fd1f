#include "semantic/types/data_file.h"

#include <charconv>
#include <stdexcept>
#include <string>
#include <system_error>

#include "base/format.h"
#include "base/text.h"

namespace headwater::semantic {

std::vector<DataLine> data_lines(std::string_view text) {
  std::vector<DataLine> lines;
  std::string_view section;
  for (const std::string_view whole : split(text, '\n')) {
    const std::string_view line = trim(whole.substr(0, whole.find("  # ")));
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with('[')) {
      section = line.substr(1, line.size() - 2);
    } else {
      lines.push_back({section, line, is_space(whole.front())});
    }
  }
  return lines;
}

std::string_view Scanner::rest() {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  return rest_;
}

bool Scanner::take(std::string_view symbol) {
  if (!sees(symbol)) return false;
  rest_.remove_prefix(symbol.size());
  return true;
}

void Scanner::expect(std::string_view symbol) {
  if (!take(symbol)) fail(formatted("expected `{}`", symbol));
}

std::string_view Scanner::peek_word() {
  const std::string_view text = rest();
  std::size_t size = 0;
  while (size < text.size() && (is_letter(text[size]) || is_digit(text[size]) || text[size] == '_')) ++size;
  return text.substr(0, size);
}

bool Scanner::take_word(std::string_view wanted) { return peek_word() == wanted && take(wanted); }

std::string_view Scanner::word() {
  const std::string_view found = peek_word();
  if (found.empty()) fail("expected a word");
  rest_.remove_prefix(found.size());
  return found;
}

std::string_view Scanner::name() {
  if (!take("\"")) return word();
  const std::size_t end = rest_.find('"');
  if (end == std::string_view::npos) fail("unclosed quote");
  const std::string_view found = rest_.substr(0, end);
  rest_.remove_prefix(end + 1);
  return found;
}

std::optional<int> Scanner::take_number() {
  const std::string_view text = rest();
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  rest_.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
}

int Scanner::number() {
  const std::optional<int> value = take_number();
  if (!value) fail("expected a number");
  return *value;
}

void Scanner::fail(std::string_view why) const {
  throw std::logic_error(formatted("dialect data: {} before `{}` in: {}", why, rest_, line_));
}

}  // namespace headwater::semantic
