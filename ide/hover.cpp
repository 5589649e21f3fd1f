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
#include "lineage/explanation.h"
#include "parser/macro_star.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;
using Paragraphs = std::vector<std::string>;

constexpr std::size_t kMaxLines = 60;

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

class HoverWriter {
 public:
  HoverWriter(Analysis& analysis, Markup markup)
      : analysis_(analysis), is_plain_(markup == Markup::kPlainText) {}

  std::optional<Hover> hover(const Cursor& cursor) {
    const std::optional<Symbol> symbol = symbol_at(analysis_, cursor);
    Paragraphs text = symbol ? about_symbol(*symbol) : Paragraphs();
    const project::ScannedSql scanned = analysis_.scan(cursor.file);
    const jinja::Tag* const tag = scanned.jinja.tag_at(cursor.offset);
    if (tag != nullptr) add_rendered_text(cursor, text);
    if (text.empty()) return std::nullopt;
    return Hover{symbol ? symbol->location : Location{cursor.file, tag->span}, join(text, "\n\n")};
  }

 private:
  std::string prose(std::string_view text) const {
    return is_plain_ ? std::string(text) : markdown_text(text);
  }
  std::string code(std::string_view text) const {
    return is_plain_ ? std::string(text) : markdown_code(text);
  }

  void add_grain(Paragraphs& text, std::span<const semantic::ProvenKey> keys) const {
    for (const semantic::ProvenKey& key : keys)
      text.push_back(describe_grain(key, [&](Name column) { return code(column.text()); }) + ".");
  }

  std::string code_block(std::string_view language, std::string_view text) {
    const std::string visible = with_visible_holes(parser::with_visible_stars(text));
    const std::vector<std::string_view> lines = split(visible, '\n');
    std::vector<std::string> shown(
        lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(std::min(lines.size(), kMaxLines)));
    if (lines.size() > kMaxLines) shown.push_back(formatted("… and {} more", lines.size() - kMaxLines));
    return is_plain_ ? join(shown, "\n") : markdown_block(language, join(shown, "\n"));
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

  void add_origin(const Column& origin, Paragraphs& text) {
    if (const auto* const stored = std::get_if<lineage::ColumnName>(&origin)) {
      text.push_back("From " + code(display_name(analysis_, stored->relation) + "." + stored->column.str()));
      return;
    }
    const auto& local = std::get<Local>(origin);
    if (!local.definition().expression) return;
    const Span expression = tree_of(*local.statement)[local.definition().expression].span;
    const Name relation = local.statement->relation;
    text.push_back(relation.empty()
                       ? "Computed as"
                       : formatted("Computed in {} as", code(display_name(analysis_, relation))));
    text.push_back(code_block("sql", expression.in(local.statement->rendering->text)));
  }

  Paragraphs about_column(const Column& column) {
    semantic::Column shown;
    if (const Local* const local = std::get_if<Local>(&column)) {
      shown = {local->definition().name, local->definition().type};
    } else if (const semantic::Column* const stored =
                   find_stored_column(analysis_, std::get<lineage::ColumnName>(column))) {
      shown = *stored;
    } else {
      return {};
    }
    const std::vector<Column> chain = upstream_chain(analysis_, column, Follow::kValue);
    Paragraphs text{
        code_block("sql", formatted("{} {}{}", shown.name.text(), describe_type(shown.type),
                                    shown.type.is_unknown() || shown.type.never_null() ? "" : " nullable"))};
    if (!shown.type.is_fully_known())
      text.push_back(formatted("Its type is not known: {}.", lineage::explanation_of(shown.type.reason())));
    if (const std::string_view description = find_description(analysis_, chain); !description.empty())
      text.push_back(prose(description));
    add_origin(chain.back(), text);
    return text;
  }

  Paragraphs about_local(const Local& local) {
    const resolved::Tree& tree = tree_of(*local.statement);
    const resolved::Definition& definition = local.definition();
    if (definition.kind == Kind::kFunction) {
      const std::vector<std::string> signatures =
          describe_function(analysis_.dialect(), definition.name.text());
      return signatures.empty() ? Paragraphs() : Paragraphs{code_block("sql", join(signatures, "\n"))};
    }
    if (definition.kind == Kind::kCte && definition.query) {
      const resolved::Query& body = tree[definition.query];
      Paragraphs text{"CTE " + code(definition.name.text())};
      headwater::analysis::KeyProver prover(tree);
      add_grain(text, prover.of_query(body));
      text.push_back(column_table(tree, body.columns, body.open));
      return text;
    }
    for (const resolved::Source& source : tree.sources) {
      if (definition.kind == Kind::kTableAlias && source.span.contains(definition.span) &&
          source.name == definition.name)
        return {"alias " + code(definition.name.text()), column_table(tree, source.columns, source.open)};
    }
    return {code_block("sql", formatted("{} {}", definition.name.text(), describe_type(definition.type)))};
  }

  Paragraphs about_relation(const lineage::Relation& relation) {
    Paragraphs text{
        formatted("{} {}", lineage::kind_name(relation.kind), code(display_name(analysis_, relation.id)))};
    if (!relation.description.empty()) text.push_back(prose(relation.description));
    if (!relation.schema) return text;
    add_grain(text, relation.schema->proven_keys);
    text.push_back(column_table(relation.schema->columns, relation.schema->open.has_value()));
    return text;
  }

  Paragraphs about_variable(const TemplateVariable& variable, const SourceFile& file) {
    const std::string what = variable.macro.empty() ? "variable " + code(variable.name)
                                                    : formatted("parameter {} of {}", code(variable.name),
                                                                code(variable.macro.in(file.text())));
    return {what, code_block("jinja", variable.tag.in(file.text()))};
  }

  Paragraphs about_symbol(const Symbol& symbol) {
    if (const std::optional<Column> column = column_of(symbol)) return about_column(*column);
    if (const auto* const local = symbol.as<Local>()) return about_local(*local);
    if (const auto* const relation = symbol.as<RelationSymbol>()) return about_relation(*relation->relation);
    if (const auto* const macro = symbol.as<MacroSymbol>())
      return {code_block("jinja", "macro " + describe_macro(*macro->macro))};
    if (const auto* const star = symbol.as<StarSymbol>())
      return {column_table(tree_of(*star->statement), star->star->columns, star->star->open)};
    if (const auto* const docs = symbol.as<DocsSymbol>()) return {prose(trim(docs->body.text()))};
    if (const auto* const own = symbol.as<TemplateVariable>())
      return about_variable(*own, *symbol.location.file);
    const VariableSymbol& variable = *symbol.as<VariableSymbol>();
    const project::Json* const value = analysis_.templates()->value_of(variable, *symbol.location.file);
    if (value == nullptr) return {};
    return {
        code_block("jinja", formatted("var {} = {}", variable.name,
                                      value->dump(-1, ' ', false, project::Json::error_handler_t::replace)))};
  }

  void add_rendered_text(const Cursor& cursor, Paragraphs& text) {
    for (const auto& rendering : analysis_.inspect(cursor.file).renderings) {
      const std::optional<Span> printed = rendering->map.printed_by(cursor.offset);
      if (!printed || trim(printed->in(rendering->text)).empty()) continue;
      text.emplace_back("Renders to");
      text.push_back(code_block("sql", trim(printed->in(rendering->text))));
      return;
    }
  }

  Analysis& analysis_;
  bool is_plain_;
};

}  // namespace

std::optional<Hover> hover(Analysis& analysis, const Cursor& cursor, Markup markup) {
  return HoverWriter(analysis, markup).hover(cursor);
}

}  // namespace headwater::ide
