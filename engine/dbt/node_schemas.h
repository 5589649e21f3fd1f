#pragma once

#include "project/project.h"
#include "project/render/discovery.h"
#include "semantic/schema.h"

namespace headwater::engine {

/// Whether dbt or an adapter defines the materialization, which then stores just what the query gives.
bool is_standard_materialization(Name materialized);

/// The columns of a node's table, given those of its query.
semantic::SchemaPtr stored_schema(const project::Project& project, const project::Node& node,
                                  const project::Discovery& discovery, semantic::SchemaPtr query);

/// The best of what is known of a source's columns. `known` is null, or the schema of the node that builds
/// its table or of the DDL that declares it.
semantic::SchemaPtr source_schema(const project::Node& node, semantic::SchemaPtr known);

}  // namespace headwater::engine
