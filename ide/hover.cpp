#include "ide/hover.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/proven_keys.h"
#include "base/format.h"
#include "base/markdown.h"
#include "base/text.h"
#include "ide/column_origin.h"
#include "ide/describe.h"
#include "ide/template_support.h"
#include "parser/macro_star.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;
using Paragraphs = std::vector<std::string>;

void add_grain(Paragraphs& text, std::span<const semantic::ProvenKey> keys) {
  for (const semantic::ProvenKey& key : keys) {
    std::vector<std::string> names;
    for (const Name column : key) names.push_back(markdown_code(column.text()));
    text.push_back(key.empty() ? "At most one row."
                               : formatted("One row for each {}.", join(names, " and ")));
  }
}

constexpr std::size_t kMaxLines = 60;

std::string code_block(std::string_view language, std::string_view text) {
  const std::string visible = with_visible_holes(parser::with_visible_stars(text));
  const std::vector<std::string_view> lines = split(visible, '\n');
  std::vector<std::string> shown(
      lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(std::min(lines.size(), kMaxLines)));
  if (lines.size() > kMaxLines) shown.push_back(formatted("… and {} more", lines.size() - kMaxLines));
  return markdown_block(language, join(shown, "\n"));
}

/// A line for each column, with the types aligned.
std::string column_table(std::span<const semantic::Column> columns, bool is_open) {
  std::size_t width = 0;
  for (const semantic::Column& column : columns)
    width = std::max(width, count_code_points(column.name.text()));
  std::vector<std::string> lines;
  for (const semantic::Column& column : columns)
    lines.push_back(formatted("{:{}}  {}", column.name.text(), width, describe_type(column.type)));
  if (is_open) lines.emplace_back("-- it may have more columns");
  return code_block("sql", join(lines, "\n"));
}

std::string column_table(const resolved::Tree& tree, std::span<const resolved::DefinitionId> definitions,
                         bool is_open) {
  std::vector<semantic::Column> columns;
  for (const resolved::DefinitionId index : definitions)
    columns.push_back({tree[index].name, tree[index].type});
  return column_table(columns, is_open);
}

std::string display_name(Analysis& analysis, Name id) {
  const project::Node* const node = analysis.node(id);
  if (node != nullptr && node->source) return node->source->source_name.str() + "." + node->name.str();
  const lineage::Relation* const relation = analysis.snapshot().find_relation(id);
  return relation == nullptr ? id.str() : relation->name.str();
}

/// The nearest one on the way upstream.
std::string_view find_description(Analysis& analysis, std::span<const Column> chain) {
  for (const Column& column : chain) {
    const Local* const local = std::get_if<Local>(&column);
    if (local != nullptr && local->definition().kind != Kind::kColumn &&
        local != std::get_if<Local>(chain.data()))
      continue;
    const lineage::ColumnName name =
        local == nullptr ? std::get<lineage::ColumnName>(column)
                         : lineage::ColumnName{local->statement->relation, local->definition().name};
    const lineage::Relation* const relation = analysis.snapshot().find_relation(name.relation);
    if (relation == nullptr) continue;
    for (const lineage::ColumnNote& note : relation->notes) {
      if (note.column.lower() == name.column.lower() && !note.description.empty()) return note.description;
    }
  }
  return {};
}

void add_origin(Analysis& analysis, const Column& origin, Paragraphs& text) {
  if (const auto* const stored = std::get_if<lineage::ColumnName>(&origin)) {
    text.push_back("From " +
                   markdown_code(display_name(analysis, stored->relation) + "." + stored->column.str()));
    return;
  }
  const auto& local = std::get<Local>(origin);
  if (!local.definition().expression) return;
  const Span expression = tree_of(*local.statement)[local.definition().expression].span;
  const Name relation = local.statement->relation;
  text.push_back(relation.empty()
                     ? "Computed as"
                     : formatted("Computed in {} as", markdown_code(display_name(analysis, relation))));
  text.push_back(code_block("sql", expression.in(local.statement->rendering->text)));
}

