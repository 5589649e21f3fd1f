#include "lineage/coverage.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "lineage/walk.h"
#include "semantic/bound_statement.h"

namespace headwater::lineage {
namespace {

void count(ReasonCounts& counts, UnknownReason reason) { ++counts.at(static_cast<std::size_t>(reason)); }

bool waits_for_declaration(const Column& column) {
  return !column.type.is_fully_known() && column.type.reason() == UnknownReason::kUndeclaredSource;
}

class GainCounter {
 public:
  GainCounter(const Graph& graph, const std::function<bool(const Relation&)>& is_counted)
      : graph_(graph), downstream_(graph) {
    for (const Node& node : graph.nodes) {
      is_counted_.push_back(is_sql_model(*node.relation) && is_counted(*node.relation));
    }
  }

  std::size_t untyped_columns_below(NodeId source) const {
    std::vector<ColumnId> pending;
    for (std::uint32_t index = 0; index < graph_.nodes[source].columns.size(); ++index) {
      if (waits_for_declaration(graph_.column({source, index}))) pending.push_back({source, index});
    }
    std::unordered_set<ColumnId, ColumnIdHash> seen;
    std::size_t total = 0;
    while (!pending.empty()) {
      const ColumnId id = pending.back();
      pending.pop_back();
      for (const Reader& reader : downstream_.readers_of(id)) {
        if (reader.target.is_whole() || !carries_value(reader.edge->via)) continue;
        const Column& column = graph_.column(reader.target);
        if (!waits_for_declaration(column) || !seen.insert(reader.target).second) continue;
        pending.push_back(reader.target);
        if (is_counted_[reader.target.node] && !column.assumed) ++total;
      }
    }
    return total;
  }

  std::size_t open_models_below(NodeId source) const {
    std::vector<NodeId> pending = {source};
    std::unordered_set<NodeId> seen;
    std::size_t total = 0;
    while (!pending.empty()) {
      const NodeId node = pending.back();
      pending.pop_back();
      for (const NodeId child : downstream_.children_of(node)) {
        if (!std::ranges::binary_search(graph_.nodes[child].star_parents, node) || !seen.insert(child).second)
          continue;
        pending.push_back(child);
        if (is_counted_[child]) ++total;
      }
    }
    return total;
  }

 private:
  const Graph& graph_;
  Downstream downstream_;
  std::vector<bool> is_counted_;
};

}  // namespace

void Coverage::add(const Relation& relation) {
  if (!is_sql_model(relation)) return;
  ++models;
  switch (relation.status) {
    case Status::kComplete: ++complete; break;
    case Status::kFailed: ++failed; break;
    case Status::kPartial:
      ++partial;
      count(partial_reasons, relation.reason.value_or(UnknownReason::kUnsupported));
      break;
  }
  for (const Feed& feed : relation.feeds) {
    if (feed.is_variant) continue;
    verified_reads += feed.statement->verified_reads;
    reads += feed.statement->verified_reads + feed.statement->unverified_reads.size();
  }
  if (!relation.schema) return;
  if (relation.schema->open) ++open;
  for (const semantic::Column& column : relation.schema->columns) {
    ++columns;
    if (column.type.is_fully_known()) {
      ++typed_columns;
    } else {
      count(untyped_reasons, column.type.reason());
    }
  }
}

std::vector<Gain> gains_of_declaring(const Graph& graph,
                                     const std::function<bool(const Relation&)>& is_counted) {
  const GainCounter counter(graph, is_counted);
  std::vector<Gain> gains;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const Relation& relation = graph.relation(node);
    const bool is_declarable = !is_model(relation.kind) && !is_consumer(relation.kind);
    if (!is_declarable || !relation.same_as.empty()) continue;
    const Gain gain{node, counter.untyped_columns_below(node), counter.open_models_below(node)};
    if (gain.columns + gain.open_models > 0) gains.push_back(gain);
  }
  std::ranges::stable_sort(gains, std::greater(),
                           [](const Gain& gain) { return std::tuple(gain.columns, gain.open_models); });
  return gains;
}

}  // namespace headwater::lineage
