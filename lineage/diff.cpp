#include "lineage/diff.h"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "base/text.h"
#include "lineage/column_index.h"
#include "lineage/naming.h"

namespace headwater::lineage {
namespace {

/// One version of the project.
struct Side {
  const Graph& graph;
  const Downstream& downstream;
};

bool reads(const Node& reader, ColumnId column) { return std::ranges::binary_search(reader.reads, column); }

bool has_sql(const Relation& relation) { return is_model(relation.kind) || !relation.feeds.empty(); }

std::string_view text_of(const Relation& relation) {
  return relation.location.file ? trim(relation.location.file->text()) : "";
}

/// Compares the two versions of one relation.
class Comparison {
 public:
  Comparison(Side base, NodeId base_id, Side head, NodeId head_id)
      : base_(base),
        head_(head),
        base_id_(base_id),
        head_id_(head_id),
        before_(base.graph.nodes[base_id]),
        after_(head.graph.nodes[head_id]) {}

  void add_changes(std::vector<Change>& changes) const {
    if (const std::optional<ChangeKind> kind = change_of_whole()) changes.push_back({*kind, {head_id_}});

    ColumnIndex old_columns(before_);
    std::vector<bool> is_kept(before_.columns.size());
    for (std::uint32_t index = 0; index < after_.columns.size(); ++index) {
      // That something still reads it does not keep a column in a closed relation.
      if (after_.columns[index].assumed && !after_.is_open()) continue;
      const Name name = after_.columns[index].name;
      const bool is_in_place = index < is_kept.size() && before_.columns[index].name == name;
      const std::optional<std::uint32_t> old_index = is_in_place ? index : old_columns.find(name);
      if (old_index) is_kept[*old_index] = true;
      const std::optional<Change> change =
          old_index ? change_of_kept(*old_index, index) : change_of_new(index);
      if (change) changes.push_back(*change);
    }
    // A column that an open relation no longer lists may still be there. The change of the whole covers that.
    for (std::uint32_t index = 0; index < is_kept.size() && !after_.is_open(); ++index) {
      if (!is_kept[index] && (before_.is_open() || !before_.columns[index].assumed))
        changes.push_back({ChangeKind::kRemoved, {base_id_, index}, is_still_needed(index)});
    }
  }

 private:
  bool is_followed() const {
    return before_.relation->status == Status::kComplete && after_.relation->status == Status::kComplete;
  }

  std::optional<ChangeKind> change_of_whole() const {
    const Relation& before = *before_.relation;
    const Relation& after = *after_.relation;
    if (!is_followed() && before.text_fingerprint != after.text_fingerprint) return ChangeKind::kUnknown;
    const auto placement = [](const Relation& relation) {
      return std::tuple(relation.kind, to_lower(relation.qualified_name), relation.config_fingerprint);
    };
    const bool is_redefined = placement(before) != placement(after) ||
                              (is_followed() && before_.rows_meaning != after_.rows_meaning) ||
                              (after.kind == RelationKind::kSeed && text_of(before) != text_of(after));
    if (is_redefined) return ChangeKind::kRedefined;
    if (is_followed() && has_sql(after) && after_.is_open() && lost_a_listed_column())
      return ChangeKind::kUnknown;
    return std::nullopt;
  }

  /// Only those that it computed itself count: the others follow what is declared upstream.
  bool lost_a_listed_column() const {
    if (before_.relation->text_fingerprint == after_.relation->text_fingerprint) return false;
    ColumnIndex new_columns(after_);
    return std::ranges::any_of(before_.columns, [&](const Column& column) {
      const std::optional<std::uint32_t> index = new_columns.find(column.name);
      return !column.assumed && (!index || after_.columns[*index].assumed);
    });
  }

  std::optional<Change> change_of_new(std::uint32_t index) const {
    const bool is_only_declared_now = before_.is_open() && !has_sql(*after_.relation);
    if (after_.columns[index].assumed || is_only_declared_now) return std::nullopt;
    return Change{ChangeKind::kAdded, {head_id_, index}};
  }

  std::optional<Change> change_of_kept(std::uint32_t old_index, std::uint32_t index) const {
    const Column& before = before_.columns[old_index];
    const Column& after = after_.columns[index];
    const ColumnId subject{head_id_, index};
    if (!before.type_name().empty() && !after.type_name().empty() &&
        !equals_ignoring_case(before.type_name(), after.type_name())) {
      return Change{ChangeKind::kRetyped, subject, is_needed_in_head(subject), before.type_name()};
    }
    if (!is_followed() || after.assumed) return std::nullopt;
    const bool is_same = before.assumed ? have_same_sources(before, after) : before.meaning == after.meaning;
    return is_same ? std::nullopt : std::optional(Change{ChangeKind::kRedefined, subject});
  }

