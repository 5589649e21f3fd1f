#pragma once

#include <span>
#include <vector>

#include "lineage/diff/change.h"

// Says what differs between two versions of one relation, once the fingerprints have shown that something
// does.
namespace headwater::lineage {

/// The steps of a column that read otherwise, the last of them first. None if all read the same.
std::vector<Difference> compare_steps(const Node& before, std::uint32_t old_column, const Node& after,
                                      std::uint32_t column);
/// What a new column is computed by. None if it is only passed on.
std::vector<Difference> describe_steps(const Node& node, std::uint32_t column);
/// The joins, filters and so on that only one of the two has.
std::vector<Difference> compare_clauses(const Node& before, const Node& after, bool has_same_parents);
/// The relations that only one of the two reads, as one difference.
std::vector<Difference> compare_parents(const Graph& base, const Node& before, const Graph& head,
                                        const Node& after);
std::optional<Difference> compare_grain(const Node& before, const Node& after);

/// An aspect that differs, with the version of it that has the graver effect.
struct AspectChange {
  Difference difference;
  const Aspect* aspect = nullptr;
};

std::vector<AspectChange> compare_aspects(std::span<const Aspect> before, std::span<const Aspect> after);

}  // namespace headwater::lineage
