#include "lineage/ephemerals.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace headwater::lineage {
namespace {

/// The one edge that stands for `near`, which leads to a column, and for `far`, which leads on from there.
Edge joined(const Edge& near, Edge far) {
  far.via = carries_value(near.via) ? std::max(near.via, far.via) : near.via;
  far.certain = far.certain && near.certain;
  return far;
}

void drop_repeated_edges(std::vector<Edge>& edges) {
  const auto key = [](const Edge& edge) { return std::tuple(edge.source, edge.field.text(), edge.via); };
  std::ranges::stable_sort(edges, {}, key);
  edges.erase(std::ranges::unique(edges, {}, key).begin(), edges.end());
}

class Folder {
 public:
  explicit Folder(Graph& graph) : graph_(graph), is_begun_(graph.size()) {}

  void fold(NodeId id) {
    Node& node = graph_.nodes[id];
    if (is_begun_[id] ||
        std::ranges::none_of(node.parents, [&](NodeId parent) { return is_ephemeral(parent); }))
      return;
    is_begun_[id] = true;
    for (const NodeId parent : node.parents) {
      if (is_ephemeral(parent)) fold(parent);
    }
    for (Column& column : node.columns) column.sources = led_on(column.sources);
    node.influences = led_on(node.influences);

    std::vector<NodeId> parents;
    for (const NodeId parent : node.parents) {
      if (!is_ephemeral(parent)) {
        parents.push_back(parent);
        continue;
      }
      std::ranges::copy(graph_.nodes[parent].parents, std::back_inserter(parents));
      std::ranges::copy(graph_.nodes[parent].influences, std::back_inserter(node.influences));
    }
    drop_repeated_edges(node.influences);
    std::ranges::sort(parents);
    parents.erase(std::ranges::unique(parents).begin(), parents.end());
    node.parents = std::move(parents);
  }

 private:
  bool is_ephemeral(NodeId node) const { return !graph_.relation(node).is_stored; }

  std::vector<Edge> led_on(const std::vector<Edge>& edges) const {
    std::vector<Edge> result;
    for (const Edge& edge : edges) {
      if (!is_ephemeral(edge.source.node)) {
        result.push_back(edge);
        continue;
      }
      for (const Edge& far : graph_.column(edge.source).sources) result.push_back(joined(edge, far));
    }
    drop_repeated_edges(result);
    return result;
  }

  Graph& graph_;
  std::vector<bool> is_begun_;  ///< It ends the walk round a cycle.
};

}  // namespace

Graph with_ephemerals_folded(Graph graph) {
  Folder folder(graph);
  for (NodeId node = 0; node < graph.size(); ++node) folder.fold(node);
  return graph;
}

}  // namespace headwater::lineage
