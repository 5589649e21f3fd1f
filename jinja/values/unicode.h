#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace headwater::jinja {

// Python's view of text, over UTF-8: positions count code points, and classes and case are Unicode's.

/// Takes the first character off `text`, which is not empty.
char32_t pop_front(std::string_view& text);
char32_t pop_back(std::string_view& text);
void append_character(std::string& text, char32_t character);
/// One view for each character.
std::vector<std::string_view> characters_of(std::string_view text);
/// Where the character at `index` begins, or the size of `text`.
std::size_t byte_offset(std::string_view text, std::size_t index);
bool is_ascii(std::string_view text);

bool is_whitespace(char32_t character);
bool is_alphabetic(char32_t character);
bool is_decimal(char32_t character);
bool is_numeric(char32_t character);
inline bool is_alphanumeric(char32_t character) { return is_alphabetic(character) || is_numeric(character); }
inline bool is_word_character(char32_t character) { return character == '_' || is_alphanumeric(character); }
bool is_printable(char32_t character);
bool is_uppercase(char32_t character);
bool is_lowercase(char32_t character);

std::string lowercased(std::string_view text);
std::string uppercased(std::string_view text);
/// The first character in title case, and the rest in lower case.
std::string capitalized(std::string_view text);

/// Unicode's NFC: a letter and its accents become one character.
std::string composed(const std::string& text);

std::string_view strip_left(std::string_view text);
std::string_view strip_right(std::string_view text);
inline std::string_view strip(std::string_view text) { return strip_right(strip_left(text)); }
std::vector<std::string_view> split_lines(std::string_view text, bool keep_ends = false);

}  // namespace headwater::jinja
