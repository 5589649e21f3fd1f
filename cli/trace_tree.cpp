#include "cli/trace_tree.h"

#include <algorithm>
#include <functional>
#include <ostream>
#include <ranges>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"
#include "lineage/derivation.h"
#include "lineage/walk.h"

namespace headwater::cli {
namespace {

using lineage::ColumnId;
using lineage::Edge;
using lineage::Reader;

constexpr std::size_t kLongestType = 100;
constexpr std::size_t kLongestDescription = 300;
constexpr std::size_t kDeepestIndent = 8;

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

Branches branches_of(const std::vector<Edge>& edges, bool is_direct) {
  Branches branches;
  for (const Edge& edge : edges) {
    if (!is_direct || lineage::carries_value(edge.via)) add_branch(branches, edge.source, way_of(edge));
  }
  return branches;
}

class TreeWriter {
 public:
  TreeWriter(std::ostream& out, const Painter& paint, const lineage::Index& index,
             const lineage::Reach& limits, std::string_view root)
      : out_(out),
        paint_(paint),
        index_(index),
        graph_(index.graph()),
        limits_(limits),
        root_(root),
        names_(index.names()) {}

  void write_subject(ColumnId start) {
    const std::vector<lineage::Step> steps = steps_of(start);
    out_ << heading(start) << place(start, steps) << '\n';
    write_steps(start, steps, "");
    const std::string_view description =
        start.is_whole() ? graph_.relation(start.node).description : graph_.column(start).description();
    if (!description.empty()) out_ << paint_(Style::kDim, excerpt(description, kLongestDescription)) << '\n';
  }

  void write_upstream(ColumnId start) {
    write_tree("Comes from", start, [&](ColumnId id) {
      return id.is_whole() ? parents_of(id.node) : branches_of(graph_.column(id).sources, limits_.is_direct);
    });
    if (start.is_whole() || limits_.is_direct) return;

    std::vector<ColumnId> path = lineage::upstream_of(graph_, start, {limits_.depth - 1});
    path.insert(path.begin(), start);
    std::unordered_set<lineage::NodeId> seen;
    for (const ColumnId id : path) {
      if (!seen.insert(id.node).second) continue;
      const Branches influences = branches_of(graph_.nodes[id.node].influences, false);
      if (influences.empty()) continue;
      write_title(formatted("Rows of {} are decided by", printable(names_[id.node])));
      for (const Branch& branch : influences) {
        out_ << paint_(Style::kFrame, &branch == &influences.back() ? "└─ " : "├─ ") << name(branch.id)
             << ways(branch) << '\n';
      }
    }
  }

