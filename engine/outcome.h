#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "engine/allowance.h"
#include "engine/finding.h"
#include "engine/inspector.h"
#include "engine/options.h"
#include "engine/stopwatch.h"
#include "lineage/relation.h"
#include "project/project.h"

namespace headwater::project {
struct Discovery;
}

namespace headwater::engine {

/// What the analysis of either kind of project is given.
struct Round {
  const FileSource& files;
  project::ProjectPtr project;
  /// Else the project is that of the last round, or a revision of it.
  bool is_newly_loaded = false;
  /// The newest text of the SQL files that were edited since the project was loaded.
  const std::map<std::string, SourceFilePtr, std::less<>>& edited_files;
  /// Of the files that changed since the last round that put nothing off.
  const std::set<std::string, std::less<>>& changed_paths;
  const Options& options;
  Budget& budget;
  Progress& progress;
  Stopwatch& stopwatch;
};

struct RelationResult {
  lineage::RelationPtr relation;
  std::vector<Finding> findings;
  std::vector<lineage::RelationPtr> undeclared_tables;
};

/// What it gives back, in an order that does not depend on threads.
struct Outcome {
  struct Entry {
    std::shared_ptr<const RelationResult> result;
    const project::Node* node = nullptr;  ///< Both of these for selectors, in a dbt project.
    const project::Discovery* discovery = nullptr;
    std::string compiled_sql;  ///< Of a model, with `Options::compile`.
  };

  std::vector<Entry> entries;
  RelationResult loose;        ///< What belongs to no relation.
  std::vector<Name> analyzed;  ///< See `Snapshot::analyzed`.
  std::shared_ptr<const Inspector> inspector;
  std::vector<SourceFilePtr>
      plain_files;  ///< Those of plain SQL, which the loader does not read. After a load.
};

/// Sets the status from the findings and the feeds' gaps.
void settle_status(lineage::Relation& relation, std::span<const Finding> findings);
/// A copy that has these findings too, and the status that follows.
std::shared_ptr<const RelationResult> with_findings(RelationResult result, std::vector<Finding> findings);

}  // namespace headwater::engine
