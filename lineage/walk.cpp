#include "lineage/walk.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace headwater::lineage {
namespace {

/// `for_each_next` calls its second argument with each neighbour of its first.
std::vector<ColumnId> reachable(std::span<const ColumnId> starts, std::size_t depth,
                                const auto& for_each_next) {
  std::unordered_set<ColumnId, ColumnIdHash> seen;
  std::vector<ColumnId> pending(starts.begin(), starts.end());
  for (; depth > 0 && !pending.empty(); --depth) {
    for (const ColumnId id : std::exchange(pending, {})) {
      for_each_next(id, [&](ColumnId next) {
        if (seen.insert(next).second) pending.push_back(next);
      });
    }
  }
  std::vector<ColumnId> reached(seen.begin(), seen.end());
  std::ranges::sort(reached);
  return reached;
}

}  // namespace

Downstream::Downstream(const Graph& graph)
    : graph_(&graph), children_(graph.size()), opaque_children_(graph.size()) {
  for (const Node& node : graph.nodes) readers_.emplace_back(node.columns.size());
  const auto add = [&](ColumnId source, Reader reader) {
    readers_[source.node][source.index].push_back(reader);
  };

  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph.nodes[id];
    for (std::uint32_t index = 0; index < node.columns.size(); ++index) {
      for (const Edge& edge : node.columns[index].sources)
        add(edge.source, {.target = {id, index}, .edge = &edge});
    }
    for (const Edge& edge : node.influences) add(edge.source, {.target = {id}, .edge = &edge});
    if (is_consumer(node.relation->kind)) {
      for (const ColumnId read : node.reads) add(read, {.target = {id}, .kind = Reader::Kind::kConsumer});
    }
    for (const NodeId parent : node.parents) {
      children_[parent].push_back(id);
      if (node.is_opaque()) opaque_children_[parent].push_back(id);
    }
  }
}

void Downstream::for_each_reader(ColumnId id, const Reach& limits, const auto& visit) const {
  const auto offer = [&](const Reader& reader) {
    const RelationKind kind = graph_->relation(reader.target.node).kind;
    if (!limits.has_tests && kind == RelationKind::kTest) return;
    const bool is_indirect =
        limits.is_direct && !is_consumer(kind) &&
        (reader.kind == Reader::Kind::kRows ? !gives_values(*graph_, id.node, reader.target.node)
                                            : reader.edge != nullptr && !carries_value(reader.edge->via));
    if (!is_indirect) visit(reader);
  };
  if (id.is_whole()) {
    for (const NodeId child : children_[id.node])
      offer(Reader{.target = {child}, .kind = Reader::Kind::kRows});
    return;
  }
  for (const Reader& reader : readers_[id.node][id.index]) offer(reader);
  for (const NodeId child : opaque_children_[id.node]) {
    offer(Reader{.target = {child}, .kind = Reader::Kind::kMaybe});
  }
}

std::vector<Reader> Downstream::readers_of(ColumnId id, const Reach& limits) const {
  std::vector<Reader> readers;
  for_each_reader(id, limits, [&](const Reader& reader) { readers.push_back(reader); });
  std::ranges::stable_sort(readers, {}, &Reader::target);
  return readers;
}

std::vector<ColumnId> Downstream::reach(std::span<const ColumnId> starts, const Reach& limits) const {
  return reachable(starts, limits.depth, [&](ColumnId id, const auto& visit) {
    for_each_reader(id, limits, [&](const Reader& reader) { visit(reader.target); });
  });
}

std::vector<ColumnId> upstream_of(const Graph& graph, ColumnId start, const Reach& limits) {
  return reachable({&start, 1}, limits.depth, [&](ColumnId id, const auto& visit) {
    if (id.is_whole()) {
      for (const NodeId parent : graph.nodes[id.node].parents) {
        if (!limits.is_direct || gives_values(graph, parent, id.node)) visit(ColumnId{parent});
      }
      return;
    }
    for (const Edge& edge : graph.column(id).sources) {
      if (!limits.is_direct || carries_value(edge.via)) visit(edge.source);
    }
  });
}

bool gives_values(const Graph& graph, NodeId parent, NodeId child) {
  const Node& node = graph.nodes[child];
  const auto is_from_parent = [&](const Edge& edge) {
    return edge.source.node == parent && carries_value(edge.via);
  };
  return node.is_opaque() || std::ranges::binary_search(node.star_parents, parent) ||
         std::ranges::any_of(node.columns, [&](const Column& column) {
           return std::ranges::any_of(column.sources, is_from_parent);
         });
}

}  // namespace headwater::lineage
