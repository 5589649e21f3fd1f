#pragma once

#include <iosfwd>

#include "cli/mcp/warm_project.h"

namespace headwater::cli {

/// Speaks the Model Context Protocol, a message on each line, until the input ends.
void serve_mcp(std::istream& in, std::ostream& out, WarmProject& project);

}  // namespace headwater::cli
