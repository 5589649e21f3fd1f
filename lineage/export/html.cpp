#include <ostream>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/json_writer.h"
#include "base/text.h"
#include "lineage/derivation.h"
#include "lineage/export/export.h"
#include "lineage/naming.h"

namespace headwater::lineage {
namespace {

/// Writes the `PageData` that page/graph.js describes. Columns and edges are the bulk of it, so they are
/// tuples.
class PageData {
 public:
  PageData(std::ostream& out, const Graph& graph)
      : json_(out, 0), graph_(graph), names_(short_names(graph)) {}

  void write(std::string_view title, std::string_view dialect) {
    json_.object([&] {
      json_.key("title").string(title);
      json_.key("dialect").string(dialect);
      json_.key("relations").array([&] {
        for (NodeId id = 0; id < graph_.size(); ++id) json_.object([&] { write_relation(id); });
      });
    });
  }

 private:
  void write_relation(NodeId id) {
    const Node& node = graph_.nodes[id];
    const Relation& relation = *node.relation;
    json_.key("id").string(relation.id.text());
    json_.key("name").string(names_[id]);
    json_.key("kind").string(kind_name(relation.kind));
    json_.key("status").string(status_name(relation.status));
    if (relation.reason) json_.key("reason").string(reason_name(*relation.reason));
    json_.optional_member("file", node.file());
    json_.optional_member("description", relation.description);
    if (node.is_open()) json_.key("open").boolean(true);
    if (node.is_opaque()) json_.key("opaque").boolean(true);
    if (const std::vector<std::vector<Name>> keys = node.keys(); !keys.empty()) {
      json_.key("keys").array_of(keys, [&](const std::vector<Name>& key) {
        json_.array_of(key, [&](Name column) { json_.string(column.text()); });
      });
    }
    json_.key("parents").array_of(node.parents, [&](NodeId parent) { json_.number(parent); });
    json_.key("columns").array([&] {
      for (std::uint32_t index = 0; index < node.columns.size(); ++index)
        json_.array([&] { write_column(node, index); });
    });
    if (!steps_.empty())
      json_.key("steps").array_of(steps_, [&](const Step& step) { json_.array([&] { write_step(step); }); });
    steps_.clear();
    step_numbers_.clear();
    write_edges(json_.key("influences"), node.influences);
    if (!is_consumer(relation.kind)) return;
    json_.key("reads").array_of(node.reads, [&](ColumnId read) { json_.array([&] { write_id(read); }); });
  }

  void write_column(const Node& node, std::uint32_t index) {
    const Column& column = node.columns[index];
    json_.string(column.name.text());
    json_.string(column.type_name());
    write_edges(json_, column.sources);
    json_.number((column.is_nullable() ? 0U : 1U) | (column.assumed ? 2U : 0U));
    std::vector<Step> steps = steps_of(node, index);
    json_.number(line_of(place_of(node, index, steps)));
    if (steps.size() == 1 && steps.front().is_plain_copy()) steps.clear();
    if (steps.empty() && column.description().empty()) return;
    json_.array_of(steps, [&](const Step& step) { json_.number(number_of(step)); });
    if (!column.description().empty()) json_.string(column.description());
  }

  /// Many columns of a relation may share a step, which is written once.
  std::size_t number_of(const Step& step) {
    const Fingerprint place = combine(step.location.span.begin, step.depth);
    const Fingerprint key = combine(combine(place, step.name.hash()), fingerprint_of(step.sql + step.remark));
    const auto [entry, is_new] = step_numbers_.try_emplace(key, steps_.size());
    if (is_new) steps_.push_back(step);
    return entry->second;
  }

  void write_step(const Step& step) {
    json_.string(step.name.text());
    json_.string(step.sql);
    json_.number(step.depth);
    json_.number(line_of(step.location));
    if (const std::string context = step.context(); !context.empty()) json_.string(context);
  }

  static std::size_t line_of(const Location& location) { return location.file ? location.start().line : 0; }

  static void write_edges(JsonWriter& json, const std::vector<Edge>& edges) {
    json.array_of(edges, [&](const Edge& edge) {
      json.array([&] {
        json.number(edge.source.node);
        json.number(edge.source.index);
        json.number(static_cast<std::size_t>(edge.via));
        if (!edge.field.empty() || !edge.certain) json.string(edge.field.text());
        if (!edge.certain) json.boolean(false);
      });
    });
  }

  void write_id(ColumnId id) {
    json_.number(id.node);
    json_.number(id.index);
  }

  JsonWriter json_;
  const Graph& graph_;
  std::vector<std::string> names_;
  // Of the current relation.
  std::vector<Step> steps_;
  std::unordered_map<Fingerprint, std::size_t> step_numbers_;
};

/// The modules become one, so they need no imports, and their top-level names must all differ.
void write_script(std::ostream& out) {
  const auto write_module = [&](std::string_view text) {
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with("import ")) out << line << '\n';
    }
  };
  constexpr std::string_view kEntry = "page/main.js";
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.ends_with(".js") && file.path != kEntry) write_module(file.text);
  }
  write_module(find_embedded(embedded_files(), kEntry).value());
}

}  // namespace

void write_html(std::ostream& out, const Graph& graph, std::string_view title, std::string_view dialect) {
  for (const std::string_view line : split(find_embedded(embedded_files(), "page/page.html").value(), '\n')) {
    const std::string_view content = trim(line);
    if (content == "/* style */") {
      for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.ends_with(".css")) out << file.text;
      }
    } else if (content == "/* data */") {
      PageData(out, graph).write(title, dialect);
    } else if (content == "/* script */") {
      write_script(out);
    } else {
      out << line << '\n';
    }
  }
}

}  // namespace headwater::lineage
