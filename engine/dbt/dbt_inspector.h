#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/inspector.h"
#include "engine/user_functions.h"
#include "lineage/relation.h"
#include "project/render/manifest.h"

namespace headwater::engine {

/// What a finished round knows, by the manifest's nodes.
struct SettledNodes {
  std::vector<semantic::SchemaPtr> schemas;
  std::vector<lineage::RelationPtr> relations;
  /// Only where the manifest has an older one.
  std::unordered_map<project::NodeIndex, project::DiscoveryPtr> newer_discoveries;
};

std::shared_ptr<const Inspector> dbt_inspector(project::ManifestPtr manifest, SettledNodes nodes,
                                               UserFunctions functions);

}  // namespace headwater::engine
