#pragma once

#include <iosfwd>
#include <string_view>

#include "cli/terminal_text.h"
#include "lineage/cut.h"
#include "lineage/index.h"

namespace headwater::cli {

/// Prints a column or a relation, and trees of where it comes from and of what it affects. `root` is the path
/// that leads to the project from where the reader stands.
void write_trace_tree(std::ostream& out, const Painter& paint, const lineage::Index& index,
                      const lineage::Trace& trace, std::string_view root);

}  // namespace headwater::cli
