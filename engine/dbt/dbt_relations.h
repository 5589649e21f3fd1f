#pragma once

#include <vector>

#include "lineage/relation.h"
#include "project/render/manifest.h"

namespace headwater::engine {

/// All that YAML and the manifest tell of a node: everything but its columns, lineage and status.
/// `discovery` is the node's newest.
lineage::Relation describe_node(const project::Manifest& manifest, const project::ManifestNode& node,
                                const project::Discovery& discovery);

/// The ids of the nodes that it depends on.
std::vector<Name> dependency_ids(const project::Manifest& manifest, const project::ManifestNode& node);

/// Where YAML describes each of the schema's columns.
std::vector<lineage::ColumnPlace> documented_places(const project::Node& node,
                                                    const semantic::Schema& schema);

/// Where a seed's header names each of the schema's columns.
std::vector<lineage::ColumnPlace> header_places(const SourceFilePtr& seed, const semantic::Schema& schema);

/// One relation for each of the node's generic tests.
std::vector<lineage::RelationPtr> generic_test_relations(const project::Node& node);

/// Whether a test or a constraint says that the column is never null.
bool is_declared_not_null(const project::DocumentedColumn& column);

}  // namespace headwater::engine
