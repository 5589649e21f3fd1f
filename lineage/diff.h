#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/graph.h"
#include "lineage/walk.h"

namespace headwater::lineage {

enum class ChangeKind : std::uint8_t {
  kAdded,
  kRemoved,
  kRetyped,
  kRedefined,
  kUnknown,  ///< Something changed where the analysis cannot follow.
};

/// As the JSON output spells it.
std::string_view change_name(ChangeKind kind);

struct Change {
  ChangeKind kind = ChangeKind::kUnknown;
  /// In the base's graph for a removal, and else in the head's.
  ColumnId subject;
  bool breaking = false;
  std::string_view type_before;  ///< Of a retyping.
};

/// What differs in meaning between two versions of a project. Both graphs must outlive it.
class Diff {
 public:
  /// Leaves out the changes of relations for which `is_selected` is false.
  Diff(const Graph& base, const Graph& head, const std::function<bool(const Relation&)>& is_selected);

  const Graph& base() const { return base_; }
  const Graph& head() const { return head_; }
  /// By relation; within one, the whole relation comes first.
  const std::vector<Change>& changes() const { return changes_; }
  /// The graph that the change's subject, and what it affects, lie in.
  const Graph& graph_of(const Change& change) const {
    return change.kind == ChangeKind::kRemoved ? base_ : head_;
  }
  /// The columns and whole relations downstream, sorted.
  std::vector<ColumnId> affected_by(const Change& change) const;
  /// The value for dbt's `--select` that rebuilds what changed or is affected, and nothing else.
  std::string rebuild_selector() const;

 private:
  std::optional<NodeId> head_node_of(const Change& change) const;
  /// A partial model may read a removed or retyped column in the part that was not followed.
  void add_doubts();
  /// By the head's nodes.
  std::vector<bool> stale_nodes() const;

  const Graph& base_;
  const Graph& head_;
  Downstream base_downstream_;
  Downstream head_downstream_;
  std::vector<Change> changes_;
};

}  // namespace headwater::lineage
