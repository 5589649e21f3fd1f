#include "tests/engine/facts.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/format.h"
#include "base/text.h"
#include "engine/inspector.h"
#include "semantic/resolved/tree.h"

namespace headwater::engine::testing {
namespace {

std::string listed(const std::vector<std::string>& items, std::string_view separator = ", ") {
  return items.empty() ? "none" : join(items, separator);
}

std::string sorted_list(std::vector<std::string> items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return listed(items);
}

std::string edges_text(const lineage::Graph& graph, std::span<const lineage::Edge> edges, bool with_via) {
  std::vector<std::string> items;
  for (const lineage::Edge& edge : edges) {
    std::string& item = items.emplace_back(graph.relation(edge.source.node).name.text());
    item.append(".").append(graph.column_name(edge.source).text());
    if (!edge.field.empty()) item.append(".").append(edge.field.text());
    if (!edge.certain) item += '?';
    if (with_via) item.append(" ").append(lineage::via_name(edge.via));
  }
  return sorted_list(std::move(items));
}

std::string_view type_text(const lineage::Column& column) { return column.type.spelling(); }

std::string columns_text(const lineage::Node& node, bool with_types) {
  std::vector<std::string> items;
  items.reserve(node.columns.size());
  for (const lineage::Column& column : node.columns) {
    items.push_back(with_types ? formatted("{} {}", column.name.text(), type_text(column))
                               : column.name.str());
  }
  return listed(items, with_types ? " | " : ", ");
}

std::string compiled_text(const Snapshot& snapshot, Name id) {
  const auto model = std::ranges::find(snapshot.compiled, id, &CompiledModel::id);
  if (model == snapshot.compiled.end()) return "none";
  const std::vector<std::string_view> words = split_words(model->sql);
  return join(std::vector<std::string>(words.begin(), words.end()), " ");
}

std::string keys_and_tags(const semantic::Schema& schema) {
  std::string text;
  for (const semantic::Key& key : schema.keys) {
    text += key.is_grain ? "\n  grain" : "\n  key";
    for (const Name column : key.columns) text += formatted(" {}", column.text());
  }
  for (const semantic::ProvenKey& key : schema.proven_keys) {
    text += "\n  proven";
    for (const Name column : key) text += formatted(" {}", column.text());
  }
  for (const semantic::Domain& domain : schema.domains)
    text +=
        formatted("\n  {} in {}, {} values", domain.column.text(), domain.unit.text(), domain.values.size());
  for (const auto& [column, tag, from_relation, from_column] : schema.tags)
    text += formatted("\n  {} is {}, from {}.{}", column.text(), tag.text(), from_relation.text(),
                      from_column.text());
  return text;
}

std::string inspection_text(const Inspector& inspector, const SourceFilePtr& file) {
  std::string text =
      formatted("{} compiles to {}\n", file->path(), inspector.compile(file).value_or("nothing"));
  for (const InspectedStatement& statement : inspector.inspect(file).statements) {
    text += formatted("  {}, {}: {}", statement.relation.text(), statement.names_columns,
                      statement.span.in(statement.rendering->text));
    for (const auto& definition : statement.bound->tree->definitions) {
      text += formatted("\n    {} {} of {} at {}", definition.name.text(), definition.type.spelling(),
                        definition.relation.text(),
                        place_text(statement.rendering->map.origin_of(definition.span).location));
    }
    for (const Problem& problem : statement.bound->problems) text += "\n    " + problem.message;
    text += keys_and_tags(*statement.bound->schema) + "\n";
  }
  return text;
}

std::string inspector_text(const Snapshot& snapshot) {
  std::map<std::string, SourceFilePtr> files;
  for (const SourceFilePtr& script : snapshot.project->scripts) files[script->path()] = script;
  for (const project::NodePtr& node : snapshot.project->nodes) {
    if (node->sql.file) files[node->path] = node->sql.file;
  }
  std::string text;
  for (const auto& [path, file] : files) text += inspection_text(*snapshot.inspector, file);
  for (const lineage::RelationPtr& relation : snapshot.relations)
    text += formatted("{} is used in {}\n", relation->id.text(),
                      listed(snapshot.inspector->files_using(relation->id)));
  return text;
}

}  // namespace

std::string column_fact(const lineage::Graph& graph, const lineage::Column& column, std::string_view key) {
  if (key == "type") return std::string(type_text(column));
  if (key == "nullable") return formatted("{}", column.is_nullable());
  if (key == "assumed") return formatted("{}", column.assumed);
  if (key == "lineage" || key == "via") return edges_text(graph, column.sources, key == "via");
  throw std::invalid_argument(formatted("a column has no fact `{}`", key));
}

std::string relation_fact(const Snapshot& snapshot, const lineage::Graph& graph, const lineage::Node& node,
                          std::string_view key) {
  const lineage::Relation& relation = *node.relation;
  if (key == "status") {
    return std::string(lineage::status_name(relation.status)) +
           (relation.reason ? formatted(" {}", reason_name(*relation.reason)) : "");
  }
  if (key == "kind") return std::string(lineage::kind_name(relation.kind));
  if (key == "open") return formatted("{}", node.is_open());
  if (key == "names" || key == "columns") return columns_text(node, key == "columns");
  if (key == "influences") return edges_text(graph, node.influences, true);
  if (key == "sql") return compiled_text(snapshot, relation.id);
  if (key != "depends_on") throw std::invalid_argument(formatted("a relation has no fact `{}`", key));
  std::vector<std::string> names;
  names.reserve(relation.depends_on.size());
  for (const Name id : relation.depends_on) names.push_back(snapshot.find_relation(id)->name.str());
  return sorted_list(std::move(names));
}

std::string place_text(const Location& location) {
  if (!location.file) return "nowhere";
  return formatted("{}:{}:{}", location.file->path(), location.start().line, location.start().column);
}

std::string label_of(const Diagnostic& diagnostic) {
  return formatted("{}[{}]", severity_name(diagnostic.rule.severity), diagnostic.rule.name);
}

std::string describe(const Diagnostic& diagnostic) {
  const Position end = diagnostic.location.file ? diagnostic.location.end() : Position();
  std::string text = formatted("{}-{}:{} {}: {}", place_text(diagnostic.location), end.line, end.column,
                               label_of(diagnostic), diagnostic.message);
  if (!diagnostic.help.empty()) text += formatted(" (help: {})", diagnostic.help);
  for (const Diagnostic::Related& related : diagnostic.related)
    text += formatted(" (related: {})", place_text(related.location));
  return text;
}

std::string describe(const Snapshot& snapshot) {
  std::string text;
  for (const Diagnostic& diagnostic : snapshot.diagnostics) text += describe(diagnostic) + "\n";
  for (const Fix& fix : snapshot.fixes) {
    for (const lint::Edit& edit : fix.edits)
      text += formatted("fix at {}: {}\n", place_text(edit.location), edit.text);
  }
  const lineage::Graph graph = lineage::build_graph(snapshot.relations);
  for (const lineage::Node& node : graph.nodes) {
    text += formatted("{} at {}", node.relation->id.text(), place_text(node.relation->location));
    text += formatted(", {}: {}", node.relation->qualified_name, node.relation->description);
    for (const std::string_view key : {"status", "open", "columns", "influences", "depends_on", "sql"}) {
      text += formatted("; {}: {}", key, relation_fact(snapshot, graph, node, key));
    }
    for (const lineage::Column& column : node.columns) {
      text += formatted("\n  {} at {}: {}; nullable: {}", column.name.text(),
                        place_text(column.place == nullptr ? Location() : *column.place),
                        column_fact(graph, column, "via"), column.is_nullable());
    }
    for (const Name parent : node.relation->depends_on) text += formatted("\n  after {}", parent.text());
    if (node.relation->schema) text += keys_and_tags(*node.relation->schema);
    text += "\n";
  }
  return snapshot.inspector ? text + inspector_text(snapshot) : text;
}

}  // namespace headwater::engine::testing
