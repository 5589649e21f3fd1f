#include "frontends/dbt/branches/ways.h"

#include <algorithm>
#include <optional>

namespace headwater::dbt {
namespace {

using jinja::Route;

bool reads_absent_table(const Review& review, const engine::BoundSql& sql) {
  return !review.rendered().own_schema &&
         std::ranges::any_of(sql.lookups, [&](const engine::TableLookup& lookup) {
           return lookup.answer.id == review.entry.id();
         });
}

/// A route that follows a known one up to a condition, and then takes an arm that none has taken or tried.
/// `tried` gains that turn.
std::optional<Route> route_to_new_arm(std::span<const Way> ways, std::vector<Route::Turn>& tried) {
  std::ranges::copy(ways.back().route.turns, std::back_inserter(tried));
  for (const Way& way : ways) {
    Route route{.forks = way.route.forks, .otherwise = way.route.otherwise};
    for (const Route::Turn& turn : way.route.turns) {
      if (turn.is_loop) continue;
      const auto is_opposite = [&](const Route::Turn& other) {
        return jinja::is_same_place(other.condition, turn.condition) && other.holds != turn.holds;
      };
      if (std::ranges::any_of(tried, is_opposite)) {
        route.decisions.push_back(turn.decision);
        continue;
      }
      tried.emplace_back(turn).holds = !turn.holds;
      route.decisions.emplace(route.decisions.begin(), turn.decision.first, !turn.decision.second);
      if (ways.size() == 1) route = {.forks = way.route.forks, .otherwise = false};
      return route;
    }
  }
  return std::nullopt;
}

}  // namespace

bool Way::has_loop() const { return std::ranges::any_of(route.turns, &Route::Turn::is_loop); }

Way follow(const Review& review, Route route) {
  Way way{std::move(route)};
  engine::Variant variant = review.detour(&way.route, {});
  std::vector<lint::Finding> faults = template_faults(variant);
  if (!variant.stop) {
    variant.diagnostics.clear();
    variant.options.compares_values = true;
    way.bound = review.bind(variant);
    const bool parses = std::ranges::none_of(way.bound.findings, [](const lint::Finding& finding) {
      return finding.diagnostic.rule == rules::kSyntaxError;
    });
    // What does not parse may be a mix of arms that never run together.
    if (parses) {
      way.end = reads_absent_table(review, way.sql()) ? Way::End::kImpossible : Way::End::kBound;
    } else {
      way.bound.findings.clear();
    }
  } else if (static_cast<const Rendered&>(*variant.rendering).has_raised) {
    way.end = Way::End::kImpossible;
  }
  std::ranges::move(faults, std::back_inserter(way.bound.findings));
  return way;
}

Ways follow_all(const Review& review) {
  Ways ways;
  std::vector<Route::Turn> tried;
  std::optional<Route> next = Route{.forks = review.rendered().forks};
  while (next && ways.all.size() < kMaxWays) {
    ways.all.push_back(follow(review, std::move(*next)));
    next = route_to_new_arm(ways.all, tried);
  }
  ways.take_every_arm = !next;
  return ways;
}

}  // namespace headwater::dbt
