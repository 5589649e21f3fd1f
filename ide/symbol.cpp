#include "ide/symbol.h"

#include "base/text.h"
#include "ide/template_support.h"
#include "jinja/macro_file.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;

std::optional<Symbol> template_symbol_at(Analysis& analysis, const Cursor& cursor) {
  if (std::optional<TemplateVariable> variable = variable_at(jinja::scan(cursor.file->text()), cursor.offset))
    return Symbol{{cursor.file, word_at(cursor.file->text(), cursor.offset)}, std::move(*variable)};
  for (const CallSite& call : analysis.template_calls(*cursor.file)) {
    if (!touches(call.name_span.to(call.inside), cursor.offset)) continue;
    std::optional<Symbol> symbol = analysis.templates()->meaning_of(analysis, cursor.file, call);
    // A relation is all of its call. The arguments after the name of a macro or a variable are not.
    if (symbol && (symbol->as<RelationSymbol>() != nullptr || cursor.offset <= symbol->location.span.end))
      return symbol;
  }
  return std::nullopt;
}

/// A select item with no alias has its whole expression for a span, and no name to point at.
bool has_written_name(const resolved::Tree& tree, const resolved::Definition& definition) {
  return !definition.span.empty() &&
         (!definition.expression || tree[definition.expression].span != definition.span ||
          tree[definition.expression].kind == ast::ExprKind::kColumnRef);
}

std::optional<Symbol> sql_symbol_at(Analysis& analysis, const InspectedStatement& statement,
                                    std::uint32_t offset) {
  const resolved::Tree& tree = tree_of(statement);
  const auto symbol = [&](Span span, resolved::DefinitionId index) -> std::optional<Symbol> {
    const Location location = origin_of(statement, span).location;
    const resolved::Definition& definition = tree[index];
    if (definition.kind == Kind::kTable) return relation_symbol(analysis, location, definition.relation);
    return Symbol{location, Local{&statement, index}};
  };
  for (const resolved::Use& use : tree.uses) {
    if (touches(use.span, offset)) return symbol(use.span, use.definition);
  }
  for (const resolved::Query& query : tree.queries) {
    for (const resolved::Star& star : query.stars) {
      if (touches(star.span, offset))
        return Symbol{origin_of(statement, star.span).location, StarSymbol{&statement, &star}};
    }
  }
  for (const resolved::DefinitionId index : ids_of(tree.definitions)) {
    const resolved::Definition& definition = tree[index];
    if (touches(definition.span, offset) && has_written_name(tree, definition))
      return symbol(definition.span, index);
  }
  return std::nullopt;
}

/// The table that a call at the cursor prints and nothing else, as Dataform's `ref` does.
std::optional<Symbol> printed_table_at(Analysis& analysis, const InspectedStatement& statement,
                                       std::uint32_t offset) {
  const std::optional<Span> printed = statement.rendering->map.printed_by(offset);
  const resolved::Tree& tree = tree_of(statement);
  for (const resolved::Use& use : tree.uses) {
    if (printed && use.span.contains(*printed) && tree[use.definition].kind == Kind::kTable)
      return relation_symbol(analysis, origin_of(statement, use.span).location,
                             tree[use.definition].relation);
  }
  return std::nullopt;
}

/// A column or a table in the DDL that declares it.
std::optional<Symbol> declaration_at(Analysis& analysis, const Cursor& cursor) {
  const auto is_here = [&](const Location& location) {
    return location.file && touches(location.span, cursor.offset) &&
           location.file->path() == cursor.file->path() && location.file->text() == cursor.file->text();
  };
  for (const lineage::RelationPtr& relation : analysis.snapshot().relations) {
    if (is_here(relation->location) &&
        ends_with_ignoring_case(without_quotes(relation->location).text(), relation->name.text()))
      return Symbol{relation->location, RelationSymbol{relation.get()}};
    if (relation->kind == lineage::RelationKind::kModel && analysis.project().kind->names_models_by_file)
      continue;
    for (std::size_t index = 0; index < relation->places.size(); ++index) {
      const Location& place = relation->places[index];
      if (is_here(place))
        return Symbol{place, lineage::ColumnName{relation->id, relation->schema->columns[index].name}};
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(const Symbol& symbol) {
  if (const auto* const relation = symbol.as<RelationSymbol>()) return relation->relation->name.text();
  if (const auto* const macro = symbol.as<MacroSymbol>()) return macro->macro->block().name.text();
  if (const auto* const variable = symbol.as<VariableSymbol>()) return variable->name;
  const auto* const own = symbol.as<TemplateVariable>();
  return own == nullptr ? "" : own->name;
}

std::optional<Symbol> relation_symbol(Analysis& analysis, const Location& location, Name id) {
  const lineage::Relation* const relation = analysis.snapshot().find_relation(id);
  return relation == nullptr ? std::nullopt : std::optional(Symbol{location, RelationSymbol{relation}});
}

std::optional<Symbol> symbol_at(Analysis& analysis, const Cursor& cursor) {
  if (const TemplateSupport* const templates = analysis.templates()) {
    if (std::optional<Symbol> symbol = template_symbol_at(analysis, cursor)) return symbol;
    if (project::is_yaml_path(cursor.file->path())) {
      if (std::optional<Symbol> symbol = templates->property_at(analysis, cursor)) return symbol;
    }
  }
  const engine::Inspection& inspection = analysis.inspect(cursor.file);
  for (const InspectedStatement& statement : inspection.statements) {
    const std::optional<std::uint32_t> offset = rendered_offset(statement, cursor.offset);
    std::optional<Symbol> symbol = offset ? sql_symbol_at(analysis, statement, *offset) : std::nullopt;
    if (!symbol && analysis.templates() == nullptr)
      symbol = printed_table_at(analysis, statement, cursor.offset);
    if (symbol) return symbol;
  }
  const bool is_model = analysis.project().kind->names_models_by_file && !inspection.renderings.empty();
  return is_model ? std::nullopt : declaration_at(analysis, cursor);
}

}  // namespace headwater::ide
