#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "base/name.h"
#include "engine/task_graph.h"
#include "frontends/dbt/render/discovery.h"
#include "frontends/dbt/render/library.h"
#include "frontends/dbt/render/node_directory.h"
#include "project/node.h"

namespace headwater::dbt {

class GraphValues;

/// An enabled node.
struct ManifestNode {
  const Node* node = nullptr;
  NodePosition position = 0;
  const Discovery* discovery = nullptr;
  /// dbt's edges, without repeats. They may form cycles, but not through an uncertain dependency.
  std::span<const NodeIndex> depends_on;
  /// Of a source: the seed, model or snapshot that builds its table, unless that would close a cycle. It
  /// orders the analysis, but is no edge of dbt's.
  std::optional<NodeIndex> built_by;
  Fingerprint edges = 0;  ///< Of the ids in those two.
  bool has_unresolved_reference = false;

  Name id() const { return node->id; }
};

/// The enabled nodes of a dbt project, with their references resolved. Immutable and safe to share between
/// threads.
class Manifest {
 public:
  /// `discoveries` has one entry for each of the project's nodes, in their order. No template is run. What
  /// `earlier` has worked out is used again where it still holds; it may be null.
  Manifest(LibraryPtr library, engine::Outlines discoveries, const Manifest* earlier);
  Manifest(const Manifest&) = delete;
  Manifest& operator=(const Manifest&) = delete;
  ~Manifest();

  const Library& library() const { return *library_; }
  /// By their `NodeIndex`.
  std::span<const ManifestNode> nodes() const { return nodes_; }
  NodeIndex index_of(const ManifestNode& node) const { return static_cast<NodeIndex>(&node - nodes_.data()); }
  const NodeDirectory& directory() const { return *directory_; }

  // Each of these gives null when there is no such node.

  const ManifestNode* find(Name id) const;
  const ManifestNode* find(const Node& node) const;
  /// What a `ref` or `source` means in a node of `package`.
  const ManifestNode* resolve(const Reference& reference, Name package) const;
  /// The node whose table a name in plain SQL ends, whatever the letter case; also null if there are several.
  /// A node that builds the table comes before the sources that describe it. It need not be a parent.
  const ManifestNode* find_table(std::span<const Name> parts, engine::Reader& reader) const;

  /// An `unknown-ref` for each dependency that does not resolve and has no excuse, or is private.
  std::vector<Diagnostic> unknown_references(const ManifestNode& node, engine::Reader& reader) const;

  // The rest serves rendering.

  // These two answer `ReadKind::kNodeNames` and `ReadKind::kEdges`.
  Fingerprint names_fingerprint() const { return names_fingerprint_; }
  Fingerprint edges_fingerprint() const { return edges_fingerprint_; }
  Diagnostic unknown_reference(const Reference& reference) const;
  const GraphValues& graph() const { return *graph_; }

 private:
  const Discovery& discovery_at(NodePosition position) const {
    return static_cast<const Discovery&>(*(*discoveries_)[position]);
  }
  /// Whether each node looks to the others as it does in `earlier`, so that each keeps its index too.
  bool has_same_names(const Manifest& earlier) const;
  std::vector<Listing> list_nodes(const Manifest* earlier) const;
  /// By node, whether a reference that led there in `earlier` may now lead elsewhere. Nothing if the nodes do
  /// not even have the same indexes.
  std::optional<std::vector<bool>> displaced_since(const Manifest* earlier) const;
  void find_edges(const Manifest* earlier);
  void add_edges(NodeIndex child);
  void link();

  LibraryPtr library_;
  engine::Outlines discoveries_;
  std::vector<ManifestNode> nodes_;
  std::shared_ptr<const NodeDirectory> directory_;
  std::vector<engine::Edge> edges_;  ///< By child, with the optional ones that close a cycle.
  std::vector<NodeIndex> parents_;   ///< Each `depends_on` is a part of it.
  Fingerprint names_fingerprint_ = 0;
  Fingerprint edges_fingerprint_ = 0;
  std::unique_ptr<const GraphValues> graph_;
};

}  // namespace headwater::dbt
