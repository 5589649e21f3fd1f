#pragma once

#include <optional>
#include <string>

#include "ide/analysis.h"

namespace headwater::ide {

struct Hover {
  Location location;
  std::string markdown;  ///< The user's names and descriptions are escaped.
};

std::optional<Hover> hover(Analysis& analysis, const Cursor& cursor);

}  // namespace headwater::ide
