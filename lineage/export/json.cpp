#include <algorithm>

#include "base/json_writer.h"
#include "lineage/derivation.h"
#include "lineage/export/export.h"

namespace headwater::lineage {
namespace {

/// Each column gets a line.
constexpr std::size_t kSpreadDepth = 4;

class Document {
 public:
  Document(std::ostream& out, const Graph& graph, Steps steps, std::size_t spread_depth = kSpreadDepth)
      : json_(out, spread_depth), graph_(graph), has_steps_(steps == Steps::kListed) {}

  void write(std::string_view dialect) {
    json_.object([&] {
      json_.key("version").number(1);
      json_.key("dialect").string(dialect);
      json_.key("relations").array([&] {
        for (const Node& node : graph_.nodes) {
          if (!is_consumer(node.relation->kind)) json_.object([&] { write_relation(node); });
        }
      });
      json_.key("consumers").array([&] {
        for (const Node& node : graph_.nodes) {
          if (is_consumer(node.relation->kind)) json_.object([&] { write_consumer(node); });
        }
      });
    });
  }

  void write_one(ColumnId id) {
    const Node& node = graph_.nodes[id.node];
    json_.object([&] {
      json_.key("version").number(1);
      json_.key("relation").object([&] { write_relation(node); });
      if (!id.is_whole()) json_.key("column").object([&] { write_column(node, graph_.column(id)); });
    });
  }

 private:
  void write_heading(const Node& node) {
    const Relation& relation = *node.relation;
    json_.key("id").string(relation.id.text());
    json_.key("name").string(relation.name.text());
    json_.key("kind").string(kind_name(relation.kind));
    json_.optional_member("package", relation.package.text());
    json_.key("file").string_or_null(node.file());
    json_.optional_member("description", relation.description);
    json_.key("status").string(status_name(relation.status));
    if (relation.status == Status::kPartial) {
      json_.key("reason").string(reason_name(relation.reason.value_or(UnknownReason::kUnsupported)));
    }
    json_.key("depends_on").array([&] {
      for (const NodeId parent : node.parents) {
        const Name id = graph_.relation(parent).id;
        if (id != relation.same_as) json_.string(id.text());
      }
    });
  }

  void write_relation(const Node& node) {
    write_heading(node);
    json_.optional_member("qualified_name", node.relation->qualified_name);
    json_.key("open").boolean(node.is_open());
    if (!node.selected) json_.key("selected").boolean(false);
    json_.key("keys").array_of(node.keys(), [&](const std::vector<Name>& key) {
      json_.array_of(key, [&](Name column) { json_.string(column.text()); });
    });
    json_.key("columns").objects_of(node.columns, [&](const Column& column) { write_column(node, column); });
    write_edges("influences", node.influences);
  }

  void write_consumer(const Node& node) {
    write_heading(node);
    json_.key("reads").objects_of(node.reads, [&](ColumnId read) { write_reference(read); });
  }

  void write_column(const Node& node, const Column& column) {
    json_.key("name").string(column.name.text());
    json_.key("type").string_or_null(column.type_name());
    json_.key("nullable").boolean(column.is_nullable());
    if (column.assumed) json_.key("assumed").boolean(true);
    json_.optional_member("description", column.description());
    write_tags(node, column);
    const std::vector<Step> steps = steps_of(node, static_cast<std::uint32_t>(&column - node.columns.data()));
    json_.optional_member("expression", written_expression(steps));
    if (column.place != nullptr) write_position(node, *column.place);
    if (has_steps_) json_.key("steps").objects_of(steps, [&](const Step& step) { write_step(node, step); });
    write_edges("sources", column.sources);
  }

  void write_position(const Node& node, const Location& location) {
    if (!location.file) return;
    const Position start = location.start();
    json_.key("position").object([&] {
      if (location.file->path() != node.file()) json_.key("file").string(location.file->path());
      json_.key("line").number(start.line);
      json_.key("column").number(start.column);
    });
  }

  void write_step(const Node& node, const Step& step) {
    json_.key("name").string(step.name.text());
    json_.key("sql").string(step.sql);
    json_.key("depth").number(step.depth);
    json_.optional_member("cte", step.cte.text());
    json_.optional_member("macro", step.macro.text());
    json_.optional_member("remark", step.remark);
    write_position(node, step.location);
  }

  void write_tags(const Node& node, const Column& column) {
    if (!node.relation->schema) return;
    const auto tags = std::ranges::equal_range(node.relation->schema->tags, column.name.lower(),
                                               std::less<>(), &semantic::ColumnTag::column);
    if (!tags.empty())
      json_.key("tags").array_of(tags, [&](const semantic::ColumnTag& tag) { json_.string(tag.tag.text()); });
  }

  void write_edges(std::string_view key, const std::vector<Edge>& edges) {
    json_.key(key).objects_of(edges, [&](const Edge& edge) {
      write_reference(edge.source);
      json_.optional_member("field", edge.field.text());
      json_.key("via").string(via_name(edge.via));
      if (!edge.certain) json_.key("certain").boolean(false);
    });
  }

  void write_reference(ColumnId id) {
    json_.key("relation").string(graph_.relation(id.node).id.text());
    json_.key("column").string(graph_.column(id).name.text());
  }

  JsonWriter json_;
  const Graph& graph_;
  bool has_steps_;
};

}  // namespace

void write_json(std::ostream& out, const Graph& graph, std::string_view dialect, Steps steps) {
  Document(out, graph, steps).write(dialect);
}

void write_relation_json(std::ostream& out, const Graph& graph, ColumnId id) {
  Document(out, graph, Steps::kLeftOut, kSpreadDepth - 1).write_one(id);
}

}  // namespace headwater::lineage
