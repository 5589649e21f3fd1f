#include "lineage/cut.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "lineage/walk.h"

namespace headwater::lineage {
namespace {

/// Collects the nodes and columns to keep, and then makes a graph of them and of the edges between them.
class Cutter {
 public:
  explicit Cutter(const Graph& graph) : graph_(graph), nodes_(graph.size()) {
    for (const Node& node : graph.nodes) columns_.emplace_back(node.columns.size());
  }

  void keep_node(NodeId node) { nodes_[node] = 0; }

  void keep(ColumnId id) {
    keep_node(id.node);
    if (id.is_whole()) {
      columns_[id.node].assign(columns_[id.node].size(), 0);
    } else {
      columns_[id.node][id.index] = 0;
    }
  }

  Graph cut() && {
    number(nodes_);
    for (Numbers& columns : columns_) number(columns);
    Graph result;
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (nodes_[node]) result.nodes.push_back(cut_node(node));
    }
    return result;
  }

 private:
  /// The new index of each thing that is kept.
  using Numbers = std::vector<std::optional<std::uint32_t>>;

  static void number(Numbers& numbers) {
    std::uint32_t next = 0;
    for (std::optional<std::uint32_t>& number : numbers) {
      if (number) number = next++;
    }
  }

  /// Each says whether the thing is kept.
  bool renumber(NodeId& node) const {
    const std::optional<NodeId> kept = nodes_[node];
    node = kept.value_or(0);
    return kept.has_value();
  }
  bool renumber(ColumnId& id) const {
    const std::optional<std::uint32_t> kept = columns_[id.node][id.index];
    id.index = kept.value_or(0);
    return kept && renumber(id.node);
  }
  bool renumber(Edge& edge) const { return renumber(edge.source); }

  template <typename Item>
  std::vector<Item> kept(const std::vector<Item>& items) const {
    std::vector<Item> result;
    for (Item item : items) {
      if (renumber(item)) result.push_back(item);
    }
    return result;
  }

  Node cut_node(NodeId id) const {
    const Node& node = graph_.nodes[id];
    Node result{.relation = node.relation,
                .influences = kept(node.influences),
                .reads = kept(node.reads),
                .parents = kept(node.parents),
                .star_parents = kept(node.star_parents)};
    for (std::size_t index = 0; index < node.columns.size(); ++index) {
      if (!columns_[id][index]) continue;
      result.columns.push_back(node.columns[index]);
      result.columns.back().sources = kept(node.columns[index].sources);
    }
    return result;
  }

  const Graph& graph_;
  Numbers nodes_;
  std::vector<Numbers> columns_;
};

}  // namespace

Graph cut_to_selection(const Graph& graph, const std::function<bool(const Relation&)>& is_selected) {
  Cutter cutter(graph);
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (!is_selected(*node.relation)) continue;
    cutter.keep({id});
    for (const NodeId parent : node.parents) cutter.keep_node(parent);
    for (const ColumnId read : node.reads) cutter.keep(read);
    for (const Edge& edge : node.influences) cutter.keep(edge.source);
    for (const Column& column : node.columns) {
      for (const Edge& edge : column.sources) cutter.keep(edge.source);
    }
  }

  Graph result = std::move(cutter).cut();
  for (Node& node : result.nodes) {
    if (is_selected(*node.relation)) continue;
    node = {.relation = node.relation, .columns = std::move(node.columns), .selected = false};
    for (Column& column : node.columns) column.sources.clear();
  }
  return result;
}

Graph cut_to_trace(const Graph& graph, const Trace& trace) {
  const ColumnId start = trace.start;
  Cutter cutter(graph);
  cutter.keep(start);
  if (trace.upstream) {
    std::vector<ColumnId> path = upstream_of(graph, start, trace.limits);
    path.push_back(start);
    // What decides a relation's rows is one hop further than the relation.
    const std::vector<ColumnId> nearer =
        upstream_of(graph, start, {trace.limits.depth - 1, trace.limits.is_direct});
    std::optional<NodeId> previous;
    for (const ColumnId id : path) {
      cutter.keep(id);
      if (trace.limits.is_direct || id.is_whole() || (id != start && !std::ranges::binary_search(nearer, id)))
        continue;
      if (std::exchange(previous, id.node) == id.node) continue;
      for (const Edge& edge : graph.nodes[id.node].influences) cutter.keep(edge.source);
    }
  }
  if (trace.downstream) {
    for (const ColumnId id : Downstream(graph).reach({&start, 1}, trace.limits)) cutter.keep(id);
  }
  return std::move(cutter).cut();
}

}  // namespace headwater::lineage
