#pragma once

#include "semantic/catalog/catalog.h"
#include "semantic/types/match.h"

namespace headwater::semantic {

struct Choice {
  const Signature* signature = nullptr;  ///< Null if none fits.
  bool is_ambiguous = false;
};

/// The overload with the lowest sum of costs.
Choice choose_cheapest(const Function& function, Match& match);

/// PostgreSQL's way: the most exact matches, then the most preferred types, then the category that the
/// overloads suggest for each literal that has no type yet.
Choice choose_by_category(const Function& function, Match& match);

}  // namespace headwater::semantic
