#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/dbt/sql_node.h"

namespace headwater::engine {

/// A node's result, with the findings of the rules that compare it with its YAML and with other nodes. Those
/// point into YAML, whose positions no fingerprint covers, so this is only good under one manifest.
struct CheckedNode {
  std::shared_ptr<const RelationResult> unchecked;
  std::shared_ptr<const RelationResult> result;
  std::vector<std::pair<project::NodeIndex, semantic::SchemaPtr>> schemas_read;

  bool has_findings() const { return result != unchecked; }
  bool holds(const RelationResult* newest, std::span<const semantic::SchemaPtr> schemas) const;
};

/// `sql` is null for a node that has none, and else `result` itself. Every node's schema must be settled.
CheckedNode check_node(const DbtRound& round, project::NodeIndex index, const project::Discovery& discovery,
                       const std::shared_ptr<const RelationResult>& result, const SqlNodeResult* sql);

}  // namespace headwater::engine
