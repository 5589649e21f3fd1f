#pragma once

#include <vector>

#include "engine/bound_sql.h"
#include "frontends/dbt/render/manifest.h"
#include "lineage/relation.h"

namespace headwater::dbt {

/// All that YAML and the manifest tell of a node: everything but its columns, lineage and status.
lineage::Relation describe_node(const Manifest& manifest, const ManifestNode& node);

/// The places of the query's columns, in the order of the stored table's.
std::vector<Location> stored_places(const semantic::Schema& stored, const engine::BoundSql& query);

/// Where YAML describes each of the schema's columns.
std::vector<Location> documented_places(const Node& node, const semantic::Schema& schema);

/// Where a seed's header names each of the schema's columns.
std::vector<Location> header_places(const SourceFilePtr& seed, const semantic::Schema& schema);

/// Whether a test or a constraint says that the column is never null.
bool is_declared_not_null(const DocumentedColumn& column);

}  // namespace headwater::dbt
