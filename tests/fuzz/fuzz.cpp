#include "tests/fuzz/fuzz.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "base/text.h"

namespace headwater {
namespace {

/// Cuts before each word and each mark. White space stays with what it follows.
std::vector<std::string_view> tokens_of(std::string_view text) {
  const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  std::vector<std::string_view> tokens;
  std::size_t start = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (is_space(text[at]) || is_utf8_continuation(text[at]) ||
        (is_in_word(text[at - 1]) && is_in_word(text[at])))
      continue;
    tokens.push_back(text.substr(start, at - start));
    start = at;
  }
  tokens.push_back(text.substr(start));
  return tokens;
}

/// Puts a few of the text's own tokens in the place of a few others. Such text often still parses, so it gets
/// further than text with random bytes.
std::string with_tokens_moved(std::string_view text, std::minstd_rand& random) {
  const std::vector<std::string_view> tokens = tokens_of(text);
  const auto pick = [&] {
    const std::string_view* const first = &tokens[random() % tokens.size()];
    const std::size_t more = random() % 2 == 0 ? 0 : random() % 8;
    const std::string_view last = *(first + std::min<std::size_t>(more, &tokens.back() - first));
    return std::string_view(first->data(), last.data() + last.size());
  };
  const std::string_view place = pick();
  return std::string(text).replace(place.data() - text.data(), random() % 4 == 0 ? 0 : place.size(), pick());
}

}  // namespace
}  // namespace headwater

void headwater::require(bool holds, std::string_view otherwise) {
  if (holds) return;
  std::cerr << otherwise << '\n';
  std::abort();
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  const std::string text = headwater::with_tokens_moved({reinterpret_cast<const char*>(data), size}, random);
  return text.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  headwater::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
