#pragma once

#include <expected>

#include "engine/id_order.h"
#include "engine/scheduler.h"
#include "engine/snapshot.h"
#include "lint/review.h"

namespace headwater::engine {

/// Sorts, selects, and reports the findings. Fails for a malformed selector.
std::expected<Snapshot, Diagnostic> make_snapshot(const Scheduler& scheduler, const Options& options,
                                                  const lint::Suppressions& suppressions, IdOrder& order,
                                                  bool is_hurried);

}  // namespace headwater::engine
