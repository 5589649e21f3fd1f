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

  /// The most that an edit changed of any node. See `project::Discovery`.
  enum class Change : std::uint8_t { kText, kOutline, kAppearance };

  void adopt_project(const Round& round);
  void discover_all(const Round& round);
  /// For a round that did not load the project again.
  Change discover_edited(const Round& round);
  std::vector<project::DiscoveryPtr> discoveries() const;
  void order_nodes();

  // One for each kind of change. They give the suspects: the nodes whose results may no longer hold, though
  // their parents' schemas stay the same.
  std::vector<project::NodeIndex> enabled_nodes_edited(const Round& round) const;
  std::vector<project::NodeIndex> relink_manifest();
  std::vector<project::NodeIndex> settle_manifest();

  /// Gives the ids of those that had to be analysed again.
  std::vector<Name> analyze_nodes(const Round& round, std::vector<project::NodeIndex> suspects);
  void check_nodes();
  void report_cycles(Outcome& outcome);
  void add_entries(const Round& round, Outcome& outcome);
  void add_compiled_sql(Outcome& outcome);
  std::shared_ptr<const Inspector> make_inspector();
  NodeRecord& record_of(const project::Node& node) {
    return records_[static_cast<std::size_t>(&node - project_->nodes.data())];
  }
  NodeRecord& record_of(const project::ManifestNode& node) { return record_of(*node.node); }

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
