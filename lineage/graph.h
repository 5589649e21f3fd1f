#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/relation.h"
#include "semantic/bound_statement.h"

namespace headwater::lineage {

using semantic::Via;

/// As the JSON output spells it.
std::string_view via_name(Via via);
/// Whether the value itself flows along the edge, as opposed to steering another.
constexpr bool carries_value(Via via) { return via <= Via::kAggregation; }

using NodeId = std::uint32_t;

/// A column of a node, or the node as a whole.
struct ColumnId {
  static constexpr std::uint32_t kWhole = std::numeric_limits<std::uint32_t>::max();

  NodeId node = 0;
  std::uint32_t index = kWhole;

  bool is_whole() const { return index == kWhole; }
  friend auto operator<=>(ColumnId, ColumnId) = default;
};

/// One hop upstream.
struct Edge {
  ColumnId source;
  Name field;
  Via via = Via::kIdentity;
  bool certain = true;
};

struct Column {
  Name name;
  semantic::Type type;
  bool assumed = false;  ///< The relation's schema does not list it, but something reads it.
  std::vector<Edge> sources;
  Fingerprint meaning = 0;
  const Location* place = nullptr;  ///< Both point into the node's relation, and may be null.
  const ColumnNote* note = nullptr;

  /// Empty when unknown.
  std::string_view type_name() const { return type.is_fully_known() ? type.spelling() : ""; }
  bool is_nullable() const { return !type.never_null() && (note == nullptr || !note->not_null); }
  std::string_view description() const { return note == nullptr ? std::string_view() : note->description; }
};

struct Node {
  RelationPtr relation;
  std::vector<Column> columns;  ///< Those of the schema, then the assumed ones. A consumer has none.
  std::vector<Edge> influences;
  /// Every column that it names or outputs, also in a part of its query that has no effect. Sorted.
  std::vector<ColumnId> reads;
  std::vector<NodeId> parents;       ///< Sorted, and without the node itself.
  std::vector<NodeId> star_parents;  ///< Those whose unlisted columns it passes on.
  Fingerprint rows_meaning = 0;
  bool selected = true;  ///< False at the rim of a selection, where a node has no edges of its own.

  bool is_open() const { return relation->schema && relation->schema->open; }
  /// Whether it may read columns of its parents that `reads` does not list.
  bool is_opaque() const;
  /// Its proven keys, spelled as `columns` are and in their order.
  std::vector<std::vector<Name>> keys() const;
  /// Empty where it has none.
  std::string_view file() const;
  /// Prefers the exact spelling to one in other letter case.
  std::optional<std::uint32_t> find_column(Name name) const;
};

/// The columns of all relations, joined up. Every edge leads to a column that is listed.
struct Graph {
  std::vector<Node> nodes;  ///< Sorted by id.

  const Relation& relation(NodeId node) const { return *nodes[node].relation; }
  const Column& column(ColumnId id) const { return nodes[id.node].columns[id.index]; }
  /// Empty for a whole node.
  Name column_name(ColumnId id) const { return id.is_whole() ? Name() : column(id).name; }
  NodeId size() const { return static_cast<NodeId>(nodes.size()); }
  std::optional<NodeId> find(Name id) const;
};

/// Which columns an open relation is taken to have.
enum class Assume : std::uint8_t {
  kRead,         ///< Those that are read from it, directly or through `select *`.
  kReadOrPassed  ///< Also those that its `select *` passes on from an assumed column upstream.
};

Graph build_graph(std::span<const RelationPtr> relations, Assume assume = Assume::kRead);

}  // namespace headwater::lineage
