#include <algorithm>
#include <optional>
#include <ostream>

#include "base/format.h"
#include "base/text.h"
#include "lineage/export/export.h"
#include "lineage/naming.h"

namespace headwater::lineage {
namespace {

struct Arrow {
  ColumnId from;
  ColumnId to;
  std::optional<Via> via;  ///< None between whole relations.

  bool is_dashed() const { return via && !carries_value(*via); }
  std::string_view label() const { return !via || via == Via::kIdentity ? "" : via_name(*via); }
  friend bool operator==(const Arrow&, const Arrow&) = default;
};

bool is_drawn(const Node& node) {
  return node.relation->kind != RelationKind::kTest && node.relation->kind != RelationKind::kAnalysis;
}

std::vector<Arrow> arrows_into(const Node& node, NodeId id, Level level) {
  std::vector<Arrow> arrows;
  if (level == Level::kColumn) {
    for (std::uint32_t index = 0; index < node.columns.size(); ++index) {
      for (const Edge& edge : node.columns[index].sources)
        arrows.push_back({edge.source, {id, index}, edge.via});
    }
    for (const Edge& edge : node.influences) {
      if (edge.source.node != id) arrows.push_back({edge.source, {id}, edge.via});
    }
    arrows.erase(std::ranges::unique(arrows).begin(), arrows.end());  // Several fields of one column.
  }
  for (const NodeId parent : node.parents) {
    if (std::ranges::none_of(arrows, [&](const Arrow& arrow) { return arrow.from.node == parent; })) {
      arrows.push_back({{parent}, {id}});
    }
  }
  return arrows;
}

void for_each_arrow(const Graph& graph, Level level, const auto& visit) {
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!is_drawn(graph.nodes[id])) continue;
    for (const Arrow& arrow : arrows_into(graph.nodes[id], id, level)) visit(arrow);
  }
}

/// Both languages take numeric character references: Mermaid as `#60;`, and Graphviz as `&#60;`.
std::string escaped(std::string_view text, std::string_view reference_start) {
  std::string result;
  for (const char c : with_visible_holes(text)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7F) {
      result += ' ';
    } else if (byte > 0x7F || is_letter(c) || is_digit(c) || std::string_view(" _.,-").contains(c)) {
      result += c;
    } else {
      result += formatted("{}{};", reference_start, static_cast<int>(c));
    }
  }
  return result.empty() ? " " : result;
}

/// Mermaid reads labels as Markdown, where an underscore at the rim of a word starts emphasis.
std::string mermaid_text(std::string_view text) {
  const bool has_emphasis = text.starts_with('_') || text.contains(" _");
  std::string result;
  for (const char c : escaped(text, "#")) result += c == '_' && has_emphasis ? "#95;" : std::string(1, c);
  return result;
}

std::string mermaid_id(ColumnId id) {
  return id.is_whole() ? formatted("r{}", id.node) : formatted("r{}c{}", id.node, id.index);
}

std::string dot_text(std::string_view text) { return escaped(text, "&#"); }

std::string dot_port(ColumnId id) {
  return id.is_whole() ? formatted("r{}:name", id.node) : formatted("r{}:c{}", id.node, id.index);
}

std::string_view heading_color(RelationKind kind) {
  if (is_model(kind)) return "#dbe7fb";
  return kind >= RelationKind::kExposure ? "#fbe8d3" : "#d9f0e3";
}

}  // namespace

void write_mermaid(std::ostream& out, const Graph& graph, Level level) {
  const std::vector<std::string> names = short_names(graph);
  out << "flowchart LR\n";
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (!is_drawn(node)) continue;
    const auto box = [](ColumnId box_id, std::string_view label) {
      return formatted("{}[\"{}\"]\n", mermaid_id(box_id), mermaid_text(label));
    };
    if (level == Level::kRelation || node.columns.empty()) {
      out << "  " << box({id}, names[id]);
      continue;
    }
    out << "  subgraph " << box({id}, names[id]);
    for (std::uint32_t index = 0; index < node.columns.size(); ++index) {
      out << "    " << box({id, index}, node.columns[index].name.text());
    }
    out << "  end\n";
  }
  for_each_arrow(graph, level, [&](const Arrow& arrow) {
    out << formatted("  {} {}{} {}\n", mermaid_id(arrow.from), arrow.is_dashed() ? "-.->" : "-->",
                     arrow.label().empty() ? "" : formatted("|{}|", arrow.label()), mermaid_id(arrow.to));
  });
}

void write_dot(std::ostream& out, const Graph& graph, Level level) {
  const std::vector<std::string> names = short_names(graph);
  out << "digraph lineage {\n"
         "  graph [rankdir=LR, ranksep=1.2];\n"
         "  node [shape=plain, fontname=Helvetica, fontsize=11];\n"
         "  edge [color=\"#667085\", fontcolor=\"#667085\", fontname=Helvetica, fontsize=9, "
         "arrowsize=0.6];\n";
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (!is_drawn(node)) continue;
    out << formatted(R"(  r{} [label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="4">)", id)
        << formatted(R"(<tr><td port="name" bgcolor="{}"><b>{}</b></td></tr>)",
                     heading_color(node.relation->kind), dot_text(names[id]));
    for (std::size_t index = 0; level == Level::kColumn && index < node.columns.size(); ++index) {
      out << formatted(R"(<tr><td port="c{}" align="left">{}</td></tr>)", index,
                       dot_text(node.columns[index].name.text()));
    }
    out << "</table>>];\n";
  }
  for_each_arrow(graph, level, [&](const Arrow& arrow) {
    const std::string style = arrow.label().empty() ? ""
                                                    : formatted(" [label={}{}]", arrow.label(),
                                                                arrow.is_dashed() ? ", style=dashed" : "");
    out << formatted("  {}:e -> {}:w{};\n", dot_port(arrow.from), dot_port(arrow.to), style);
  });
  out << "}\n";
}

}  // namespace headwater::lineage
