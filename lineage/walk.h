#pragma once

#include <cstdint>
#include <limits>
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

/// Which hops a walk takes.
struct Reach {
  std::size_t depth = std::numeric_limits<std::size_t>::max();  ///< The most hops.
  bool is_direct = false;  ///< Only those along which the value itself flows.
  bool has_tests = true;
};

/// The graph turned round. A column that decides which rows exist reaches the whole relation, and a whole
/// relation reaches all of each one that reads it.
class Downstream {
 public:
  /// The graph must outlive it.
  explicit Downstream(const Graph& graph);

  /// In order of their targets.
  std::vector<Reader> readers_of(ColumnId id, const Reach& limits = {}) const;
  std::span<const NodeId> children_of(NodeId node) const { return children_[node]; }
  /// All that any number of hops lead to, sorted. It holds a start only if a hop leads to it.
  std::vector<ColumnId> reach(std::span<const ColumnId> starts, const Reach& limits = {}) const;

 private:
  void for_each_reader(ColumnId id, const Reach& limits, const auto& visit) const;

  const Graph* graph_;
  std::vector<std::vector<std::vector<Reader>>> readers_;  ///< By node and column.
  std::vector<std::vector<NodeId>> children_;
  std::vector<std::vector<NodeId>> opaque_children_;
};

/// The columns that give or steer the value of `start`, or the relations that a whole one is built from.
/// Sorted.
std::vector<ColumnId> upstream_of(const Graph& graph, ColumnId start, const Reach& limits = {});

/// Whether a value flows from the parent into a column of the child.
bool gives_values(const Graph& graph, NodeId parent, NodeId child);

struct ColumnIdHash {
  std::size_t operator()(ColumnId id) const { return combine(id.node, id.index); }
};

}  // namespace headwater::lineage
