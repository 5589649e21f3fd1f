#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/hash.h"
#include "engine/bound_sql.h"
#include "engine/outcome.h"
#include "engine/task_graph.h"
#include "engine/user_functions.h"
#include "project/plain/plan.h"

namespace headwater::engine {

/// Analyses files of plain SQL, one task a statement. It keeps the last round's results, and takes over each
/// one whose file and tables are the same.
class PlainAnalysis {
 public:
  Outcome run(const Round& round, std::span<const std::string> paths);

  // These two tell of the last round, for a dbt project whose sources the files declare.

  /// Null unless one relation has a compatible name.
  lineage::RelationPtr find_relation(std::span<const Name> parts) const;
  const UserFunctions& functions() const { return functions_; }

 private:
  class StepEnvironment;
  using BoundSqlPtr = std::shared_ptr<const BoundSql>;

  /// What is kept of one file.
  struct FileRecord {
    project::PlainFilePtr parsed;
    jinja::SourceMap map;
    std::vector<BoundSqlPtr> statements;  ///< Null where not bound yet.
  };

  std::vector<project::PlainFilePtr> parse_files(const Round& round, std::span<const std::string> paths,
                                                 std::vector<Finding>& findings);
  void declare_functions();
  /// Also reports cycles, in the findings of the step that starts each.
  TaskGraph order_steps(std::vector<std::vector<Finding>>& step_findings) const;
  /// Tells whether it had to bind the statement again.
  bool update_step(project::StepIndex index, const TaskGraph* graph);
  FileRecord& record_of(const project::Step& step) { return records_.at(step.file->source->path()); }
  BoundSqlPtr& result_of(const project::Step& step) { return record_of(step).statements[step.position]; }
  semantic::SchemaPtr schema_after(std::span<const project::StepIndex> versions);
  RelationResult collect(const project::PlainRelation& planned,
                         std::span<const std::vector<Finding>> step_findings);

  project::ProjectPtr project_;
  const semantic::Dialect* dialect_ = nullptr;
  StringMap<FileRecord> records_;
  std::shared_ptr<const project::Plan> plan_;
  UserFunctions functions_;
  std::vector<lineage::RelationPtr> relations_;  ///< By the plan's order.
};

}  // namespace headwater::engine
