#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "base/name.h"
#include "base/spelling.h"
#include "project/node.h"
#include "project/render/discovery.h"
#include "project/render/library.h"
#include "project/render/optional_edges.h"

namespace headwater::project {

class GraphValues;

/// A position in `Manifest::nodes`.
using NodeIndex = std::uint32_t;

/// An enabled node.
struct ManifestNode {
  const Node* node = nullptr;
  NodePosition position = 0;
  DiscoveryPtr discovery;
  /// dbt's edges, without repeats. They may form cycles, but not through an uncertain dependency.
  std::span<const NodeIndex> depends_on;
  /// Of a source: the seed, model or snapshot that builds its table, unless that would close a cycle. It
  /// orders the analysis, but is no edge of dbt's.
  std::optional<NodeIndex> built_by;

  Name id() const { return node->id; }
};

/// The enabled nodes of a dbt project, with their references resolved. Immutable and safe to share between
/// threads.
class Manifest {
 public:
  /// `discoveries` has one entry for each of the project's nodes, in their order. No template is run.
  Manifest(LibraryPtr library, std::span<const DiscoveryPtr> discoveries);
  /// The same, but quicker, for the project of `earlier` or a revision of it. Each node has kept its
  /// `appearance`, and each test its outline; so each keeps its index. The diagnostics are taken over.
  Manifest(const Manifest& earlier, LibraryPtr library, std::span<const DiscoveryPtr> discoveries);
  Manifest(const Manifest&) = delete;
  Manifest& operator=(const Manifest&) = delete;
  ~Manifest();

  const Library& library() const { return *library_; }
  /// In the project's order, but with the tests last. No two have one id.
  std::span<const ManifestNode> nodes() const { return nodes_; }
  NodeIndex index_of(const ManifestNode& node) const { return static_cast<NodeIndex>(&node - nodes_.data()); }
  /// `duplicate-model`, and the failures of naming macros.
  const std::vector<Diagnostic>& diagnostics() const { return directory_->diagnostics; }

  // Each of these gives null when there is no such node.

  const ManifestNode* find(Name id) const;
  const ManifestNode* find(const Node& node) const;
  /// What a `ref` or `source` means in a node of `package`.
  const ManifestNode* resolve(const Reference& reference, Name package) const;
  /// The node whose table a name in plain SQL ends, whatever the letter case; also null if there are several.
  /// A node that builds the table comes before the sources that describe it. It need not be a parent.
  const ManifestNode* find_table(std::span<const Name> parts) const;

  /// An `unknown-ref` for each dependency that does not resolve and has no excuse, or is private. `discovery`
  /// is the node's own, or a newer one with the same outline. `render` calls this, so it is for the nodes
  /// that are not rendered.
  std::vector<Diagnostic> unknown_references(const ManifestNode& node, const Discovery& discovery) const;

  // The rest serves rendering.

  /// The nodes, of any kind, that are called `name`.
  std::span<const NodeIndex> named(Name name) const;
  /// The nodes that have a table called `identifier`, whatever the letter case.
  std::span<const NodeIndex> tables_called(Name identifier) const;
  /// Of what templates can see of those nodes. Thousands of sources may share a name, so it is kept.
  Fingerprint named_fingerprint(Name name) const { return find_in(directory_->by_name, name).fingerprint; }
  Fingerprint tables_fingerprint(Name identifier) const {
    return find_in(directory_->by_table, identifier.lower()).fingerprint;
  }
  /// See `ReadKind::kNodeNames`.
  Fingerprint names_fingerprint() const { return names_fingerprint_; }
  const Node* find_disabled(const Reference& reference) const;
  Diagnostic unknown_reference(const Reference& reference) const;
  const GraphValues& graph() const { return *graph_; }

 private:
  struct Namesakes {
    std::vector<NodeIndex> nodes;
    Fingerprint fingerprint = 0;
  };
  using Index = std::unordered_map<Name, Namesakes>;

  /// All that follows from the nodes' appearances. Manifests share it once it is complete.
  struct Directory {
    std::unordered_map<Name, NodeIndex> by_id;
    Index by_name;
    Index by_table;
    std::unordered_multimap<Name, NodePosition> disabled;
    std::vector<Diagnostic> diagnostics;
    Fingerprint names = 0;
    // These are made when the first reference does not resolve.
    std::once_flag spellings_indexed;
    SpellingIndex model_spellings;
    SpellingIndex source_spellings;
  };

  static const Namesakes& find_in(const Index& index, Name key);
  void add(NodePosition position, const DiscoveryPtr& discovery);
  bool reads_disabled(const Node& test, const Discovery& discovery) const;
  void index_spellings() const;
  void add_edges(const ManifestNode& entry);
  /// The last step of both constructors.
  void link();

  LibraryPtr library_;
  std::vector<ManifestNode> nodes_;
  std::shared_ptr<Directory> directory_;
  std::vector<Edge> edges_;         ///< By child, with the optional ones that close a cycle.
  std::vector<NodeIndex> parents_;  ///< Each `depends_on` is a part of it.
  Fingerprint names_fingerprint_ = 0;
  std::unique_ptr<const GraphValues> graph_;
};

using ManifestPtr = std::shared_ptr<const Manifest>;

}  // namespace headwater::project
