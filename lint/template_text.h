#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// Questions about a file as it was written. A rule sees one rendering of a template, and with other
/// variables or another target there may be others.
namespace headwater::lint {

bool is_word_character(char c);

/// The offsets of `word` where it stands as a whole word, in any letter case.
std::vector<std::size_t> mentions_of(std::string_view word, std::string_view text);

/// Whether the offset lies within a `{% if %}` or a `{% for %}`.
bool is_conditional(std::string_view text, std::size_t offset);

/// For a message: in backticks, on one line, and cut off if long.
std::string quoted_code(std::string_view code);

}  // namespace headwater::lint
