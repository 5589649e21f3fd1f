#pragma once

#include "engine/outcome.h"
#include "engine/snapshot.h"
#include "lint/review.h"

namespace headwater::engine {

/// Fills in the diagnostics and fixes of a snapshot whose relations are `outcome`'s entries, in order. It
/// applies levels and suppressions, and places the findings' pointers into other relations. If it
/// `is_hurried`, it may put off a slow rule, and then clears the snapshot's `is_finished`.
void report_findings(Snapshot& snapshot, const Outcome& outcome, const project::Selection& selection,
                     const lint::Suppressions& suppressions, bool is_hurried);

}  // namespace headwater::engine
