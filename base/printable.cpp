#include "base/printable.h"

#include <array>

#include <utf8proc.h>

#include "base/text.h"
#include "base/unknown.h"

namespace headwater {
namespace {

constexpr utf8proc_int32_t kReplacementCharacter = 0xFFFD;
constexpr utf8proc_int32_t kControlPictures = 0x2400;

/// Removes the first code point from the text. A malformed byte gives the replacement character.
utf8proc_int32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                 static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? code_point : kReplacementCharacter;
}

utf8proc_int32_t harmless(utf8proc_int32_t code_point) {
  if (code_point < ' ') return kControlPictures + code_point;
  const bool is_control = code_point >= 0x7F && code_point <= 0x9F;
  const bool reorders_or_breaks =
      (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
  return is_control || reorders_or_breaks ? kReplacementCharacter : code_point;
}

}  // namespace

std::string printable(std::string_view text) {
  const std::string visible = with_visible_holes(text);
  std::string result;
  for (std::string_view rest = visible; !rest.empty();) {
    const utf8proc_int32_t code_point = take_code_point(rest);
    if (code_point == '\t') {
      result += "    ";
      continue;
    }
    std::array<utf8proc_uint8_t, 4> bytes{};
    result.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(harmless(code_point), bytes.data()));
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += static_cast<std::size_t>(utf8proc_charwidth(take_code_point(text)));
  return width;
}

std::string excerpt(std::string_view text, std::size_t limit) {
  std::string line;
  for (const std::string_view word : split_words(text)) {
    line.append(line.empty() ? "" : " ").append(word);
  }
  const std::string_view kept = first_code_points(line, limit);
  return printable(kept) + (kept.size() < line.size() ? "..." : "");
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  while (end < text.size() && (is_utf8_continuation(text[end]) || count-- > 0)) ++end;
  return text.substr(0, end);
}

std::string_view last_code_points(std::string_view text, std::size_t count) {
  std::size_t begin = text.size();
  while (begin > 0 && count > 0) {
    if (!is_utf8_continuation(text[--begin])) --count;
  }
  return text.substr(begin);
}

}  // namespace headwater
