#include <algorithm>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "lineage/column_index.h"
#include "lineage/graph.h"

namespace headwater::lineage {
namespace {

using semantic::BoundStatement;
using semantic::StarPass;

/// Stars with prefixes can double the passed-on columns at every step, so passing on stops at this width.
constexpr std::size_t kMostPassedColumns = 2000;

void for_each_mention(const Relation& relation, const auto& visit) {
  for (const Name id : relation.depends_on) visit(id);
  for (const ColumnName& tested : relation.tested_columns) visit(tested.relation);
  for (const Feed& feed : relation.feeds) {
    for (const semantic::RelationRead& read : feed.statement->reads) visit(read.relation);
  }
  if (!relation.same_as.empty()) visit(relation.same_as);
}

RelationPtr undeclared_table(Name id) {
  return std::make_shared<const Relation>(
      Relation{.id = id,
               .name = Name(id.text().substr(id.text().rfind('.') + 1)),
               .kind = RelationKind::kTable,
               .schema = semantic::open_schema(UnknownReason::kUndeclaredSource)});
}

std::vector<RelationPtr> with_undeclared_tables(std::span<const RelationPtr> declared) {
  std::vector<RelationPtr> relations(declared.begin(), declared.end());
  std::unordered_set<Name> ids;
  for (const RelationPtr& relation : declared) ids.insert(relation->id);
  for (const RelationPtr& relation : declared) {
    for_each_mention(*relation, [&](Name id) {
      if (!id.empty() && ids.insert(id).second) relations.push_back(undeclared_table(id));
    });
  }
  std::ranges::stable_sort(relations, {}, [](const RelationPtr& relation) { return relation->id.text(); });
  return relations;
}

Node node_with_listed_columns(RelationPtr relation) {
  Node node{.relation = std::move(relation)};
  if (!node.relation->schema || is_consumer(node.relation->kind)) return node;
  const std::vector<Location>& places = node.relation->places;
  node.columns.reserve(node.relation->schema->columns.size());
  for (const semantic::Column& column : node.relation->schema->columns) {
    const std::size_t index = node.columns.size();
    node.columns.push_back({.name = column.name,
                            .type = column.type,
                            .place = index < places.size() ? &places[index] : nullptr});
  }
  return node;
}

template <typename Item>
void make_set(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

Fingerprint meaning_of(const StarPass& pass) {
  Fingerprint meaning = combine(pass.relation.hash(), combine(pass.prefix.hash(), pass.suffix.hash()));
  for (const Name excepted : pass.except) meaning += combine(excepted.hash(), 0);
  return meaning;
}

class GraphBuilder {
 public:
  explicit GraphBuilder(std::span<const RelationPtr> relations) {
    for (RelationPtr& relation : with_undeclared_tables(relations)) {
      ids_.try_emplace(relation->id, graph_.size());
      graph_.nodes.push_back(node_with_listed_columns(std::move(relation)));
    }
    for (const Node& node : graph_.nodes) indexes_.emplace_back(node);
    stars_.resize(graph_.size());
  }

  Graph build(Assume assume) && {
    for (NodeId node = 0; node < graph_.size(); ++node) connect(node);
    lead_assumed_columns_upstream();
    if (assume == Assume::kReadOrPassed) pass_assumed_columns_downstream();
    for (NodeId node = 0; node < graph_.size(); ++node) finish(node);
    return std::move(graph_);
  }

 private:
  Column& column(ColumnId id) { return graph_.nodes[id.node].columns[id.index]; }

  ColumnId find_or_assume(NodeId node, Name name) {
    if (const std::optional<std::uint32_t> index = indexes_[node].find(name)) return {node, *index};
    std::vector<Column>& columns = graph_.nodes[node].columns;
    assumed_.push_back({node, static_cast<std::uint32_t>(columns.size())});
    columns.push_back({.name = name, .assumed = true});
    return assumed_.back();
  }

  /// Assumes a column only where the node has room for it.
  std::optional<ColumnId> find_if_possible(NodeId node, Name name) {
    if (!graph_.nodes[node].is_open() && !indexes_[node].find(name)) return std::nullopt;
    return find_or_assume(node, name);
  }

  Edge edge_from(const semantic::ColumnSource& source) {
    return {find_or_assume(ids_.at(source.relation), source.column), source.field, source.via,
            source.certain};
  }

  void connect(NodeId id) {
    Node& node = graph_.nodes[id];
    const Relation& relation = *node.relation;
    for_each_mention(relation, [&](Name parent) {
      if (!parent.empty() && parent != relation.id) node.parents.push_back(ids_.at(parent));
    });
    for (const ColumnName& tested : relation.tested_columns) {
      if (const auto read = find_if_possible(ids_.at(tested.relation), tested.column))
        node.reads.push_back(*read);
    }
    for (const Feed& feed : relation.feeds) {
      for (const semantic::RelationRead& read : feed.statement->reads) {
        const NodeId parent = ids_.at(read.relation);
        for (const auto& column : read.columns) node.reads.push_back(find_or_assume(parent, column.name));
      }
      if (!is_consumer(relation.kind)) connect_statement(id, feed);
    }
    if (!relation.same_as.empty()) connect_twin(id, relation.same_as);
  }

  void connect_statement(NodeId id, const Feed& feed) {
    const BoundStatement& statement = *feed.statement;
    Node& node = graph_.nodes[id];
    // What a second rendering only repeats adds no meaning.
    const auto add_meaning = [&](Fingerprint& so_far, Fingerprint more) {
      if (!feed.is_variant || so_far != combine(0, more)) so_far = combine(so_far, more);
    };
    for (std::uint32_t index = 0; index < statement.columns.size(); ++index) {
      // The position settles it where several columns share a name.
      const Name name = statement.schema->columns[index].name;
      const bool is_in_place = index < node.columns.size() && node.columns[index].name == name;
      const std::optional<ColumnId> target = is_in_place ? ColumnId{id, index} : find_if_possible(id, name);
      if (!target) continue;
      for (const semantic::ColumnSource& source : statement.columns[index].sources) {
        const Edge edge = edge_from(source);  // May move the columns of this very node.
        column(*target).sources.push_back(edge);
      }
      add_meaning(column(*target).meaning, statement.columns[index].meaning);
    }
    for (const semantic::ColumnSource& source : statement.influences)
      node.influences.push_back(edge_from(source));
    Fingerprint rows_meaning = statement.rows_meaning;
    for (const StarPass& pass : statement.passes) {
      stars_[id].push_back(pass);
      rows_meaning = combine(rows_meaning, meaning_of(pass));
    }
    add_meaning(node.rows_meaning, rows_meaning);
  }

  /// A source that stands for a seed or a model is like a `select *` from it.
  void connect_twin(NodeId id, Name twin) {
    stars_[id].push_back({.relation = twin});
    for (Column& column : graph_.nodes[id].columns) {
      if (const auto source = find_if_possible(ids_.at(twin), column.name)) {
        column.sources.push_back({.source = *source});
        graph_.nodes[id].reads.push_back(*source);
      }
    }
  }

  void lead_assumed_columns_upstream() {
    for (std::size_t next = 0; next < assumed_.size(); ++next) {  // The list grows meanwhile.
      const ColumnId id = assumed_[next];
      for (const StarPass& pass : stars_[id.node]) {
        const std::optional<Name> name = pass.source_of(column(id).name);
        const std::optional<ColumnId> source =
            name ? find_if_possible(ids_.at(pass.relation), *name) : std::nullopt;
        if (source) column(id).sources.push_back({.source = *source, .certain = pass.certain});
      }
    }
  }

  void pass_assumed_columns_downstream() {
    std::vector<std::vector<std::pair<NodeId, const StarPass*>>> receivers(graph_.size());
    for (NodeId node = 0; node < graph_.size(); ++node) {
      for (const StarPass& pass : stars_[node]) receivers[ids_.at(pass.relation)].emplace_back(node, &pass);
    }
    for (std::size_t next = 0; next < assumed_.size(); ++next) {  // The list grows meanwhile.
      const ColumnId id = assumed_[next];
      for (const auto& [receiver, pass] : receivers[id.node]) {
        const Name name(pass->prefix.str() + column(id).name.str() + pass->suffix.str());
        if (!pass->source_of(name) || graph_.nodes[receiver].columns.size() >= kMostPassedColumns) continue;
        const std::optional<ColumnId> target = find_if_possible(receiver, name);
        if (target && column(*target).assumed) {
          column(*target).sources.push_back({.source = id, .certain = pass->certain});
        }
      }
    }
  }

  void sort_edges(std::vector<Edge>& edges) const {
    if (edges.size() < 2) return;
    std::ranges::stable_partition(edges, &Edge::certain);
    const auto key = [&](const Edge& edge) {
      return std::tuple(edge.source.node, graph_.column(edge.source).name.text(), edge.field.text(),
                        edge.via);
    };
    std::ranges::stable_sort(edges, {}, key);
    edges.erase(std::ranges::unique(edges, {}, key).begin(), edges.end());
  }

  void finish(NodeId id) {
    Node& node = graph_.nodes[id];
    for (Column& column : node.columns) sort_edges(column.sources);
    sort_edges(node.influences);
    for (const StarPass& pass : stars_[id]) node.star_parents.push_back(ids_.at(pass.relation));
    make_set(node.star_parents);
    make_set(node.parents);
    make_set(node.reads);
    for (const ColumnNote& note : node.relation->notes) {
      if (const auto index = indexes_[id].find(note.column)) node.columns[*index].note = &note;
    }
  }

  Graph graph_;
  std::unordered_map<Name, NodeId> ids_;
  std::vector<ColumnIndex> indexes_;
  std::vector<std::vector<StarPass>> stars_;
  std::vector<ColumnId> assumed_;
};

}  // namespace

Graph build_graph(std::span<const RelationPtr> relations, Assume assume) {
  return GraphBuilder(relations).build(assume);
}

}  // namespace headwater::lineage
