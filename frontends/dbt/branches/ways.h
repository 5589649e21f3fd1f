#pragma once

#include <cstddef>
#include <vector>

#include "frontends/dbt/branches/review.h"

namespace headwater::dbt {

/// How many routes are followed through one node's forks, in each state of its table.
inline constexpr std::size_t kMaxWays = 8;

/// One route through the forks of a template, and what it gives.
struct Way {
  enum class End : std::uint8_t {
    kBound,
    kImpossible,  ///< It raises an error on purpose, or reads its own table before there is one.
    kUnread,      ///< It does not render, or does not parse.
  };

  jinja::Route route;
  End end = End::kUnread;
  engine::BoundVariant bound;

  const engine::BoundSql& sql() const { return bound.statements.front(); }
  bool has_loop() const;
};

struct Ways {
  std::vector<Way> all;
  bool take_every_arm = false;
};

/// Renders and binds the node along the route.
Way follow(const Review& review, jinja::Route route);

/// The ways on which every condition is true and false, and then one for each arm that those leave out. Each
/// loop has one round.
Ways follow_all(const Review& review);

}  // namespace headwater::dbt
