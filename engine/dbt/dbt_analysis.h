#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/dbt/checked_node.h"
#include "engine/dbt/sql_node.h"
#include "engine/outcome.h"
#include "engine/plain/plain_analysis.h"
#include "project/render/manifest.h"

namespace headwater::engine {

/// Analyses a dbt project in two passes, as dbt does: discovery for all nodes, then each enabled node as soon
/// as its parents are done. It keeps the last round's results, and takes over each one whose reads still
/// hold.
class DbtAnalysis {
 public:
  Outcome run(const Round& round);

 private:
  /// What is kept of one node of the project.
  struct NodeRecord {
    Fingerprint node_fingerprint = 0;
    Location sql;
    project::DiscoveryPtr discovery;
    std::shared_ptr<const SqlNodeResult> sql_result;  ///< Null unless the node has SQL and is enabled.
    std::shared_ptr<const RelationResult> result;     ///< Null unless it is enabled.
    CheckedNode checked;
  };

  void adopt_project(const Round& round);
  /// Tells whether any node's outline changed.
  bool discover_nodes(const Round& round, bool reloaded);
  void settle_manifest();
  /// Gives the ids of those that had to be analysed again.
  std::vector<Name> analyze_nodes(const Round& round, bool has_new_manifest);
  void check_nodes(bool has_new_manifest);
  RelationResult describe_table(const project::ManifestNode& node);
  /// The table of the schema files that lies at `path`, or null.
  lineage::RelationPtr find_declaration(const project::TablePath& path) const;
  void report_cycles(Outcome& outcome);
  void add_entries(const Round& round, Outcome& outcome);
  void add_compiled_sql(Outcome& outcome);
  std::shared_ptr<const Inspector> make_inspector();
  NodeRecord& record_of(const project::ManifestNode& node) {
    return records_[static_cast<std::size_t>(node.node - project_->nodes.data())];
  }

  project::ProjectPtr project_;
  project::LibraryPtr library_;
  std::vector<NodeRecord> records_;  ///< By the project's nodes.
  PlainAnalysis schema_files_;
  std::vector<SourceFilePtr> schema_file_texts_;
  std::vector<Finding> schema_file_findings_;

  project::ManifestPtr manifest_;
  UserFunctions functions_;
  TaskGraph graph_{0};
  std::vector<std::vector<TaskIndex>> cycles_;
  std::vector<semantic::SchemaPtr> schemas_;  ///< By the manifest's nodes.
};

}  // namespace headwater::engine
