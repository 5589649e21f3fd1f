#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace headwater::jinja {

/// The text of `\N{name}`. Unicode's whole list would be a large part of the program, so this knows the Latin
/// and Greek letters, accented ones too, the digits, and the common spaces, punctuation and signs.
std::optional<std::string> character_named(std::string_view name);

}  // namespace headwater::jinja
