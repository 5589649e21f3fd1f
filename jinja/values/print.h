#pragma once

#include <string>
#include <string_view>

#include "jinja/value.h"

namespace headwater::jinja {

/// Appends `value.str()`, and fails if the text grows too long.
void append_str(std::string& text, const Value& value);
/// `value` if it is a string, and else its `str()`.
Value stringified(const Value& value);

/// Python's `repr` of a float: the shortest text that reads back the same.
std::string float_repr(double number);
/// Python's `repr` of a string. Holes stay as they are.
std::string string_repr(std::string_view text);
/// `\xe9`, `\u20ac` or `\U0001f600`.
std::string character_escape(char32_t character);
/// With such an escape for each character beyond ASCII.
std::string ascii_escaped(std::string_view text);
std::string html_escaped(std::string_view text);
/// The escaped text of `value`, unless it is markup already.
Value markup_of(const Value& value);

}  // namespace headwater::jinja
