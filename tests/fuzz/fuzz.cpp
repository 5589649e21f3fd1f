#include "tests/fuzz/fuzz.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "base/text.h"
#include "tests/support/token_starts.h"

namespace headwater {
namespace {

/// Puts a few of the text's own tokens in the place of a few others. Such text often still parses, so it gets
/// further than text with random bytes.
std::string with_tokens_moved(std::string_view text, std::minstd_rand& random) {
  const std::vector<std::size_t> starts = token_starts(text);
  const auto pick = [&] {
    const std::size_t first = random() % starts.size();
    const std::size_t end = first + 1 + (random() % 2 == 0 ? 0 : random() % 8);
    return text.substr(0, end < starts.size() ? starts[end] : text.size()).substr(starts[first]);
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
