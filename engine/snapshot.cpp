#include "engine/snapshot.h"

#include <algorithm>

namespace headwater::engine {

const lineage::Relation* Snapshot::find_relation(Name id) const {
  const auto found = std::ranges::lower_bound(
      relations, id, std::less<>(), [](const lineage::RelationPtr& relation) { return relation->id; });
  return found != relations.end() && (*found)->id == id ? found->get() : nullptr;
}

}  // namespace headwater::engine
