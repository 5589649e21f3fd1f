#include "lineage/naming.h"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"

namespace headwater::lineage {
namespace {

constexpr std::size_t kMostListedNames = 12;

/// The id from the relation's name on (a version may follow it), then with one more part each time.
std::vector<std::string_view> endings_of(const Relation& relation) {
  const std::string_view id = relation.id.text();
  const std::size_t name = id.rfind("." + relation.name.str());
  if (name == std::string_view::npos) return {relation.name.text(), id};

  std::vector<std::string_view> endings;
  for (std::size_t dot = name; dot != std::string_view::npos && dot > 0; dot = id.rfind('.', dot - 1)) {
    endings.push_back(id.substr(dot + 1));
  }
  // A source is always known by its source's name too, as in dbt.
  if (relation.kind == RelationKind::kSource && endings.size() > 1) endings.erase(endings.begin());
  endings.push_back(id);
  return endings;
}

bool ends_with_parts(std::string_view name, std::string_view ending) {
  return ends_with_ignoring_case(name, ending) &&
         (name.size() == ending.size() || name[name.size() - ending.size() - 1] == '.');
}

std::string listed(std::vector<std::string> names) {
  const std::size_t count = names.size();
  names.resize(std::min(count, kMostListedNames));
  return "`" + join(names, "`, `") + "`" +
         (count > names.size() ? formatted(" and {} more", count - names.size()) : "");
}

class ColumnFinder {
 public:
  explicit ColumnFinder(const Index& index) : graph_(index.graph()), names_(index.names()) {}

  std::expected<ColumnId, std::string> find(std::string_view written) const {
    // A column's name may hold dots too, so each dot is tried, from the last.
    std::optional<std::string> first_failure;
    for (std::size_t dot = written.rfind('.'); dot != std::string_view::npos && dot > 0;
         dot = written.rfind('.', dot - 1)) {
      const std::vector<NodeId> nodes = nodes_named(written.substr(0, dot));
      if (nodes.empty()) continue;
      const auto found = find_in(nodes, written.substr(0, dot), written.substr(dot + 1));
      if (found) return found;
      if (!first_failure) first_failure = found.error();
    }
    return std::unexpected(first_failure.value_or(no_relation(written)));
  }

  std::expected<ColumnId, std::string> find_either(std::string_view written) const {
    std::expected<ColumnId, std::string> column = find(written);
    const std::vector<NodeId> nodes = nodes_named(written);
    if (column || (nodes.empty() && written.contains('.'))) return column;
    if (nodes.size() == 1) return ColumnId{nodes.front()};
    return std::unexpected(nodes.empty() ? unknown_relation(written) : ambiguous(nodes, written));
  }

 private:
  std::vector<NodeId> nodes_named(std::string_view name) const {
    std::vector<NodeId> exact;
    std::vector<NodeId> loose;
    for (NodeId node = 0; node < graph_.size(); ++node) {
      const Relation& relation = graph_.relation(node);
      if (is_consumer(relation.kind)) continue;
      if (relation.id == name) return {node};
      if (equals_ignoring_case(names_[node], name)) exact.push_back(node);
      if (ends_with_parts(relation.id.text(), name) || ends_with_parts(relation.qualified_name, name) ||
          equals_ignoring_case(relation.name.text(), name)) {
        loose.push_back(node);
      }
    }
    return exact.empty() ? loose : exact;
  }

  std::expected<ColumnId, std::string> find_in(const std::vector<NodeId>& nodes, std::string_view relation,
                                               std::string_view column) const {
    if (nodes.size() > 1) return std::unexpected(ambiguous(nodes, relation));
    const Node& node = graph_.nodes[nodes.front()];
    if (const auto index = node.find_column(Name(column))) return ColumnId{nodes.front(), *index};

    const std::string& name = names_[nodes.front()];
    const std::string problem =
        node.is_open() ? formatted("nothing declares or reads a column `{}` of `{}`", column, name)
                       : formatted("`{}` has no column `{}`", name, column);
    SpellingSuggester suggester(column);
    for (const Column& candidate : node.columns) suggester.offer(candidate.name.text());
    return std::unexpected(problem +
                           (suggester.best().empty() ? its_columns(node) : "; " + suggester.help()));
  }

  std::string ambiguous(const std::vector<NodeId>& nodes, std::string_view relation) const {
    std::vector<std::string> ids;
    ids.reserve(nodes.size());
    for (const NodeId node : nodes) ids.push_back(graph_.relation(node).id.str());
    return formatted("`{}` could mean {}", relation, listed(std::move(ids)));
  }

  static std::string its_columns(const Node& node) {
    std::vector<std::string> names;
    names.reserve(node.columns.size());
    for (const Column& column : node.columns) names.push_back(column.name.str());
    return names.empty() ? "" : "; it has " + listed(std::move(names));
  }

  std::string no_relation(std::string_view written) const {
    if (const std::vector<NodeId> nodes = nodes_named(written); !nodes.empty()) {
      return formatted("name a column, as in `{}.COLUMN`{}", written,
                       its_columns(graph_.nodes[nodes.front()]));
    }
    if (!written.contains('.')) return formatted("expected RELATION.COLUMN, found `{}`", written);
    return unknown_relation(written.substr(0, written.rfind('.')));
  }

  std::string unknown_relation(std::string_view relation) const {
    SpellingSuggester suggester(relation);
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (!is_consumer(graph_.relation(node).kind)) suggester.offer(names_[node]);
    }
    return formatted("no relation is named `{}`{}{}", relation, suggester.best().empty() ? "" : "; ",
                     suggester.help());
  }

  const Graph& graph_;
  const std::vector<std::string>& names_;
};

}  // namespace

std::vector<std::string> short_names(const Graph& graph) {
  std::vector<std::vector<std::string_view>> endings;
  // A metric or an analysis is always shown as one, so it may share its name with a model.
  std::map<RelationKind, std::unordered_map<std::string_view, std::size_t>> uses_by_kind;
  const auto uses_among = [&](const Node& node) -> auto& {
    return uses_by_kind[is_consumer(node.relation->kind) ? node.relation->kind : RelationKind::kModel];
  };
  for (const Node& node : graph.nodes) {
    endings.push_back(endings_of(*node.relation));
    for (const std::string_view ending : endings.back()) ++uses_among(node)[ending];
  }
  std::vector<std::string> names;
  for (const std::vector<std::string_view>& choices : endings) {
    auto& uses = uses_among(graph.nodes[names.size()]);
    const auto unique = std::ranges::find(choices, 1U, [&](std::string_view ending) { return uses[ending]; });
    names.emplace_back(unique == choices.end() ? choices.back() : *unique);
  }
  return names;
}

std::expected<ColumnId, std::string> find_column(const Graph& graph, std::string_view written) {
  return ColumnFinder(Index(graph)).find(written);
}

std::expected<ColumnId, std::string> find_column_or_relation(const Index& index, std::string_view written) {
  return ColumnFinder(index).find_either(written);
}

}  // namespace headwater::lineage
