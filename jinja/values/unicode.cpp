#include "jinja/values/unicode.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "base/text.h"

namespace headwater::jinja {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr char32_t kFirstNonAscii = 0x80;

utf8proc_int32_t code_of(char32_t character) { return static_cast<utf8proc_int32_t>(character); }

bool category_within(char32_t character, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(code_of(character));
  return category >= first && category <= last;
}

/// The upper case of the letters that have it only as several.
std::string_view expanded_upper(char32_t character) {
  static constexpr std::array<std::string_view, 7> kLigatures = {"FF", "FI", "FL", "FFI", "FFL", "ST", "ST"};
  if (character == U'ß') return "SS";
  return character >= U'ﬀ' && character <= U'ﬆ' ? kLigatures.at(character - U'ﬀ') : std::string_view();
}

bool is_line_break(char32_t character) {
  return (character >= '\n' && character <= '\r') || (character >= 0x1C && character <= 0x1E) ||
         character == 0x85 || character == 0x2028 || character == 0x2029;
}

}  // namespace

char32_t pop_front(std::string_view& text) {
  utf8proc_int32_t code = static_cast<unsigned char>(text.front());
  utf8proc_ssize_t size = 1;
  if (code >= code_of(kFirstNonAscii))
    size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? static_cast<char32_t>(code) : kReplacement;
}

char32_t pop_back(std::string_view& text) {
  std::size_t begin = text.size() - 1;
  while (begin > 0 && is_utf8_continuation(text[begin])) --begin;
  std::string_view last = text.substr(begin);
  text = text.substr(0, begin);
  return pop_front(last);
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const char32_t valid = utf8proc_codepoint_valid(code_of(character)) ? character : kReplacement;
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code_of(valid), bytes.data()));
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) {
    const std::string_view before = text;
    pop_front(text);
    characters.push_back(before.substr(0, before.size() - text.size()));
  }
  return characters;
}

std::size_t byte_offset(std::string_view text, std::size_t index) {
  std::string_view rest = text;
  for (; index > 0 && !rest.empty(); --index) pop_front(rest);
  return text.size() - rest.size();
}

bool is_ascii(std::string_view text) {
  unsigned all_bits = 0;
  for (const char c : text) all_bits |= static_cast<unsigned char>(c);
  return all_bits < kFirstNonAscii;
}

bool is_whitespace(char32_t character) {
  if (character < kFirstNonAscii)
    return (character >= '\t' && character <= '\r') || (character >= 0x1C && character <= ' ');
  return character == 0x85 || category_within(character, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_alphabetic(char32_t character) {
  return category_within(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_decimal(char32_t character) { return utf8proc_category(code_of(character)) == UTF8PROC_CATEGORY_ND; }

bool is_numeric(char32_t character) {
  return category_within(character, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO);
}

bool is_printable(char32_t character) {
  return character == ' ' || category_within(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_SO);
}

bool is_uppercase(char32_t character) {
  return utf8proc_category(code_of(character)) == UTF8PROC_CATEGORY_LU;
}
bool is_lowercase(char32_t character) {
  return utf8proc_category(code_of(character)) == UTF8PROC_CATEGORY_LL;
}

std::string lowercased(std::string_view text) {
  if (is_ascii(text)) return to_lower(text);
  std::string result;
  bool follows_letter = false;
  while (!text.empty()) {
    const char32_t character = pop_front(text);
    std::string_view ahead = text;
    if (character == U'Σ' && follows_letter && (ahead.empty() || !is_alphabetic(pop_front(ahead)))) {
      result += "ς";
    } else if (character == U'İ') {
      result += "i\u0307";
    } else {
      append_character(result, static_cast<char32_t>(utf8proc_tolower(code_of(character))));
    }
    follows_letter = is_alphabetic(character);
  }
  return result;
}

std::string uppercased(std::string_view text) {
  if (is_ascii(text)) return to_upper(text);
  std::string result;
  while (!text.empty()) {
    const char32_t character = pop_front(text);
    if (const std::string_view expanded = expanded_upper(character); !expanded.empty()) {
      result += expanded;
    } else {
      append_character(result, static_cast<char32_t>(utf8proc_toupper(code_of(character))));
    }
  }
  return result;
}

std::string capitalized(std::string_view text) {
  if (text.empty()) return {};
  const char32_t first = pop_front(text);
  std::string result;
  if (const std::string_view expanded = expanded_upper(first); !expanded.empty()) {
    result = expanded.front() + to_lower(expanded.substr(1));
  } else {
    append_character(result, static_cast<char32_t>(utf8proc_totitle(code_of(first))));
  }
  return result + lowercased(text);
}

std::string composed(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

std::string_view strip_left(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_whitespace(pop_front(rest));) text = rest;
  return text;
}

std::string_view strip_right(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_whitespace(pop_back(rest));) text = rest;
  return text;
}

std::vector<std::string_view> split_lines(std::string_view text, bool keep_ends) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = text.size() - rest.size();
    const char32_t character = pop_front(rest);
    if (!is_line_break(character)) continue;
    if (character == '\r' && rest.starts_with('\n')) rest.remove_prefix(1);
    lines.push_back(text.substr(0, keep_ends ? text.size() - rest.size() : size));
    text = rest;
  }
  if (!text.empty()) lines.push_back(text);
  return lines;
}

}  // namespace headwater::jinja
