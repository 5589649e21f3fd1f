#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace headwater {

/// Makes a project's text safe to print on one line: a tab becomes four spaces, and control characters, bidi
/// overrides and holes become visible stand-ins.
std::string printable(std::string_view text);

/// How many terminal cells `printable` text takes.
std::size_t display_width(std::string_view text);

/// `printable` text with each run of white space made one space, cut off with `...` after `limit` code
/// points.
std::string excerpt(std::string_view text, std::size_t limit);

/// The first or last `count` code points.
std::string_view first_code_points(std::string_view text, std::size_t count);
std::string_view last_code_points(std::string_view text, std::size_t count);

}  // namespace headwater
