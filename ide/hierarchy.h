#pragma once

#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

/// A relation one step upstream or downstream, and where the reader of the two mentions the other.
struct Neighbour {
  const lineage::Relation* relation;
  std::vector<Location> mentions;
};

/// The one that the cursor names or, failing that, the one that its file makes. Null if neither.
const lineage::Relation* relation_at(Analysis& analysis, const Cursor& cursor);

// Only those that lie in a file.

std::vector<Neighbour> upstream_relations(Analysis& analysis, const lineage::Relation& relation);
std::vector<Neighbour> downstream_relations(Analysis& analysis, const lineage::Relation& relation);

}  // namespace headwater::ide
