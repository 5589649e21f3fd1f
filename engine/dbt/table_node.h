#pragma once

#include "engine/dbt/node_view.h"
#include "engine/outcome.h"
#include "engine/plain/plain_analysis.h"

namespace headwater::engine {

/// The result for a node that has no SQL to analyse. `round` has its graph.
RelationResult describe_table(const DbtRound& round, const project::ManifestNode& node,
                              const project::Discovery& discovery, const PlainAnalysis& schema_files);

}  // namespace headwater::engine
