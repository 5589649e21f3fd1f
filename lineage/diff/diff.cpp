#include "lineage/diff/diff.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "base/text.h"
#include "lineage/derivation.h"
#include "lineage/diff/compare.h"
#include "lineage/naming.h"

namespace headwater::lineage {
namespace {

bool is_buildable(const Relation& relation) {
  return is_model(relation.kind) || relation.kind == RelationKind::kSeed;
}

std::string_view refresh_reason(const Setup::Refresh& refresh, const Change& change) {
  if (!change.is_of_column())
    return change.shapes_table && !refresh.other_values.empty() ? "the table keeps the old key or layout"
                                                                : "";
  if (change.kind == ChangeKind::kAdded) return refresh.added_column;
  if (change.kind == ChangeKind::kRemoved) return refresh.removed_column;
  return change.kind == ChangeKind::kRetyped ? refresh.retyped_column : "";
}

}  // namespace

std::string_view change_name(ChangeKind kind) {
  static constexpr std::array<std::string_view, 5> kNames = {"added", "removed", "retyped", "redefined",
                                                             "unknown"};
  return kNames.at(static_cast<std::size_t>(kind));
}

const Setup& Version::setup_of(Name id) const {
  static const Setup none;
  const auto found = setups.find(id);
  return found == setups.end() ? none : found->second;
}

Diff::Diff(Versions versions, std::span<const Diagnostic> new_errors,
           const std::function<bool(const Relation&)>& is_selected)
    : versions_(versions), changes_(compare_versions(versions)) {
  std::erase_if(changes_, [&](const Change& change) {
    return change.subject && !is_selected(versions.of(change).graph.relation(change.subject->node));
  });
  blame_errors(versions, new_errors, changes_);
  std::ranges::stable_sort(changes_, {}, [&](const Change& change) {
    return std::tuple(change.id.text(), change.is_of_column());
  });
  find_causes(versions, changes_);
}

std::vector<ColumnId> Diff::affected_by(const Change& change) const {
  if (!change.subject || !change.reaches_readers) return {};
  const ColumnId subject = *change.subject;
  const Version& version = versions_.of(change);
  std::vector<ColumnId> affected = version.downstream.reach({&subject, 1});
  std::erase(affected, subject);
  if (change.kind != ChangeKind::kRemoved || subject.is_whole()) return affected;

  // A model that names the column, to no effect on its result, still fails without it.
  for (const NodeId child : version.downstream.children_of(subject.node)) {
    const auto place = std::ranges::lower_bound(affected, child, {}, &ColumnId::node);
    if (std::ranges::binary_search(version.graph.nodes[child].reads, subject) &&
        (place == affected.end() || place->node != child))
      affected.insert(place, {child});
  }
  return affected;
}

std::pair<std::string, std::string> Diff::expressions_of(const Change& change) const {
  for (const auto& [what, before, after, where] : change.differences) {
    if (what.starts_with("expression") && before && after) return {*before, *after};
  }
  const Name name = versions_.column_of(change);
  const auto last_step_in = [&](const Graph& graph) {
    const Node& node = graph.nodes[graph.find(change.id).value()];
    const std::vector<Step> steps = steps_of(node, node.find_column(name).value());
    return steps.empty() ? name.str() : steps.front().sql;
  };
  return {last_step_in(versions_.base.graph), last_step_in(versions_.head.graph)};
}

std::vector<NodeId> Diff::stale_nodes() const {
  const Graph& head = versions_.head.graph;
  std::vector<NodeId> stale;
  const auto add = [&](Name id) {
    if (const std::optional<NodeId> node = head.find(id)) stale.push_back(*node);
  };
  std::vector<ColumnId> in_head;
  std::vector<ColumnId> in_base;
  for (const Change& change : changes_) {
    add(change.id);
    if (change.subject && change.reaches_readers)
      (change.kind == ChangeKind::kRemoved ? in_base : in_head).push_back(*change.subject);
  }
  for (const ColumnId id : versions_.head.downstream.reach(in_head)) stale.push_back(id.node);
  for (const ColumnId id : versions_.base.downstream.reach(in_base))
    add(versions_.base.graph.relation(id.node).id);
  std::ranges::sort(stale);
  stale.erase(std::ranges::unique(stale).begin(), stale.end());
  return stale;
}

std::vector<Refresh> Diff::refreshes() const {
  const Version& head = versions_.head;
  std::map<NodeId, std::string_view> reasons;
  // A model that has only now become incremental goes on from the table that it finds.
  const auto add = [&](NodeId node, std::string_view reason) {
    const std::optional<NodeId> old = versions_.base.graph.find(head.graph.relation(node).id);
    const auto is_view = [](const Aspect& aspect) {
      return aspect.name == Aspect::kMaterialized && aspect.text == "view";
    };
    if (reason.empty() || !old || !versions_.base.graph.relation(*old).is_stored) return;
    if (std::ranges::none_of(versions_.base.setup_of(head.graph.relation(node).id).aspects, is_view))
      reasons.try_emplace(node, reason);
  };
  std::vector<ColumnId> outdated;
  for (const Change& change : changes_) {
    if (const std::optional<NodeId> node = head.graph.find(change.id))
      add(*node, refresh_reason(head.setup_of(change.id).refresh, change));
    if (change.changes_values) outdated.push_back(*change.subject);
  }
  std::ranges::copy(head.downstream.reach(outdated), std::back_inserter(outdated));
  for (const ColumnId id : outdated)
    add(id.node, head.setup_of(head.graph.relation(id.node).id).refresh.other_values);

  std::vector<Refresh> all;
  all.reserve(reasons.size());
  for (const auto& [node, reason] : reasons) all.push_back({node, reason});
  return all;
}

std::string Diff::rebuild_selector() const {
  const Graph& head = versions_.head.graph;
  std::vector<bool> is_stale(head.size());
  for (const NodeId node : stale_nodes()) is_stale[node] = true;

  // `name+` would take too much wherever something fresh lies downstream.
  std::vector<bool> leads_to_fresh(head.size());
  std::vector<NodeId> pending;
  for (NodeId node = 0; node < head.size(); ++node) {
    if (is_buildable(head.relation(node)) && !is_stale[node]) pending.push_back(node);
  }
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (leads_to_fresh[node]) continue;
    leads_to_fresh[node] = true;
    pending.insert(pending.end(), head.nodes[node].parents.begin(), head.nodes[node].parents.end());
  }

  // Only dbt's own edges carry a `+`: it knows nothing of a table that is named in plain text.
  std::vector<bool> is_covered(head.size());
  std::vector<bool> covers(head.size());
  for (NodeId node = 0; node < head.size(); ++node) {
    if (!is_buildable(head.relation(node))) continue;
    for (const Name id : head.relation(node).depends_on) {
      const std::optional<NodeId> parent = head.find(id);
      if (!parent || *parent == node || !is_buildable(head.relation(*parent)) || leads_to_fresh[*parent])
        continue;
      is_covered[node] = covers[*parent] = true;
    }
  }

  const std::vector<std::string> names = short_names(head);
  std::vector<std::string> criteria;
  for (NodeId node = 0; node < head.size(); ++node) {
    if (is_buildable(head.relation(node)) && is_stale[node] && !is_covered[node]) {
      criteria.push_back(names[node] + (covers[node] ? "+" : ""));
    }
  }
  return join(criteria, " ");
}

}  // namespace headwater::lineage
