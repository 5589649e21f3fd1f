#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "parser/syntax_data.h"

namespace headwater::parser {

/// How a string or a quoted name is delimited and escaped.
struct Quoting {
  std::string_view prefix;     ///< `e`, `x`, `rb`, `u&`...
  std::string_view delimiter;  ///< `'`, `"""`, `$tag$`...
  bool is_name = false;
  bool backslashes = false;  ///< A backslash keeps the next character from closing it.
  bool raw = false;          ///< Backslashes stay in the value.

  std::size_t opening_size() const { return prefix.size() + delimiter.size(); }
};

/// The quoting that `text` starts with, if any.
std::optional<Quoting> quoting_at(std::string_view text, const Syntax& syntax);
/// The length of the quoted text that `text` starts with, or `npos` if it is never closed.
std::size_t quoted_size(std::string_view text, const Quoting& quoting);
/// Appends what `quoted` stands for, without its quotes and escapes.
void append_unquoted(std::string& value, std::string_view quoted, const Quoting& quoting);

}  // namespace headwater::parser
