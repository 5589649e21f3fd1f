#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "lineage/diff/change.h"

namespace headwater::lineage {

/// A table that is kept from run to run, and that has to be made anew.
struct Refresh {
  NodeId node = 0;  ///< In the head's graph.
  std::string_view reason;
};

/// What differs in meaning between two versions of a project, which must outlive it.
class Diff {
 public:
  /// `new_errors` are those of the head that the base lacks. It leaves out the changes of relations for which
  /// `is_selected` is false.
  Diff(Versions versions, std::span<const Diagnostic> new_errors,
       const std::function<bool(const Relation&)>& is_selected);

  Versions versions() const { return versions_; }
  /// By id; within one relation, the whole comes first.
  const std::vector<Change>& changes() const { return changes_; }
  /// The columns and whole relations downstream, sorted. They lie in the same version as the change.
  std::vector<ColumnId> affected_by(const Change& change) const;
  /// Of a column that both versions have, the SQL of its last step that differs, or else of its last step.
  std::pair<std::string, std::string> expressions_of(const Change& change) const;
  /// The head's relations that have changed or are affected, in order.
  std::vector<NodeId> stale_nodes() const;
  /// The value for dbt's `--select` that rebuilds those, and nothing else.
  std::string rebuild_selector() const;
  std::vector<Refresh> refreshes() const;

 private:
  Versions versions_;
  std::vector<Change> changes_;
};

}  // namespace headwater::lineage
