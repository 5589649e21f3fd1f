#include "lint/template_text.h"

#include <algorithm>

#include "base/text.h"

namespace headwater::lint {

bool is_word_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80U;
}

std::vector<std::size_t> mentions_of(std::string_view word, std::string_view text) {
  std::vector<std::size_t> offsets;
  if (word.empty()) return offsets;
  for (std::size_t offset = 0; offset + word.size() <= text.size(); ++offset) {
    const std::size_t end = offset + word.size();
    if (to_lower(text[offset]) == to_lower(word.front()) &&
        (offset == 0 || !is_word_character(text[offset - 1])) &&
        (end == text.size() || !is_word_character(text[end])) &&
        equals_ignoring_case(text.substr(offset, word.size()), word)) {
      offsets.push_back(offset);
    }
  }
  return offsets;
}

bool is_conditional(std::string_view text, std::size_t offset) {
  int depth = 0;
  for (std::size_t tag = text.find("{%"); tag < offset; tag = text.find("{%", tag + 2)) {
    const std::string_view rest =
        text.substr(std::min(text.find_first_not_of("-+ \t\n", tag + 2), text.size()));
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
    if (word == "if" || word == "for") ++depth;
    if (word == "endif" || word == "endfor") --depth;
  }
  return depth > 0;
}

std::string quoted_code(std::string_view code) {
  constexpr std::size_t kMostBytes = 60;
  std::string line;
  for (const char c : trim(code)) {
    if (line.size() >= kMostBytes && !is_utf8_continuation(c)) return "`" + line + "...`";
    if (!is_space(c)) {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return "`" + line + "`";
}

}  // namespace headwater::lint
