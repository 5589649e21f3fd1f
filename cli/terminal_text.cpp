#include "cli/terminal_text.h"

#include <array>

#include "base/format.h"

namespace headwater::cli {

std::string percentage(std::size_t part, std::size_t whole) {
  return formatted("{}%", whole == 0 ? 100 : part * 100 / whole);
}

std::string Painter::operator()(Style style, std::string_view text) const {
  static constexpr std::array<std::string_view, 7> kCodes = {"1",    "2",    "1;31", "1;33",
                                                             "1;36", "1;32", "1;34"};
  if (!uses_color_ || text.empty()) return std::string(text);
  return formatted("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(style)), text);
}

}  // namespace headwater::cli
