#pragma once

#include <expected>

#include "engine/outcome.h"
#include "engine/snapshot.h"

namespace headwater::engine {

/// Sorts, selects, and places the findings' pointers into other relations. Fails for a malformed selector.
std::expected<Snapshot, Diagnostic> make_snapshot(const Round& round, Outcome outcome);

}  // namespace headwater::engine
