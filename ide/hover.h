#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ide/analysis.h"

namespace headwater::ide {

enum class Markup : std::uint8_t { kMarkdown, kPlainText };

struct Hover {
  Location location;
  std::string text;  ///< In Markdown, the user's names and descriptions are escaped.
};

std::optional<Hover> hover(Analysis& analysis, const Cursor& cursor, Markup markup = Markup::kMarkdown);

}  // namespace headwater::ide
