#include "tests/fuzz/fuzz.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>

void headwater::require(bool holds, std::string_view otherwise) {
  if (holds) return;
  std::cerr << otherwise << '\n';
  std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  headwater::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
