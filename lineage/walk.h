#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lineage/graph.h"

namespace headwater::lineage {

/// One hop downstream.
struct Reader {
  enum class Kind : std::uint8_t {
    kEdge,      ///< A source of the target, or an influence on it when it is a whole node.
    kConsumer,  ///< A test or an analysis names the column.
    kMaybe,     ///< An exposure or a partial model reads the relation, and we cannot tell which columns.
    kRows,      ///< The target reads a relation whose rows are at stake.
  };

  ColumnId target;
  Kind kind = Kind::kEdge;
  const Edge* edge = nullptr;  ///< For `kEdge`.
};

/// The graph turned round. A column that decides which rows exist reaches the whole relation, and a whole
/// relation reaches all of each one that reads it.
class Downstream {
 public:
  /// The graph must outlive it.
  explicit Downstream(const Graph& graph);

  /// In order of their targets.
  std::vector<Reader> readers_of(ColumnId id) const;
  std::span<const NodeId> children_of(NodeId node) const { return children_[node]; }
  /// All that any number of hops lead to, sorted. It holds a start only if a hop leads to it.
  std::vector<ColumnId> reach(std::span<const ColumnId> starts) const;

 private:
  void for_each_reader(ColumnId id, const auto& visit) const;

  std::vector<std::vector<std::vector<Reader>>> readers_;  ///< By node and column.
  std::vector<std::vector<NodeId>> children_;
  std::vector<std::vector<NodeId>> opaque_children_;
};

/// The columns that give or steer the value of `start`, through any number of hops. Sorted.
std::vector<ColumnId> upstream_of(const Graph& graph, ColumnId start);

struct ColumnIdHash {
  std::size_t operator()(ColumnId id) const { return combine(id.node, id.index); }
};

}  // namespace headwater::lineage
