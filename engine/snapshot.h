#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"
#include "lineage/relation.h"
#include "lineage/setup.h"
#include "lint/finding.h"

namespace headwater::project {
struct Project;
}

namespace headwater::engine {

class Inspector;

struct CompiledModel {
  Name id;
  Name name;
  std::string sql;
};

/// The one safe answer to a finding. It never touches text that a macro produced.
struct Fix {
  Rule rule;
  Location finding;
  std::vector<lint::Edit> edits;  ///< In the finding's file.
};

struct Timing {
  std::string_view phase;
  double seconds = 0;
};

/// All that one analysis found. It never changes, and stays valid after the engine has moved on.
struct Snapshot {
  std::shared_ptr<const project::Project> project;
  std::string_view dialect;
  /// Else some relations still have their results from before the edit, which may mention relations that are
  /// gone. See `Allowance`.
  bool is_finished = true;

  /// Every enabled node and every table that one of them reads, sorted by id.
  std::vector<lineage::RelationPtr> relations;
  /// For each of `relations`, whether the selectors picked it.
  std::vector<bool> selected;
  /// One for each selector that picked nothing.
  std::vector<std::string> selection_warnings;

  /// Those of the selected nodes and of the project as a whole, sorted. They include the errors of other
  /// nodes that keep the selection from being trusted.
  std::vector<Diagnostic> diagnostics;
  /// How many more errors the nodes have that are not selected.
  std::size_t unselected_errors = 0;
  /// For some of those. They may repeat or overlap.
  std::vector<Fix> fixes;
  /// The selected models and snapshots, sorted by id. Only with `Options::compile`.
  std::vector<CompiledModel> compiled;
  /// Only with `Options::setups`.
  lineage::Setups setups;
  /// Only with `Options::inspect`.
  std::shared_ptr<const Inspector> inspector;

  /// The ids of the relations whose SQL this analysis bound, as opposed to taking over the last result.
  /// Sorted.
  std::vector<Name> analyzed;
  std::vector<Timing> timings;

  /// Null if there is none.
  const lineage::Relation* find_relation(Name id) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

}  // namespace headwater::engine
