#pragma once

#include <string_view>

#include "cli/console.h"
#include "lineage/cut.h"

namespace headwater::cli {

/// Prints a column or a relation, and trees of where it comes from and of what it affects. `root` is the path
/// that leads to the project from where the reader stands.
void write_trace_tree(Channel& out, const lineage::Graph& graph, const lineage::Trace& trace,
                      std::string_view root);

}  // namespace headwater::cli