  bool have_same_sources(const Column& before, const Column& after) const {
    const auto key_in = [](const Graph& graph) {
      return [&graph](const Edge& edge) {
        return std::tuple(graph.relation(edge.source.node).id, graph.column(edge.source).name.lower(),
                          edge.via);
      };
    };
    return std::ranges::equal(before.sources, after.sources, {}, key_in(base_.graph), key_in(head_.graph));
  }

  /// Whether a contract names the column, or a test or an exposure relies on it.
  bool is_promised(Name column) const {
    const Relation& relation = *after_.relation;
    const auto is_column = [&](Name name) { return name.lower() == column.lower(); };
    if (relation.has_contract && std::ranges::any_of(relation.notes, is_column, &ColumnNote::column))
      return true;
    return std::ranges::any_of(head_.downstream.children_of(head_id_), [&](NodeId child) {
      const Relation& consumer = head_.graph.relation(child);
      return consumer.kind == RelationKind::kExposure ||
             std::ranges::any_of(consumer.tested_columns, [&](const ColumnName& tested) {
               return tested.relation == relation.id && is_column(tested.column);
             });
    });
  }

  bool is_needed_in_head(ColumnId column) const {
    return is_promised(head_.graph.column(column).name) ||
           std::ranges::any_of(head_.downstream.children_of(head_id_),
                               [&](NodeId child) { return reads(head_.graph.nodes[child], column); });
  }

  /// A read of a column that is gone leaves no edge, so this asks what became of the base's readers. One that
  /// was deleted, or edited and has no error, was adapted along with the removal.
  bool is_still_needed(std::uint32_t old_index) const {
    const ColumnId column{base_id_, old_index};
    const auto was_not_adapted = [&](NodeId child) {
      const Node& reader = base_.graph.nodes[child];
      const bool passes_it_on =
          before_.columns[old_index].assumed && std::ranges::binary_search(reader.star_parents, base_id_);
      const std::optional<NodeId> now = head_.graph.find(reader.relation->id);
      if (!now || !(reads(reader, column) || passes_it_on)) return false;
      const Relation& relation = head_.graph.relation(*now);
      return relation.status == Status::kFailed ||
             (!relation.is_declared && text_of(relation) == text_of(*reader.relation));
    };
    return is_promised(before_.columns[old_index].name) ||
           std::ranges::any_of(base_.downstream.children_of(base_id_), was_not_adapted);
  }

