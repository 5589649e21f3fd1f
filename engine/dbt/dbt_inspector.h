#pragma once

#include <memory>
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
  std::vector<project::DiscoveryPtr> discoveries;  ///< The newest, which the manifest may not have.
};

std::shared_ptr<const Inspector> dbt_inspector(project::ManifestPtr manifest, SettledNodes nodes,
                                               UserFunctions functions);

}  // namespace headwater::engine