Paragraphs about_column(Analysis& analysis, const Column& column) {
  semantic::Column shown;
  if (const Local* const local = std::get_if<Local>(&column)) {
    shown = {local->definition().name, local->definition().type};
  } else if (const semantic::Column* const stored =
                 find_stored_column(analysis, std::get<lineage::ColumnName>(column))) {
    shown = *stored;
  } else {
    return {};
  }
  const std::vector<Column> chain = upstream_chain(analysis, column, Follow::kValue);
  Paragraphs text{code_block("sql", formatted("{} {}{}", shown.name.text(), describe_type(shown.type),
                                              shown.type.never_null() ? "" : " nullable"))};
  if (const std::string_view description = find_description(analysis, chain); !description.empty())
    text.push_back(markdown_text(description));
  add_origin(analysis, chain.back(), text);
  return text;
}

Paragraphs about_local(Analysis& analysis, const Local& local) {
  const resolved::Tree& tree = tree_of(*local.statement);
  const resolved::Definition& definition = local.definition();
  if (definition.kind == Kind::kFunction) {
    const std::vector<std::string> signatures = describe_function(analysis.dialect(), definition.name.text());
    return signatures.empty() ? Paragraphs() : Paragraphs{code_block("sql", join(signatures, "\n"))};
  }
  if (definition.kind == Kind::kCte && definition.query) {
    const resolved::Query& body = tree[definition.query];
    Paragraphs text{"CTE " + markdown_code(definition.name.text())};
    headwater::analysis::KeyProver prover(tree);
    add_grain(text, prover.of_query(body));
    text.push_back(column_table(tree, body.columns, body.open));
    return text;
  }
  for (const resolved::Source& source : tree.sources) {
    if (definition.kind == Kind::kTableAlias && source.span.contains(definition.span) &&
        source.name == definition.name)
      return {"alias " + markdown_code(definition.name.text()),
              column_table(tree, source.columns, source.open)};
  }
  return {code_block("sql", formatted("{} {}", definition.name.text(), describe_type(definition.type)))};
}

Paragraphs about_relation(Analysis& analysis, const lineage::Relation& relation) {
  Paragraphs text{formatted("{} {}", lineage::kind_name(relation.kind),
                            markdown_code(display_name(analysis, relation.id)))};
  if (!relation.description.empty()) text.push_back(markdown_text(relation.description));
  if (!relation.schema) return text;
  add_grain(text, relation.schema->proven_keys);
  text.push_back(column_table(relation.schema->columns, relation.schema->open.has_value()));
  return text;
}

Paragraphs about_symbol(Analysis& analysis, const Symbol& symbol) {
  if (const std::optional<Column> column = column_of(symbol)) return about_column(analysis, *column);
  if (const auto* const local = symbol.as<Local>()) return about_local(analysis, *local);
  if (const auto* const relation = symbol.as<RelationSymbol>())
    return about_relation(analysis, *relation->relation);
  if (const auto* const macro = symbol.as<MacroSymbol>())
    return {code_block("jinja", "macro " + describe_macro(*macro->macro))};
  if (const auto* const star = symbol.as<StarSymbol>())
    return {column_table(tree_of(*star->statement), star->star->columns, star->star->open)};
  const VariableSymbol& variable = *symbol.as<VariableSymbol>();
  const project::Json* const value = analysis.templates()->value_of(variable, *symbol.location.file);
  if (value == nullptr) return {};
  return {
      code_block("jinja", formatted("var {} = {}", variable.name,
                                    value->dump(-1, ' ', false, project::Json::error_handler_t::replace)))};
}

void add_rendered_text(Analysis& analysis, const Cursor& cursor, Paragraphs& text) {
  for (const auto& rendering : analysis.inspect(cursor.file).renderings) {
    const std::optional<Span> printed = rendering->map.printed_by(cursor.offset);
    if (!printed || trim(printed->in(rendering->text)).empty()) continue;
    text.emplace_back("Renders to");
    text.push_back(code_block("sql", trim(printed->in(rendering->text))));
    return;
  }
}

}  // namespace

std::optional<Hover> hover(Analysis& analysis, const Cursor& cursor) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  Paragraphs text = symbol ? about_symbol(analysis, *symbol) : Paragraphs();
  const project::ScannedSql scanned = analysis.scan(cursor.file);
  const jinja::Tag* const tag = scanned.jinja.tag_at(cursor.offset);
  if (tag != nullptr) add_rendered_text(analysis, cursor, text);
  if (text.empty()) return std::nullopt;
  return Hover{symbol ? symbol->location : Location{cursor.file, tag->span}, join(text, "\n\n")};
}

}  // namespace headwater::ide
