#include "ide/document_symbols.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "base/text.h"
#include "ide/describe.h"
#include "ide/navigation.h"
#include "ide/template_support.h"
#include "jinja/template.h"

namespace headwater::ide {
namespace {

using Symbols = std::vector<DocumentSymbol>;
using SymbolKind = DocumentSymbol::Kind;

constexpr std::size_t kMaxFound = 500;

DocumentSymbol item_at(SymbolKind kind, std::string_view name, std::string detail,
                       const Location& name_location, Span whole = {}) {
  const Span span = name_location.span;
  if (whole.empty()) whole = span;
  return {kind,
          with_visible_holes(name),
          std::move(detail),
          {name_location.file, {std::min(whole.begin, span.begin), std::max(whole.end, span.end)}},
          span};
}

Symbols select_items(const InspectedStatement& statement, const resolved::Query& query) {
  Symbols items;
  for (const resolved::DefinitionId index : query.columns) {
    const resolved::Definition& column = tree_of(statement)[index];
    if (column.kind == resolved::Definition::Kind::kColumn && !column.name.empty() &&
        query.span.contains(column.span) && !column.span.empty())
      items.push_back(item_at(SymbolKind::kColumn, column.name.text(), describe_type(column.type),
                              origin_of(statement, column.span).location));
  }
  return items;
}

Symbols statement_symbols(const InspectedStatement& statement) {
  const resolved::Tree& tree = tree_of(statement);
  Symbols items;
  for (const resolved::Definition& cte : tree.definitions) {
    if (cte.kind != resolved::Definition::Kind::kCte || !cte.query || cte.name.empty()) continue;
    const resolved::Query& body = tree[cte.query];
    items.push_back(item_at(SymbolKind::kCte, cte.name.text(), "CTE", origin_of(statement, cte.span).location,
                            origin_of(statement, body.span).location.span));
    items.back().children = select_items(statement, body);
  }
  if (tree.result) {
    // The query's span takes in its CTEs, whose items a star hands on.
    const std::uint32_t after_ctes =
        items.empty() ? 0 : std::ranges::max(items, {}, [](const DocumentSymbol& item) {
                              return item.whole.span.end;
                            }).whole.span.end;
    for (DocumentSymbol& item : select_items(statement, tree[tree.result])) {
      if (item.name_span.begin >= after_ctes) items.push_back(std::move(item));
    }
  }
  return items;
}

Symbols yaml_symbols(Analysis& analysis, const SourceFile& file) {
  Symbols items;
  auto nodes = analysis.project().nodes_described_in(file.path());
  std::ranges::stable_sort(nodes, {}, [](const project::Node& node) { return node.properties.span.begin; });
  for (const project::Node& node : nodes) {
    const Span whole = node.columns.empty() ? Span() : node.columns.back().name_span;
    items.push_back(item_at(SymbolKind::kRelation, node.name.text(),
                            std::string(project::kind_name(node.kind)), node.properties, whole));
    for (const project::DocumentedColumn& column : node.columns)
      items.back().children.push_back(item_at(SymbolKind::kColumn, column.name.text(), column.data_type,
                                              {node.properties.file, column.name_span}));
  }
  return items;
}

DocumentSymbol macro_item(const jinja::Block& block) {
  return item_at(SymbolKind::kMacro, block.name.text(), "", {block.whole.file, block.name_span},
                 block.whole.span);
}

}  // namespace

std::vector<DocumentSymbol> document_symbols(Analysis& analysis, const SourceFilePtr& file) {
  if (project::is_yaml_path(file->path())) return yaml_symbols(analysis, *file);
  Symbols items;
  const engine::Inspection& inspection = analysis.inspect(file);
  if (analysis.templates() != nullptr && inspection.renderings.empty()) {
    for (const jinja::Block& block : jinja::split_blocks(file).blocks) items.push_back(macro_item(block));
  }
  for (const InspectedStatement& statement : inspection.statements) {
    if (!statement.is_first_variant) continue;
    Symbols inner = statement_symbols(statement);
    const lineage::Relation* const relation = analysis.snapshot().find_relation(statement.relation);
    if (statement.role != engine::Role::kStatement || relation == nullptr ||
        inspection.statements.size() == 1) {
      std::ranges::move(inner, std::back_inserter(items));
    } else {
      items.push_back(item_at(SymbolKind::kRelation, relation->name.text(), "",
                              {file, span_at(statement.span.begin, 0)}, statement.span));
      items.back().children = std::move(inner);
    }
  }
  std::ranges::stable_sort(items, {}, &DocumentSymbol::name_span);
  return items;
}

std::vector<DocumentSymbol> search_symbols(Analysis& analysis, std::string_view query) {
  const std::string wanted = to_lower(query);
  Symbols found;
  const auto is_wanted = [&](Name name) {
    return found.size() < kMaxFound && name.lower().text().contains(wanted);
  };
  const std::span<const lineage::RelationPtr> relations = analysis.snapshot().relations;
  for (const lineage::RelationPtr& relation : relations) {
    if (relation->location.file && is_wanted(relation->name))
      found.push_back(item_at(SymbolKind::kRelation, relation->name.text(),
                              std::string(lineage::kind_name(relation->kind)), declaration_of(*relation)));
  }
  if (const TemplateSupport* const templates = analysis.templates()) {
    for (const jinja::Macro* const macro : templates->macros()) {
      if (is_wanted(macro->name())) found.push_back(macro_item(macro->block()));
    }
  }
  for (const lineage::RelationPtr& relation : relations) {
    for (std::size_t index = 0; index < relation->places.size() && !wanted.empty(); ++index) {
      const Name name = relation->schema->columns[index].name;
      if (is_wanted(name) && relation->places[index].file)
        found.push_back(
            item_at(SymbolKind::kColumn, name.text(), relation->name.str(), relation->places[index]));
    }
  }
  return found;
}

std::vector<TextEdit> type_hints(Analysis& analysis, const Location& range) {
  std::map<std::uint32_t, semantic::Type> types;
  for (const InspectedStatement& statement : analysis.inspect(range.file).statements) {
    for (const resolved::Definition& item : tree_of(statement).definitions) {
      if (item.kind != resolved::Definition::Kind::kColumn || !item.expression || item.span.empty()) continue;
      const Origin origin = origin_of(statement, item.span);
      if (item.type.is_known() && origin.is_exact && touches(range.span, origin.location.span.end))
        types.emplace(origin.location.span.end, item.type);
    }
  }
  std::vector<TextEdit> hints;
  hints.reserve(types.size());
  for (const auto& [offset, type] : types)
    hints.push_back({{range.file, {offset, offset}}, ": " + std::string(type.spelling())});
  return hints;
}

}  // namespace headwater::ide
