#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/name.h"
#include "semantic/bound_statement.h"

namespace headwater::semantic::binder {

/// A node of the `FlowGraph`: some value, described by the columns that it comes from.
enum class FlowId : std::uint32_t { kNone };

/// What an edge does to the fields of a struct or a JSON value, so that reading one field leads to that
/// field.
enum class Step : std::uint8_t {
  kOpaque,  ///< The result has nothing of the input's structure.
  kKeep,    ///< It is the input, an element of it, or a collection of it.
  kSelect,  ///< It is the input's field.
  kBuild,   ///< The input is its field.
};

/// How a value feeds the one that is made from it.
struct Link {
  Via via = Via::kTransformation;
  Step step = Step::kOpaque;
  bool certain = true;
  Name field;  ///< For `kSelect` and `kBuild`.
};

inline constexpr Link kUnchanged{.via = Via::kIdentity, .step = Step::kKeep};
inline constexpr Link kPerhapsUnchanged{.via = Via::kIdentity, .step = Step::kKeep, .certain = false};
inline constexpr Link kReshaped{.step = Step::kKeep};
inline constexpr Link kSteers{.via = Via::kConditional};

inline Link field_link(Name field) { return {.via = Via::kIdentity, .step = Step::kSelect, .field = field}; }

struct Edge {
  FlowId from = FlowId::kNone;
  Link link;
};

/// The lineage of one statement. Each value is one node however often it is read, and passing it on unchanged
/// adds none, so the graph is no larger than the text.
class FlowGraph {
 public:
  struct Node {
    Name relation;  ///< Set for a table's column, which has no edges.
    Name column;    ///< Empty for the whole row of an open table, whose fields are its columns.
    bool assumed = false;
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
  };

  FlowId column(Name relation, Name column, bool assumed);
  /// The value that is made from these. `kNone` if they read no column.
  FlowId join(std::span<const Edge> edges);
  FlowId follow(FlowId from, Link link);

  /// A value that is read before it is known, as a recursive CTE's column is.
  FlowId placeholder();
  void fill(FlowId placeholder, FlowId value);

  std::size_t size() const { return nodes_.size(); }
  const Node& node(FlowId id) const { return nodes_[static_cast<std::size_t>(id)]; }
  std::span<const Edge> edges(FlowId id) const {
    return std::span(edges_).subspan(node(id).first_edge, node(id).edge_count);
  }

 private:
  FlowId add(const Node& node);

  std::vector<Node> nodes_{1};
  std::vector<Edge> edges_;
};

/// For each root, the table columns that it comes from.
std::vector<std::vector<ColumnSource>> fold_flows(const FlowGraph& graph, std::span<const FlowId> roots);

/// The columns that any of `roots` comes from, for each of `relations`.
std::vector<RelationRead> list_reads(const FlowGraph& graph, std::span<const FlowId> roots,
                                     std::vector<Name> relations);

}  // namespace headwater::semantic::binder
