#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace headwater {

/// The start of the text, and of each word and each mark in it. White space stays with what it follows.
inline std::vector<std::size_t> token_starts(std::string_view text) {
  const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  std::vector<std::size_t> starts = {0};
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (!is_space(text[at]) && !is_utf8_continuation(text[at]) &&
        !(is_in_word(text[at - 1]) && is_in_word(text[at])))
      starts.push_back(at);
  }
  return starts;
}

}  // namespace headwater