  Side base_;
  Side head_;
  NodeId base_id_;
  NodeId head_id_;
  const Node& before_;
  const Node& after_;
};

/// Whether the relation is the project's to add or remove, and not just a name that some query reads.
bool is_declared(const Relation& relation) { return !is_consumer(relation.kind) && relation.location.file; }

Change removal_of_whole(Side base, NodeId node, const Graph& head) {
  const Relation& relation = base.graph.relation(node);
  const auto was_not_adapted = [&](NodeId child) {
    const Relation& reader = base.graph.relation(child);
    const std::optional<NodeId> now = head.find(reader.id);
    if (!now) return false;
    const Relation& after = head.relation(*now);
    return after.status == Status::kFailed || (!after.is_declared && text_of(after) == text_of(reader));
  };
  const bool breaking =
      relation.has_contract || std::ranges::any_of(base.downstream.children_of(node), was_not_adapted);
  return {ChangeKind::kRemoved, {node}, breaking};
}

bool is_buildable(const Relation& relation) {
  return is_model(relation.kind) || relation.kind == RelationKind::kSeed;
}

}  // namespace

std::string_view change_name(ChangeKind kind) {
  static constexpr std::array<std::string_view, 5> kNames = {"added", "removed", "retyped", "redefined",
                                                             "unknown"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Diff::Diff(const Graph& base, const Graph& head, const std::function<bool(const Relation&)>& is_selected)
    : base_(base), head_(head), base_downstream_(base), head_downstream_(head) {
  const Side base_side{base, base_downstream_};
  const Side head_side{head, head_downstream_};
  const auto find_declared = [](const Graph& graph, Name id) {
    const std::optional<NodeId> node = graph.find(id);
    return node && is_declared(graph.relation(*node)) ? node : std::nullopt;
  };
  for (NodeId node = 0; node < head.size(); ++node) {
    if (!is_declared(head.relation(node))) continue;
    if (const std::optional<NodeId> old_node = find_declared(base, head.relation(node).id)) {
      Comparison(base_side, *old_node, head_side, node).add_changes(changes_);
    } else {
      changes_.push_back({ChangeKind::kAdded, {node}});
    }
  }
  for (NodeId node = 0; node < base.size(); ++node) {
    if (is_declared(base.relation(node)) && !find_declared(head, base.relation(node).id)) {
      changes_.push_back(removal_of_whole(base_side, node, head));
    }
  }
  add_doubts();

  const auto relation_of = [&](const Change& change) -> const Relation& {
    return graph_of(change).relation(change.subject.node);
  };
  std::erase_if(changes_, [&](const Change& change) { return !is_selected(relation_of(change)); });
  std::ranges::stable_sort(changes_, {}, [&](const Change& change) {
    return std::tuple(relation_of(change).id.text(), !change.subject.is_whole());
  });
}

std::optional<NodeId> Diff::head_node_of(const Change& change) const {
  return head_.find(graph_of(change).relation(change.subject.node).id);
}

void Diff::add_doubts() {
  std::vector<bool> is_reported(head_.size());
  std::vector<bool> is_in_doubt(head_.size());
  for (const Change& change : changes_) {
    const std::optional<NodeId> node = head_node_of(change);
    if (!node) continue;
    if (change.subject.is_whole()) is_reported[*node] = true;
    if (change.kind != ChangeKind::kRemoved && change.kind != ChangeKind::kRetyped) continue;
    for (const NodeId child : head_downstream_.children_of(*node)) {
      const Relation& reader = head_.relation(child);
      is_in_doubt[child] = reader.status == Status::kPartial && !is_consumer(reader.kind);
    }
  }
  for (NodeId node = 0; node < head_.size(); ++node) {
    if (is_in_doubt[node] && !is_reported[node]) changes_.push_back({ChangeKind::kUnknown, {node}});
  }
}

std::vector<ColumnId> Diff::affected_by(const Change& change) const {
  const Graph& graph = graph_of(change);
  const Downstream& downstream = change.kind == ChangeKind::kRemoved ? base_downstream_ : head_downstream_;
  std::vector<ColumnId> affected = downstream.reach({&change.subject, 1});
  std::erase(affected, change.subject);
  if (change.kind != ChangeKind::kRemoved || change.subject.is_whole()) return affected;

  // A model that names the column, to no effect on its result, still fails without it.
  for (const NodeId child : downstream.children_of(change.subject.node)) {
    const auto place = std::ranges::lower_bound(affected, child, {}, &ColumnId::node);
    if (reads(graph.nodes[child], change.subject) && (place == affected.end() || place->node != child)) {
      affected.insert(place, {child});
    }
  }
  return affected;
}

std::vector<bool> Diff::stale_nodes() const {
  std::vector<bool> is_stale(head_.size());
  std::vector<ColumnId> in_head;
  std::vector<ColumnId> in_base;
  for (const Change& change : changes_) {
    (change.kind == ChangeKind::kRemoved ? in_base : in_head).push_back(change.subject);
    if (const std::optional<NodeId> node = head_node_of(change)) is_stale[*node] = true;
  }
  for (const ColumnId id : head_downstream_.reach(in_head)) is_stale[id.node] = true;
  for (const ColumnId id : base_downstream_.reach(in_base)) {
    if (const std::optional<NodeId> node = head_.find(base_.relation(id.node).id)) is_stale[*node] = true;
  }
  return is_stale;
}

std::string Diff::rebuild_selector() const {
  const std::vector<bool> is_stale = stale_nodes();

  // `name+` would take too much wherever something fresh lies downstream.
  std::vector<bool> leads_to_fresh(head_.size());
  std::vector<NodeId> pending;
  for (NodeId node = 0; node < head_.size(); ++node) {
    if (is_buildable(head_.relation(node)) && !is_stale[node]) pending.push_back(node);
  }
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (leads_to_fresh[node]) continue;
    leads_to_fresh[node] = true;
    pending.insert(pending.end(), head_.nodes[node].parents.begin(), head_.nodes[node].parents.end());
  }

  // Only dbt's own edges carry a `+`: it knows nothing of a table that is named in plain text.
  std::vector<bool> is_covered(head_.size());
  std::vector<bool> covers(head_.size());
  for (NodeId node = 0; node < head_.size(); ++node) {
    if (!is_buildable(head_.relation(node))) continue;
    for (const Name id : head_.relation(node).depends_on) {
      const std::optional<NodeId> parent = head_.find(id);
      if (!parent || *parent == node || !is_buildable(head_.relation(*parent)) || leads_to_fresh[*parent])
        continue;
      is_covered[node] = covers[*parent] = true;
    }
  }

  const std::vector<std::string> names = short_names(head_);
  std::vector<std::string> criteria;
  for (NodeId node = 0; node < head_.size(); ++node) {
    if (is_buildable(head_.relation(node)) && is_stale[node] && !is_covered[node]) {
      criteria.push_back(names[node] + (covers[node] ? "+" : ""));
    }
  }
  return join(criteria, " ");
}

}  // namespace headwater::lineage
