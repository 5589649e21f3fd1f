#include "tests/lineage/sketch.h"

#include <memory>

#include "base/format.h"
#include "base/text.h"

namespace headwater::lineage {

Sketch::Sketch(std::string_view id, RelationKind kind)
    : relation_{.id = Name(id), .name = Name(split(id, '.').back()), .kind = kind} {}

semantic::ColumnSource Sketch::read(std::string_view source, Via via) {
  const std::vector<std::string_view> parts = split(source, ':');
  const semantic::ColumnSource result{.relation = Name(parts[0]), .column = Name(parts[1]), .via = via};
  relation_.depends_on.push_back(result.relation);
  statement_.reads.push_back({result.relation, {{result.column}}});
  text_ += source;
  return result;
}

Sketch& Sketch::column(std::string_view name, std::initializer_list<std::string_view> sources,
                       std::string_view formula) {
  schema_.columns.push_back({Name(name)});
  semantic::OutputColumn column{.meaning = fingerprint_of(formula)};
  for (const std::string_view source : sources) {
    column.sources.push_back(read(source, Via::kIdentity));
    column.meaning = combine(column.meaning, fingerprint_of(source));
  }
  statement_.columns.push_back(column);
  text_.append(name).append(formula);
  return *this;
}

Sketch& Sketch::filter(std::string_view source) {
  statement_.influences.push_back(read(source, Via::kFilter));
  statement_.rows_meaning = combine(statement_.rows_meaning, fingerprint_of(source));
  return *this;
}

Sketch& Sketch::open() {
  schema_.open = UnknownReason::kUndeclaredSource;
  return *this;
}

Sketch& Sketch::star(std::string_view relation, std::string_view prefix) {
  relation_.depends_on.emplace_back(relation);
  statement_.passes.push_back({.relation = Name(relation), .prefix = Name(prefix)});
  return open();
}

Sketch& Sketch::partial() {
  relation_.status = Status::kPartial;
  return *this;
}

Sketch::operator RelationPtr() const {
  auto relation = std::make_shared<Relation>(relation_);
  auto statement = std::make_shared<semantic::BoundStatement>(statement_);
  relation->schema = statement->schema = std::make_shared<const semantic::Schema>(schema_);
  relation->location.file = make_source_file(relation->name.str() + ".sql", text_);
  relation->text_fingerprint = fingerprint_of(text_);
  if (is_model(relation->kind)) relation->feeds.push_back({statement});
  return relation;
}

Graph graph_of(std::initializer_list<RelationPtr> relations, Assume assume) {
  return build_graph({relations.begin(), relations.size()}, assume);
}

ColumnId place(const Graph& graph, std::string_view written) {
  const std::vector<std::string_view> parts = split(written, ':');
  const NodeId node = graph.find(Name(parts[0])).value();
  return {node, parts.size() == 1 ? ColumnId::kWhole : graph.nodes[node].find_column(Name(parts[1])).value()};
}

std::string spelled(const Graph& graph, std::span<const ColumnId> ids) {
  std::vector<std::string> names;
  for (const ColumnId id : ids) {
    names.push_back(formatted("{}{}{}", graph.relation(id.node).id.text(), id.is_whole() ? "" : ":",
                              graph.column_name(id).text()));
  }
  return join(names, " ");
}

std::string all_columns(const Graph& graph) {
  std::vector<ColumnId> ids;
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (std::uint32_t index = 0; index < graph.nodes[node].columns.size(); ++index)
      ids.push_back({node, index});
  }
  return spelled(graph, ids);
}

}  // namespace headwater::lineage
