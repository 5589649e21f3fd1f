#include <ostream>
#include <string>
#include <vector>

#include "base/json_writer.h"
#include "base/text.h"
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
    json_.key("columns").array_of(node.columns, [&](const Column& column) { write_column(column); });
    write_edges(json_.key("influences"), node.influences);
    if (!is_consumer(relation.kind)) return;
    json_.key("reads").array_of(node.reads, [&](ColumnId read) { json_.array([&] { write_id(read); }); });
  }

  void write_column(const Column& column) {
    json_.array([&] {
      json_.string(column.name.text());
      json_.string(column.type_name());
      write_edges(json_, column.sources);
      json_.number((column.is_nullable() ? 0U : 1U) | (column.assumed ? 2U : 0U));
      const bool has_place = column.place != nullptr && column.place->name.file;
      json_.number(has_place ? column.place->name.start().line : 0);
      const std::string expression = column.expression();
      if (!expression.empty() || !column.description().empty()) json_.string(expression);
      if (!column.description().empty()) json_.string(column.description());
    });
  }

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
