#pragma once

#include <string>
#include <string_view>

#include "base/diagnostic.h"
#include "cli/terminal_text.h"

namespace headwater::cli {

/// A finding for people: the user's own lines with an underline, then help and related places.
/// `root` is the path that leads to the project from where the reader stands.
std::string diagnostic_text(const Diagnostic& diagnostic, std::string_view root, const Painter& paint);

}  // namespace headwater::cli
