#pragma once

#include <vector>

#include "frontends/dbt/consumers/consumer.h"
#include "lineage/relation.h"

namespace headwater::dbt {

/// What a node's `relationships` tests and foreign keys declare or, for a semantic model, its entities.
std::vector<lineage::EntityLink> entity_links(const Linked& self);

}  // namespace headwater::dbt
