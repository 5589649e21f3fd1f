#pragma once

#include <format>
#include <string>
#include <string_view>

namespace headwater {

std::string formatted_from(std::string_view pattern, std::format_args arguments);

/// `std::format`, with its machinery compiled once and not in every file.
template <typename... Arguments>
std::string formatted(std::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return formatted_from(pattern.get(), std::make_format_args(arguments...));
}

}  // namespace headwater
