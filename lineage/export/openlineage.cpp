#include <algorithm>
#include <unordered_set>

#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "lineage/export/export.h"

namespace headwater::lineage {
namespace {

constexpr std::string_view kProducer = "urn:headwater:" HEADWATER_VERSION;
constexpr std::string_view kSpecification = "https://openlineage.io/spec";

/// A name that is partly unknown would match no dataset, so the id stands in for it.
std::string_view dataset_name(const Relation& relation) {
  const std::string_view name = relation.qualified_name;
  return name.empty() || has_hole(name) ? relation.id.text() : name;
}

class EventWriter {
 public:
  EventWriter(std::ostream& out, const Graph& graph, const OpenLineageOptions& options)
      : json_(out, 0), graph_(graph), options_(options) {}

  void write(const Node& node) {
    json_.object([&] {
      json_.key("eventTime").string(options_.event_time);
      json_.key("producer").string(kProducer);
      json_.key("schemaURL").string(formatted("{}/2-0-2/OpenLineage.json#/$defs/JobEvent", kSpecification));
      json_.key("job").object([&] {
        json_.key("namespace").string(options_.job_namespace);
        json_.key("name").string(node.relation->id.text());
      });
      json_.key("inputs").objects_of(
          node.parents, [&](NodeId parent) { write_name(dataset_name(graph_.relation(parent))); });
      json_.key("outputs").array([&] { json_.object([&] { write_output(node); }); });
    });
  }

 private:
  void write_name(std::string_view name) {
    json_.key("namespace").string(options_.dataset_namespace);
    json_.key("name").string(name);
  }

  void write_facet(std::string_view key, std::string_view version, std::string_view type,
                   const auto& write_members) {
    json_.key(key).object([&] {
      json_.key("_producer").string(kProducer);
      json_.key("_schemaURL")
          .string(formatted("{0}/facets/{1}/{2}.json#/$defs/{2}", kSpecification, version, type));
      write_members();
    });
  }

  void write_output(const Node& node) {
    write_name(dataset_name(*node.relation));
    json_.key("facets").object([&] {
      write_facet("schema", "1-2-0", "SchemaDatasetFacet", [&] {
        json_.key("fields").objects_of(node.columns, [&](const Column& column) {
          json_.key("name").string(column.name.text());
          json_.optional_member("type", column.type_name());
          json_.optional_member("description", column.description());
        });
      });
      write_facet("columnLineage", "1-2-0", "ColumnLineageDatasetFacet", [&] { write_column_lineage(node); });
    });
  }

  void write_column_lineage(const Node& node) {
    json_.key("fields").object([&] {
      std::unordered_set<Name> written;
      for (const Column& column : node.columns) {
        if (!written.insert(column.name).second) continue;
        json_.key(column.name.text()).object([&] { write_input_fields("inputFields", column.sources); });
      }
    });
    write_input_fields("dataset", node.influences);
  }

  /// One input field for each column, with a transformation for each of its edges.
  void write_input_fields(std::string_view key, std::span<const Edge> edges) {
    json_.key(key).array([&] {
      while (!edges.empty()) {
        const ColumnId source = edges.front().source;
        const auto end = std::ranges::find_if(edges, [&](const Edge& edge) { return edge.source != source; });
        json_.object([&] {
          write_name(dataset_name(graph_.relation(source.node)));
          json_.key("field").string(graph_.column(source).name.text());
          json_.key("transformations").objects_of(std::span(edges.begin(), end), [&](const Edge& edge) {
            write_transformation(edge);
          });
        });
        edges = std::span(end, edges.end());
      }
    });
  }

  void write_transformation(const Edge& edge) {
    json_.key("type").string(carries_value(edge.via) ? "DIRECT" : "INDIRECT");
    // OpenLineage knows only whole columns, and a part of one is no copy of it.
    const bool is_part = edge.via == Via::kIdentity && !edge.field.empty();
    json_.key("subtype").string(to_upper(via_name(is_part ? Via::kTransformation : edge.via)));
    std::vector<std::string> remarks;
    if (!edge.field.empty()) remarks.push_back("field " + edge.field.str());
    if (!edge.certain) remarks.emplace_back("uncertain");
    json_.optional_member("description", join(remarks, ", "));
  }

  JsonWriter json_;
  const Graph& graph_;
  const OpenLineageOptions& options_;
};

}  // namespace

void write_openlineage(std::ostream& out, const Graph& graph, const OpenLineageOptions& options) {
  for (const Node& node : graph.nodes) {
    const RelationKind kind = node.relation->kind;
    const bool is_job = is_model(kind) || (kind == RelationKind::kTable && !node.parents.empty());
    if (is_job && node.selected && node.relation->is_stored) EventWriter(out, graph, options).write(node);
  }
}

}  // namespace headwater::lineage
