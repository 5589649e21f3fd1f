#pragma once

#include <cstdint>
#include <functional>

#include "engine/dbt/sql_node.h"

namespace headwater::engine {

/// We do not know the day on which a template will run, so an error is only one that it has on every day that
/// we try. `first` is its analysis at `now`. If that read the clock and has errors, the best date's stands.
SqlNodeResult::State without_clock_errors(
    SqlNodeResult::State first, const project::Project& project, std::int64_t now,
    const std::function<SqlNodeResult::State(std::int64_t)>& analyze_at);

}  // namespace headwater::engine