  void write_downstream(ColumnId start) {
    const lineage::Downstream& downstream = index_.downstream();
    std::unordered_set<lineage::NodeId> whole;
    write_tree("Affects", start, [&](ColumnId id) {
      Branches branches;
      for (const Reader& reader : downstream.readers_of(id, limits_)) {
        if (start.is_whole()) {
          add_branch(branches, reader.target, reads_between(id.node, reader.target.node));
          continue;
        }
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
  Branches parents_of(lineage::NodeId node) const {
    Branches branches;
    for (const ColumnId parent : lineage::upstream_of(graph_, {node}, {1, limits_.is_direct}))
      add_branch(branches, parent, reads_between(parent.node, node));
    return branches;
  }

  /// The first few columns of the parent that the child reads, or else what the child is.
  std::string reads_between(lineage::NodeId parent, lineage::NodeId child) const {
    constexpr std::size_t kMostNamed = 4;
    const lineage::RelationKind kind = graph_.relation(child).kind;
    const auto reads = std::ranges::equal_range(graph_.nodes[child].reads, parent, {}, &ColumnId::node);
    if (lineage::is_consumer(kind) || reads.empty())
      return std::string(lineage::is_consumer(kind) ? kind_name(kind) : "its rows");
    if (reads.size() > kMostNamed) return counted(reads.size(), "column");
    std::vector<std::string> names;
    for (const ColumnId read : reads) names.push_back(graph_.column(read).name.str());
    return join(names, ", ");
  }

  std::vector<lineage::Step> steps_of(ColumnId id) const {
    return id.is_whole() ? std::vector<lineage::Step>() : lineage::steps_of(graph_.nodes[id.node], id.index);
  }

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
      std::size_t depth;
    };
    std::vector<Pending> pending;
    std::unordered_map<ColumnId, std::size_t, lineage::ColumnIdHash> depths = {{start, 0}};
    const auto descend = [&](ColumnId id, const std::string& margin, std::size_t depth) {
      const Branches branches = depth < limits_.depth ? branches_from(id) : Branches();
      for (const Branch& branch : std::views::reverse(branches)) {
        pending.push_back({branch, margin, &branch == &branches.back(), depth + 1});
      }
      return !branches.empty();
    };

    write_title(title);
    if (!descend(start, "", 0)) out_ << paint_(Style::kDim, "   nothing in this project") << '\n';
    while (!pending.empty()) {
      const auto [branch, margin, is_last, depth] = std::move(pending.back());
      pending.pop_back();
      out_ << paint_(Style::kFrame, margin + (is_last ? "└─ " : "├─ "));
      // Under a limit, what was cut short further down has more to show from here.
      const auto [known, is_new] = depths.try_emplace(branch.id, depth);
      const bool is_nearer = limits_.depth != lineage::Reach().depth && depth < known->second;
      known->second = std::min(known->second, depth);
      if (!is_new && !is_nearer) {
        out_ << name(branch.id) << ways(branch) << paint_(Style::kDim, "  see above") << '\n';
        continue;
      }
      const std::vector<lineage::Step> steps = steps_of(branch.id);
      out_ << heading(branch.id) << ways(branch) << place(branch.id, steps) << '\n';
      const std::string inner = margin + (is_last ? "   " : "│  ");
      const bool has_branches = descend(branch.id, inner, depth);
      write_steps(branch.id, steps, inner + (has_branches ? "│ " : "  "));
    }
  }

  /// The heading has the place of the first.
  void write_steps(ColumnId id, std::span<const lineage::Step> steps, std::string_view margin) {
    if (steps.size() == 1 && steps.front().is_plain_copy()) return;
    for (const lineage::Step& step : steps) {
      const bool is_own = step.depth == 0 && step.name.lower() == graph_.column(id).name.lower();
      out_ << paint_(Style::kFrame, margin)
           << std::string(2 * std::min<std::size_t>(step.depth, kDeepestIndent), ' ')
           << (is_own ? "" : printable(step.name.text()) + " ") << "= " << printable(step.sql);
      if (const std::string context = step.context(); !context.empty())
        out_ << paint_(Style::kDim, formatted("  ({})", printable(context)));
      out_ << (&step == steps.data() ? "" : position(step.location)) << '\n';
    }
  }

  std::string name(ColumnId id) const {
    const std::string relation = printable(names_[id.node]);
    if (id.is_whole()) return paint_(Style::kBold, relation);
    return relation + "." + paint_(Style::kBold, printable(graph_.column(id).name.text()));
  }

  std::string heading(ColumnId id) const {
    const std::string_view type = id.is_whole() ? "" : graph_.column(id).type_name();
    return name(id) + (type.empty() ? "" : " " + excerpt(type, kLongestType));
  }

  std::string ways(const Branch& branch) const {
    return "  " + paint_(Style::kInfo, formatted("[{}]", printable(join(branch.ways, ", "))));
  }

  std::string position(const Location& location) const {
    if (!location.file) return "";
    const Position start = location.start();
    return paint_(Style::kDim, formatted("  {}:{}:{}", printable(join_paths(root_, location.file->path())),
                                         start.line, start.column));
  }

  std::string place(ColumnId id, std::span<const lineage::Step> steps) const {
    const lineage::Relation& relation = graph_.relation(id.node);
    const Location own =
        id.is_whole() ? Location() : lineage::place_of(graph_.nodes[id.node], id.index, steps);
    const bool is_complete = relation.status == lineage::Status::kComplete;
    return position(own.file ? own : relation.location) +
           (is_complete ? "" : paint_(Style::kWarning, formatted(" ({})", status_name(relation.status))));
  }

  std::ostream& out_;
  const Painter& paint_;
  const lineage::Index& index_;
  const lineage::Graph& graph_;
  lineage::Reach limits_;
  std::string_view root_;
  const std::vector<std::string>& names_;
};

}  // namespace

void write_trace_tree(std::ostream& out, const Painter& paint, const lineage::Index& index,
                      const lineage::Trace& trace, std::string_view root) {
  TreeWriter writer(out, paint, index, trace.limits, root);
  writer.write_subject(trace.start);
  if (trace.upstream) writer.write_upstream(trace.start);
  if (trace.downstream) writer.write_downstream(trace.start);
}

}  // namespace headwater::cli
