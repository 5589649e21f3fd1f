#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "jinja/value.h"

namespace headwater::jinja {

// Python's string formatting. An unknown argument prints as a hole.

/// `pattern % arguments`.
Value percent_format(std::string_view pattern, const Value& arguments);
/// `pattern.format(...)`. `keywords` is a mapping.
Value brace_format(std::string_view pattern, std::span<const Value> positional, const Value& keywords);

/// A format specification, such as `>08,.2f`.
struct FormatSpec {
  std::string_view fill = " ";
  char align = 0;
  char sign = '-';
  bool alternate = false;
  std::size_t width = 0;
  char grouping = 0;
  std::optional<std::size_t> precision;
  char type = 0;
};

FormatSpec parse_format_spec(std::string_view text);
std::string format_value(const Value& value, const FormatSpec& spec);
/// `align` is `<`, `>` or `^`.
std::string padded(std::string_view text, std::size_t width, char align, std::string_view fill = " ");
/// Takes the digits off the front of `text`. Fails if no text could be that long.
std::size_t take_width(std::string_view& text);

}  // namespace headwater::jinja
