#pragma once

#include "lineage/graph.h"

namespace headwater::lineage {

/// The graph as a warehouse sees it: what reads an ephemeral model reads that model's own sources instead.
Graph with_ephemerals_folded(Graph graph);

}  // namespace headwater::lineage
