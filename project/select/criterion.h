#pragma once

#include <cstddef>
#include <expected>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/select/select.h"

namespace headwater::project {

/// One term of a selector, such as `2+tag:nightly+`.
struct Criterion {
  static constexpr std::size_t kAnyDepth = std::numeric_limits<std::size_t>::max();

  std::string method;  ///< With its argument, as in `config.materialized`.
  std::string value;
  std::size_t parent_depth = 0;
  std::size_t child_depth = 0;
  bool childrens_parents = false;  ///< The `@` operator.
};

std::expected<Criterion, std::string> parse_criterion(std::string_view text);

/// The nodes that the method and value name, before any graph operator.
std::expected<std::vector<bool>, std::string> match_criterion(const Criterion& criterion,
                                                              std::span<const SelectableNode> nodes);

/// Whether it asks for all nodes of a kind, of which a project may well have none.
bool names_a_kind(const Criterion& criterion);

}  // namespace headwater::project
