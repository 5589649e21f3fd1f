#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/name_index.h"
#include "base/spelling.h"
#include "frontends/dbt/project.h"
#include "frontends/dbt/render/discovery.h"

namespace headwater::dbt {

/// A position among the enabled nodes.
using NodeIndex = std::uint32_t;

/// What it takes to find a node. These lie side by side, so that a search does not visit the nodes
/// themselves.
struct Listing {
  Listing(const Node& node, const Discovery& discovery);

  /// Whether the reference may mean the node, its name aside.
  bool fits(const Reference& reference) const;
  bool is_referable() const;
  /// Whether it is disabled along with what it reads.
  bool is_test() const { return kind == NodeKind::kTest || kind == NodeKind::kUnitTest; }

  Name id;
  Name name;
  Name package;
  Name source_name;
  Name version;
  Name table;  ///< In lower case. Empty if it has none.
  Fingerprint id_hash;
  Fingerprint appearance;
  NodeKind kind;
  Enabled enabled;
  bool is_latest;
  bool has_naming_error;
};

/// Which nodes of a project are enabled, and what each is called. It holds while every node keeps its
/// `Discovery::appearance`. Immutable and safe to share between threads.
class NodeDirectory {
 public:
  /// `listings` and `discovery_at` go by the position in the project.
  NodeDirectory(const Project& project, std::vector<Listing> listings,
                const std::function<const Discovery&(NodePosition)>& discovery_at);

  /// By position.
  std::span<const Listing> listings() const { return listings_; }
  /// Those of the enabled nodes: in the project's order, but with the tests last. No two have one id.
  std::span<const NodePosition> positions() const { return positions_; }
  const Listing& operator[](NodeIndex index) const { return listings_[positions_[index]]; }
  /// `duplicate-model`, and the failures of naming macros.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

  std::optional<NodeIndex> find(Name id) const;
  /// The enabled nodes, of any kind, that are called so.
  std::vector<NodeIndex> named(Name name) const;
  /// What a `ref` or `source` means in a node of `package`.
  std::optional<NodeIndex> resolve(const Reference& reference, Name package) const;
  /// The node of another package that the reference could mean just as well as `target`, which it resolves
  /// to.
  std::optional<NodeIndex> rival_of(NodeIndex target, const Reference& reference, Name package) const;
  std::optional<NodePosition> find_disabled(const Reference& reference) const;
  /// Whatever the letter case.
  std::span<const NodeIndex> tables_called(Name identifier) const { return by_table_[identifier.lower()]; }
  /// "did you mean `orders`?", or empty.
  std::string help_for(const Reference& reference) const;

  // These answer the `ReadKind`s of the same names.
  Fingerprint named_nodes(Name name) const;
  Fingerprint tables(Name identifier) const;
  Fingerprint node_names() const { return node_names_; }

 private:
  static constexpr NodeIndex kUnlisted = std::numeric_limits<NodeIndex>::max();

  /// Made when the first reference of its kind does not resolve.
  struct Spellings {
    std::once_flag made;
    SpellingIndex index;
  };

  void add(const Project& project, NodePosition position);
  void report_namesake(const Project& project, NodePosition position, NodePosition other);
  void report_shared_tables(const Project& project,
                            const std::function<const Discovery&(NodePosition)>& discovery_at);
  bool is_runnable(const Node& test, const Discovery& discovery) const;
  std::string help_for_metric(const Reference& reference) const;

  std::vector<Listing> listings_;
  std::vector<NodePosition> positions_;
  std::vector<NodeIndex> indexes_;  ///< By position.
  NameIndex by_id_;                 ///< This and the next give positions.
  NameIndex by_name_;
  NameIndex by_table_;
  std::unordered_map<Name, NodeIndex> by_measure_;
  Name root_;
  bool prefers_own_package_;
  std::vector<Diagnostic> diagnostics_;
  Fingerprint node_names_ = 0;
  mutable Spellings model_spellings_;
  mutable Spellings source_spellings_;
};

}  // namespace headwater::dbt
