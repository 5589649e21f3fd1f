#pragma once

#include <string_view>

namespace headwater {

/// Each fuzzer defines this.
void fuzz(std::string_view input);

/// Ends the program unless it holds, which makes libFuzzer keep the input.
void require(bool holds, std::string_view otherwise);

}  // namespace headwater
