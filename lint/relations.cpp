#include "lint/relations.h"

#include <algorithm>

#include "semantic/schema.h"

namespace headwater::lint {

const lineage::Relation* Relations::find(Name id) const {
  const auto found = std::ranges::lower_bound(
      all, id, std::less<>(), [](const lineage::RelationPtr& relation) { return relation->id; });
  return found != all.end() && (*found)->id == id ? found->get() : nullptr;
}

Location place_of(const lineage::Relation& relation, Name column) {
  const std::vector<semantic::Column>& columns = relation.schema->columns;
  for (std::size_t position = 0; position < std::min(columns.size(), relation.places.size()); ++position) {
    if (columns[position].name.lower() == column && relation.places[position].file)
      return relation.places[position];
  }
  return {relation.location.file, {relation.location.span.begin, relation.location.span.begin}};
}

}  // namespace headwater::lint
