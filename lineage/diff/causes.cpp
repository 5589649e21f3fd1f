// Which change leads to which error, and to which other change.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/format.h"
#include "base/words.h"
#include "lineage/diff/compare.h"

namespace headwater::lineage {
namespace {

/// The positions of the changes, by the id of what they change.
using ChangesById = std::unordered_map<Name, std::vector<std::size_t>>;

ChangesById index_changes(std::span<const Change> changes) {
  ChangesById by_id;
  for (std::size_t index = 0; index < changes.size(); ++index) by_id[changes[index].id].push_back(index);
  return by_id;
}

/// What the relation reads in either version.
std::vector<Name> parents_of(Versions versions, Name id) {
  std::vector<Name> parents;
  for (const Graph* const graph : {&versions.head.graph, &versions.base.graph}) {
    const std::optional<NodeId> node = graph->find(id);
    for (const NodeId parent : node ? std::span(graph->nodes[*node].parents) : std::span<const NodeId>()) {
      if (!std::ranges::contains(parents, graph->relation(parent).id))
        parents.push_back(graph->relation(parent).id);
    }
  }
  return parents;
}

class Blamer {
 public:
  Blamer(Versions versions, std::vector<Change>& changes)
      : versions_(versions), changes_(changes), by_id_(index_changes(changes)) {
    for (const Node& node : versions.head.graph.nodes) {
      if (node.relation->status != Status::kFailed) continue;
      const std::optional<NodeId> old = versions.base.graph.find(node.relation->id);
      const bool is_news = !old || versions.base.graph.relation(*old).status != Status::kFailed;
      if (is_news) newly_failed_.push_back(node.relation->id);
      if (is_news || !node.relation->is_declared) failed_in_[node.file()].push_back(node.relation->id);
    }
  }

  void blame(const Diagnostic& error) {
    const std::string& path = error.location.file->path();
    const auto own = failed_in_.find(path);
    // An error in YAML or in a macro lies in no file of the model that it fails.
    const std::vector<Name>& victims = own == failed_in_.end() ? newly_failed_ : own->second;
    why_ = formatted("`{}` has a new error", path);
    if (blame_any(victims, [&](const Change& change) { return is_named_by(error, change); })) return;
    const bool is_own_fault = std::ranges::any_of(victims, [&](Name victim) {
      return blame_one_of(victim, [](const Change& change) { return !change.is_of_column(); });
    });
    if (is_own_fault || (own != failed_in_.end() && blame_any(victims, may_break_readers))) return;

    const bool is_of_model = own != failed_in_.end() && victims.size() == 1;
    const Name id = is_of_model ? victims.front() : Name("file." + path);
    if (blame_one_of(id, [](const Change& change) { return change.kind == ChangeKind::kUnknown; })) return;
    by_id_[id].push_back(changes_.size());
    changes_.push_back(
        {.id = id,
         .subject = versions_.head.graph.find(id).transform([](NodeId node) { return ColumnId{node}; }),
         .breaks = why_});
  }

 private:
  static bool may_break_readers(const Change& change) {
    return change.kind != ChangeKind::kRedefined || !change.is_of_column();
  }

  bool is_named_by(const Diagnostic& error, const Change& change) const {
    if (!change.subject || change.kind == ChangeKind::kUnknown) return false;
    const Name name = change.is_of_column() ? versions_.column_of(change)
                                            : versions_.of(change).graph.relation(change.subject->node).name;
    if (!change.is_of_column() && change.kind != ChangeKind::kRemoved) return false;
    return !find_word(error.message, name.text()).empty() ||
           (change.kind == ChangeKind::kRetyped && !find_word(error.location.text(), name.text()).empty());
  }

  /// Marks the first change of that id that passes the test, and tells whether there is one.
  bool blame_one_of(Name id, const auto& test) {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) return false;
    const auto first =
        std::ranges::find_if(found->second, [&](std::size_t index) { return test(changes_[index]); });
    if (first != found->second.end() && changes_[*first].breaks.empty()) changes_[*first].breaks = why_;
    return first != found->second.end();
  }

