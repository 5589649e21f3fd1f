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
    bool is_put_off = false;  ///< The results are outdated, and wait for a later round.
  };

  /// The most that an edit changed. See `project::Discovery` for a node's outline and appearance.
  enum class Change : std::uint8_t { kText, kOutline, kMacros, kAppearance };

  Change adopt_project(const Round& round);
  Change adopt_revision(const Round& round);
  /// Discovers those of the nodes again whose records no longer hold.
  Change discover(const Round& round, std::span<const project::NodePosition> positions);
  std::vector<project::DiscoveryPtr> discoveries() const;
  void order_nodes();
  /// Describes the nodes with a fixed schema that have no result. Tells, by node, which those were.
  std::vector<char> describe_fixed_tables();

  /// Brings the manifest up to date. Gives the suspects: the nodes whose results may no longer hold, though
  /// the schemas of their parents' SQL stay the same. So do the three that it chooses from.
  std::vector<project::NodeIndex> update_manifest(const Round& round, Change change);
  std::vector<project::NodeIndex> enabled_nodes_edited(const Round& round) const;
  std::vector<project::NodeIndex> relink_manifest();
  std::vector<project::NodeIndex> settle_manifest();

  /// Gives the ids of those that had to be analysed again.
  std::vector<Name> analyze_nodes(const Round& round, std::vector<project::NodeIndex> suspects);
  /// False if the node's result holds, or is put off.
  bool is_due(const DbtRound& shared, project::NodeIndex index, Budget& budget);
  void check_nodes();
  void report_cycles(Outcome& outcome);
  void add_entries(const Round& round, Outcome& outcome);
  void add_compiled_sql(Outcome& outcome);
  std::shared_ptr<const Inspector> make_inspector();
  NodeRecord& record_of(const project::ManifestNode& node) { return records_[node.position]; }

  project::ProjectPtr project_;
  project::LibraryPtr library_;
  std::vector<NodeRecord> records_;  ///< By the project's nodes.
  /// What the next round has to assume, to come across all that was put off.
  Change backlog_ = Change::kText;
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
