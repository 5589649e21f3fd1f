#pragma once

#include "frontends/dbt/project.h"
#include "frontends/dbt/render/discovery.h"
#include "semantic/schema.h"

namespace headwater::dbt {

/// Whether dbt or an adapter defines the materialization, which then stores just what the query gives.
bool is_standard_materialization(Name materialized);
bool has_enforced_contract(const Json& config);

/// The columns of a node's table, given those of its query.
semantic::SchemaPtr stored_schema(const Project& project, const Node& node, const Discovery& discovery,
                                  semantic::SchemaPtr query);

/// The best of what is known of a source's columns. `known` is null, or the schema of the node that builds
/// its table or of the DDL that declares it.
semantic::SchemaPtr source_schema(const Project& project, const Node& node, semantic::SchemaPtr known);

}  // namespace headwater::dbt
