#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace headwater::project {

struct Edge {
  std::uint32_t child = 0;
  std::uint32_t parent = 0;
  /// A guess of ours, which must not be the cause of a cycle.
  bool is_optional = false;
};

/// Removes the optional edges that lie on a cycle, and keeps the order of the rest.
void drop_optional_edges_in_cycles(std::vector<Edge>& edges, std::size_t node_count);

}  // namespace headwater::project
