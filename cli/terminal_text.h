#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/printable.h"

namespace headwater::cli {

/// "87%". Rounds down, so that only the whole is 100%.
std::string percentage(std::size_t part, std::size_t whole);

enum class Style { kBold, kDim, kError, kWarning, kInfo, kSuccess, kFrame };

/// Wraps text in colour codes, or leaves it alone.
class Painter {
 public:
  explicit Painter(bool uses_color) : uses_color_(uses_color) {}

  std::string operator()(Style style, std::string_view text) const;

 private:
  bool uses_color_;
};

}  // namespace headwater::cli
