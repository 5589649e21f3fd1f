#pragma once

#include <functional>

#include "lineage/graph.h"
#include "lineage/walk.h"

namespace headwater::lineage {

/// The selected relations in full. What they read stays too, as a rim: not `selected`, with only the columns
/// that are read, and with no edges of its own.
Graph cut_to_selection(const Graph& graph, const std::function<bool(const Relation&)>& is_selected);

/// What to follow from a column or a whole relation.
struct Trace {
  ColumnId start;
  bool upstream = true;
  bool downstream = true;
  Reach limits;
};

/// What a column reaches. Upstream, that is its sources, and the columns that decide the rows of each
/// relation on the way. Downstream, it is all that a change to its values could affect.
Graph cut_to_trace(const Graph& graph, const Trace& trace);

}  // namespace headwater::lineage
