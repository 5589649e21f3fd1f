#include "cli/trace_tree.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"
#include "lineage/naming.h"
#include "lineage/walk.h"

namespace headwater::cli {
namespace {

using lineage::ColumnId;
using lineage::Edge;
using lineage::Reader;

constexpr std::size_t kLongestExpression = 100;

/// A step to a column or a whole relation, with each way in which the two are joined.
struct Branch {
  ColumnId id;
  std::vector<std::string> ways;
};
using Branches = std::vector<Branch>;

/// The steps to one place must follow one another.
void add_branch(Branches& branches, ColumnId id, std::string way) {
  if (branches.empty() || branches.back().id != id) branches.push_back({id});
  if (!std::ranges::contains(branches.back().ways, way)) branches.back().ways.push_back(std::move(way));
}

std::string way_of(const Edge& edge) {
  return formatted("{}{}{}{}", edge.certain ? "" : "maybe ", lineage::via_name(edge.via),
                   edge.field.empty() ? "" : " of .", edge.field.text());
}

Branches branches_of(const std::vector<Edge>& edges) {
  Branches branches;
  for (const Edge& edge : edges) add_branch(branches, edge.source, way_of(edge));
  return branches;
}

class TreeWriter {
 public:
  TreeWriter(Channel& out, const lineage::Graph& graph, std::string_view root)
      : out_(out), paint_(out.painter()), graph_(graph), root_(root), names_(lineage::short_names(graph)) {}

  void write_subject(ColumnId start) {
    out_ << heading(start) << place(start) << '\n';
    write_expression(start, "");
    const std::string_view description = graph_.column(start).description();
    if (!description.empty())
      out_ << paint_(Style::kDim, excerpt(description, 3 * kLongestExpression)) << '\n';
  }

  void write_upstream(ColumnId start) {
    const auto sources_of = [&](ColumnId id) { return branches_of(graph_.column(id).sources); };
    write_tree("Comes from", start, sources_of);

    std::vector<ColumnId> path = lineage::upstream_of(graph_, start);
    path.insert(path.begin(), start);
    std::unordered_set<lineage::NodeId> seen;
    for (const ColumnId id : path) {
      if (!seen.insert(id.node).second) continue;
      const Branches influences = branches_of(graph_.nodes[id.node].influences);
      if (influences.empty()) continue;
      write_title(formatted("Rows of {} are decided by", printable(names_[id.node])));
      for (const Branch& branch : influences) {
        out_ << paint_(Style::kFrame, &branch == &influences.back() ? "└─ " : "├─ ") << name(branch.id)
             << ways(branch) << '\n';
      }
    }
  }

  void write_downstream(ColumnId start) {
    const lineage::Downstream downstream(graph_);
    std::unordered_set<lineage::NodeId> whole;
    write_tree("Affects", start, [&](ColumnId id) {
      Branches branches;
      for (const Reader& reader : downstream.readers_of(id)) {
        // Rows reach every relation below, so each is named only the first time, and no test is.
        const bool is_news = !reader.target.is_whole() || whole.insert(reader.target.node).second;
        const lineage::RelationKind kind = graph_.relation(reader.target.node).kind;
        if (reader.kind == Reader::Kind::kRows && (!is_news || kind == lineage::RelationKind::kTest))
          continue;
        add_branch(branches, reader.target, way_to(reader));
      }
      return branches;
    });
  }

 private:
  std::string way_to(const Reader& reader) const {
    const lineage::RelationKind kind = graph_.relation(reader.target.node).kind;
    if (lineage::is_consumer(kind)) return std::string(lineage::kind_name(kind));
    if (reader.kind == Reader::Kind::kEdge) return way_of(*reader.edge);
    return reader.kind == Reader::Kind::kRows ? "all rows" : "maybe: not fully analysed";
  }

  void write_title(std::string_view title) { out_ << '\n' << paint_(Style::kBold, title) << '\n'; }

  /// A chain of models may be longer than the stack is deep, so this does not recurse.
  void write_tree(std::string_view title, ColumnId start,
                  const std::function<Branches(ColumnId)>& branches_from) {
    struct Pending {
      Branch branch;
      std::string margin;
      bool is_last;
    };
    std::vector<Pending> pending;
    std::unordered_set<ColumnId, lineage::ColumnIdHash> seen = {start};
    const auto descend = [&](ColumnId id, const std::string& margin) {
      const Branches branches = branches_from(id);
      for (const Branch& branch : std::views::reverse(branches)) {
        pending.push_back({branch, margin, &branch == &branches.back()});
      }
      return !branches.empty();
    };

    write_title(title);
    if (!descend(start, "")) out_ << paint_(Style::kDim, "   nothing in this project") << '\n';
    while (!pending.empty()) {
      const auto [branch, margin, is_last] = std::move(pending.back());
      pending.pop_back();
      out_ << paint_(Style::kFrame, margin + (is_last ? "└─ " : "├─ "));
      if (!seen.insert(branch.id).second) {
        out_ << name(branch.id) << ways(branch) << paint_(Style::kDim, "  see above") << '\n';
        continue;
      }
      out_ << heading(branch.id) << ways(branch) << place(branch.id) << '\n';
      const std::string inner = margin + (is_last ? "   " : "│  ");
      const bool has_branches = descend(branch.id, inner);
      write_expression(branch.id, inner + (has_branches ? "│ " : "  "));
    }
  }

  void write_expression(ColumnId id, std::string_view margin) {
    const std::string expression = id.is_whole() ? "" : graph_.column(id).expression();
    if (expression.empty()) return;
    out_ << paint_(Style::kFrame, margin) << "= " << excerpt(expression, kLongestExpression) << '\n';
  }

  std::string name(ColumnId id) const {
    const std::string relation = printable(names_[id.node]);
    if (id.is_whole()) return paint_(Style::kBold, relation);
    return relation + "." + paint_(Style::kBold, printable(graph_.column(id).name.text()));
  }

  std::string heading(ColumnId id) const {
    const std::string_view type = id.is_whole() ? "" : graph_.column(id).type_name();
    return name(id) + (type.empty() ? "" : " " + excerpt(type, kLongestExpression));
  }

  std::string ways(const Branch& branch) const {
    return "  " + paint_(Style::kInfo, formatted("[{}]", printable(join(branch.ways, ", "))));
  }

  std::string place(ColumnId id) const {
    const lineage::Relation& relation = graph_.relation(id.node);
    const lineage::ColumnPlace* const column = id.is_whole() ? nullptr : graph_.column(id).place;
    const Location& location = column != nullptr && column->name.file ? column->name : relation.location;
    if (!location.file) return "";
    const Position start = location.start();
    const std::string text = formatted("  {}:{}:{}", printable(join_paths(root_, location.file->path())),
                                       start.line, start.column);
    const bool is_complete = relation.status == lineage::Status::kComplete;
    return paint_(Style::kDim, text) +
           (is_complete ? "" : paint_(Style::kWarning, formatted(" ({})", status_name(relation.status))));
  }

  Channel& out_;
  const Painter& paint_;
  const lineage::Graph& graph_;
  std::string_view root_;
  std::vector<std::string> names_;
};

}  // namespace

void write_trace_tree(Channel& out, const lineage::Graph& graph, ColumnId start,
                      lineage::Directions directions, std::string_view root) {
  TreeWriter writer(out, graph, root);
  writer.write_subject(start);
  if (directions.upstream) writer.write_upstream(start);
  if (directions.downstream) writer.write_downstream(start);
}

}  // namespace headwater::cli
