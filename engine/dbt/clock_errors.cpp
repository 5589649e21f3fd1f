#include "engine/dbt/clock_errors.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "project/render/clock.h"

namespace headwater::engine {
namespace {

using State = SqlNodeResult::State;

bool is_error(const Finding& finding) { return finding.diagnostic.is_error(); }

/// Less is better.
auto rank_of(const State& state) {
  return std::pair(state.rendered.stopped.has_value(), std::ranges::count_if(state.sql.findings, is_error));
}

bool has_too(const State& state, const Diagnostic& error) {
  return std::ranges::any_of(state.sql.findings, [&](const Finding& own) {
    return own.diagnostic.rule == error.rule && own.diagnostic.location.span == error.location.span;
  });
}

}  // namespace

State without_clock_errors(State first, const project::Project& project, std::int64_t now,
                           const std::function<State(std::int64_t)>& analyze_at) {
  if (!has_error(first.sql.findings) || !project::reads_clock(first.rendered.reads)) return first;
  std::vector<State> attempts;
  attempts.push_back(std::move(first));
  for (const std::int64_t other : project::clock_readings(project.environment)) {
    if (other != now && has_error(attempts.back().sql.findings)) attempts.push_back(analyze_at(other));
  }
  State& best = *std::ranges::min_element(attempts, {}, rank_of);
  std::erase_if(best.sql.findings, [&](const Finding& finding) {
    // One that stopped where the best went on says nothing about the SQL.
    return is_error(finding) && std::ranges::any_of(attempts, [&](const State& other) {
             return &other != &best && rank_of(other).first == rank_of(best).first &&
                    !has_too(other, finding.diagnostic);
           });
  });
  if (best.rendered.stopped == UnknownReason::kEarlierError && !has_error(best.sql.findings)) {
    best.sql = unbound_sql(UnknownReason::kUnsetVariable, best.rendered.stopped_at,
                           "the template takes none of the dates that were tried; set SOURCE_DATE_EPOCH");
  }
  best.tried_other_dates = true;
  return std::move(best);
}

}  // namespace headwater::engine