  /// Looks at what each victim reads, and then at the victim itself.
  bool blame_any(std::span<const Name> victims, const auto& test) {
    return std::ranges::any_of(victims, [&](Name victim) {
      return std::ranges::any_of(parents_of(versions_, victim),
                                 [&](Name parent) { return blame_one_of(parent, test); }) ||
             blame_one_of(victim, test);
    });
  }

  Versions versions_;
  std::vector<Change>& changes_;
  ChangesById by_id_;
  std::vector<Name> newly_failed_;
  std::unordered_map<std::string_view, std::vector<Name>> failed_in_;  ///< By the path of their file.
  std::string why_;                                                    ///< Of the current error.
};

class CauseFinder {
 public:
  CauseFinder(Versions versions, std::span<const Change> changes)
      : versions_(versions), changes_(changes), by_id_(index_changes(changes)) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
      if (changes[index].is_of_column())
        by_column_.emplace(key_of(changes[index].kind, *changes[index].subject), index);
    }
  }

  /// The change, one hop upstream, that this one merely passes on.
  std::optional<std::size_t> nearest_cause(const Change& change) const {
    if (change.is_of_column()) return cause_of_column(change);
    const bool is_doubt = change.kind == ChangeKind::kUnknown && change.follows_input;
    const bool is_order = change.differences.size() == 1 && is_about_order(change);
    if (!is_doubt && !is_order) return std::nullopt;
    for (const Name parent : parents_of(versions_, change.id)) {
      const auto found = by_id_.find(parent);
      for (const std::size_t index : found == by_id_.end() ? std::span<const std::size_t>() : found->second) {
        const Change& other = changes_[index];
        if (is_order ? is_about_order(other)
                     : other.kind == ChangeKind::kRemoved || other.kind == ChangeKind::kRetyped)
          return index;
      }
    }
    return std::nullopt;
  }

 private:
  static Fingerprint key_of(ChangeKind kind, ColumnId column) {
    return combine(ColumnIdHash()(column), std::to_underlying(kind));
  }

  static bool is_about_order(const Change& change) {
    return std::ranges::contains(change.differences, Difference::kColumnOrder, &Difference::what);
  }

  std::optional<std::size_t> cause_of_column(const Change& change) const {
    // The change of the whole comes first.
    if (change.kind == ChangeKind::kRedefined && change.follows_input) return by_id_.at(change.id).front();
    if (change.kind == ChangeKind::kRedefined || change.changes_values) return std::nullopt;
    for (const Edge& edge : versions_.of(change).graph.column(*change.subject).sources) {
      if (change.kind != ChangeKind::kRetyped && edge.via != Via::kIdentity) continue;
      const auto found = by_column_.find(key_of(change.kind, edge.source));
      if (found != by_column_.end() && edge.source.node != change.subject->node) return found->second;
    }
    return std::nullopt;
  }

  Versions versions_;
  std::span<const Change> changes_;
  ChangesById by_id_;
  std::unordered_map<Fingerprint, std::size_t> by_column_;
};

}  // namespace

void blame_errors(Versions versions, std::span<const Diagnostic> new_errors, std::vector<Change>& changes) {
  if (new_errors.empty()) return;
  Blamer blamer(versions, changes);
  for (const Diagnostic& error : new_errors) blamer.blame(error);
}

void find_causes(Versions versions, std::span<Change> changes) {
  const CauseFinder finder(versions, changes);
  // Each change is joined to the root of its cause, unless that is the change itself, as in a cycle of
  // models.
  const auto root_of = [&](std::size_t index) {
    std::size_t root = index;
    while (changes[root].cause) root = *changes[root].cause;
    if (root != index) changes[index].cause = root;
    return root;
  };
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const std::optional<std::size_t> nearest = finder.nearest_cause(changes[index]);
    if (nearest && root_of(*nearest) != index) changes[index].cause = root_of(*nearest);
  }
  for (std::size_t index = 0; index < changes.size(); ++index) {
    Change& root = changes[root_of(index)];
    if (root.breaks.empty() && changes[index].is_breaking()) {
      const Name name = versions.of(changes[index]).graph.relation(changes[index].subject->node).name;
      root.breaks = formatted("in `{}`, {}", name.text(), changes[index].breaks);
    }
  }
}

}  // namespace headwater::lineage
