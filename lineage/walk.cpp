#include "lineage/walk.h"

#include <algorithm>
#include <unordered_set>

namespace headwater::lineage {
namespace {

/// `for_each_next` calls its second argument with each neighbour of its first.
std::vector<ColumnId> reachable(std::span<const ColumnId> starts, const auto& for_each_next) {
  std::unordered_set<ColumnId, ColumnIdHash> seen;
  std::vector<ColumnId> pending(starts.begin(), starts.end());
  while (!pending.empty()) {
    const ColumnId id = pending.back();
    pending.pop_back();
    for_each_next(id, [&](ColumnId next) {
      if (seen.insert(next).second) pending.push_back(next);
    });
  }
  std::vector<ColumnId> reached(seen.begin(), seen.end());
  std::ranges::sort(reached);
  return reached;
}

}  // namespace

Downstream::Downstream(const Graph& graph) : children_(graph.size()), opaque_children_(graph.size()) {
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

void Downstream::for_each_reader(ColumnId id, const auto& visit) const {
  if (id.is_whole()) {
    for (const NodeId child : children_[id.node])
      visit(Reader{.target = {child}, .kind = Reader::Kind::kRows});
    return;
  }
  for (const Reader& reader : readers_[id.node][id.index]) visit(reader);
  for (const NodeId child : opaque_children_[id.node]) {
    visit(Reader{.target = {child}, .kind = Reader::Kind::kMaybe});
  }
}

std::vector<Reader> Downstream::readers_of(ColumnId id) const {
  std::vector<Reader> readers;
  for_each_reader(id, [&](const Reader& reader) { readers.push_back(reader); });
  std::ranges::stable_sort(readers, {}, &Reader::target);
  return readers;
}

std::vector<ColumnId> Downstream::reach(std::span<const ColumnId> starts) const {
  return reachable(starts, [&](ColumnId id, const auto& visit) {
    for_each_reader(id, [&](const Reader& reader) { visit(reader.target); });
  });
}

std::vector<ColumnId> upstream_of(const Graph& graph, ColumnId start) {
  return reachable({&start, 1}, [&](ColumnId id, const auto& visit) {
    for (const Edge& edge : graph.column(id).sources) visit(edge.source);
  });
}

}  // namespace headwater::lineage
