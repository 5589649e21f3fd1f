#include "project/render/optional_edges.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace headwater::project {
namespace {

using Neighbours = std::vector<std::vector<std::uint32_t>>;

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

/// Gives the label `start` to the nodes that it reaches and that have none, and lists each once all that it
/// reaches is listed.
void label_reachable(const Neighbours& graph, std::uint32_t start, std::vector<std::uint32_t>& labels,
                     std::vector<std::uint32_t>& finished) {
  if (labels[start] != kNone) return;
  labels[start] = start;
  std::vector<std::pair<std::uint32_t, std::size_t>> stack = {{start, 0}};
  while (!stack.empty()) {
    auto& [node, visited] = stack.back();
    if (visited == graph[node].size()) {
      finished.push_back(node);
      stack.pop_back();
    } else if (const std::uint32_t next = graph[node][visited++]; labels[next] == kNone) {
      labels[next] = start;
      stack.emplace_back(next, 0);
    }
  }
}

}  // namespace

/// An edge lies on a cycle if its ends are in one strongly connected component. Kosaraju's method finds
/// those.
void drop_optional_edges_in_cycles(std::vector<Edge>& edges, std::size_t node_count) {
  if (std::ranges::none_of(edges, &Edge::is_optional)) return;
  Neighbours parents(node_count);
  Neighbours children(node_count);
  for (const Edge& edge : edges) {
    parents[edge.child].push_back(edge.parent);
    children[edge.parent].push_back(edge.child);
  }
  std::vector<std::uint32_t> labels(node_count, kNone);
  std::vector<std::uint32_t> order;
  for (const Edge& edge : edges) label_reachable(parents, edge.child, labels, order);

  labels.assign(node_count, kNone);
  std::vector<std::uint32_t> unused;
  for (auto node = order.rbegin(); node != order.rend(); ++node)
    label_reachable(children, *node, labels, unused);
  std::erase_if(
      edges, [&](const Edge& edge) { return edge.is_optional && labels[edge.child] == labels[edge.parent]; });
}

}  // namespace headwater::project
