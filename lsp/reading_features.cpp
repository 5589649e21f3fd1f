#include <array>

#include "ide/code_lens.h"
#include "ide/document_symbols.h"
#include "ide/folding.h"
#include "ide/hierarchy.h"
#include "ide/hover.h"
#include "ide/lineage_page.h"
#include "ide/navigation.h"
#include "ide/semantic_tokens.h"
#include "lsp/features.h"

namespace headwater::lsp {
namespace {

using AtPosition = protocol::TextDocumentPositionParams;
using Needs = Feature::Needs;

protocol::SymbolKind symbol_kind(ide::DocumentSymbol::Kind kind) {
  switch (kind) {
    case ide::DocumentSymbol::Kind::kRelation: return protocol::SymbolKind::kClass;
    case ide::DocumentSymbol::Kind::kCte: return protocol::SymbolKind::kStruct;
    case ide::DocumentSymbol::Kind::kColumn: return protocol::SymbolKind::kField;
    case ide::DocumentSymbol::Kind::kMacro: break;
  }
  return protocol::SymbolKind::kFunction;
}

std::optional<protocol::Hover> hover(const Request& request, const AtPosition& params) {
  const bool is_markdown = request.abilities.markdown_hover;
  const std::optional<ide::Hover> found =
      ide::hover(request.analysis, request.cursor(params.position),
                 is_markdown ? ide::Markup::kMarkdown : ide::Markup::kPlainText);
  if (!found) return std::nullopt;
  return protocol::Hover{{.kind = is_markdown ? "markdown" : "plaintext", .value = found->text},
                         request.translator.range(found->location)};
}

std::optional<std::vector<protocol::Location>> definition(const Request& request, const AtPosition& params) {
  const std::optional<Location> found =
      ide::find_definition(request.analysis, request.cursor(params.position));
  if (!found) return std::nullopt;
  return std::vector{request.translator.location(*found)};
}

std::vector<protocol::Location> references(const Request& request, const protocol::ReferenceParams& params) {
  const bool with_definition = !params.context || params.context->includeDeclaration;
  return translate_each(
      ide::find_references(request.analysis, request.cursor(params.position), with_definition),
      [&](const Location& location) { return request.translator.location(location); });
}

std::vector<protocol::DocumentHighlight> highlights(const Request& request, const AtPosition& params) {
  return translate_each(ide::find_highlights(request.analysis, request.cursor(params.position)),
                        [&](const Location& location) {
                          return protocol::DocumentHighlight{request.translator.range(location)};
                        });
}

std::vector<protocol::DocumentSymbol> translate_symbols(const Translator& translator,
                                                        const std::vector<ide::DocumentSymbol>& symbols) {
  return translate_each(symbols, [&](const ide::DocumentSymbol& symbol) {
    return protocol::DocumentSymbol{.name = symbol.name,
                                    .detail = symbol.detail,
                                    .kind = symbol_kind(symbol.kind),
                                    .range = translator.range(symbol.whole),
                                    .selectionRange = translator.range({symbol.whole.file, symbol.name_span}),
                                    .children = translate_symbols(translator, symbol.children)};
  });
}

void flatten(const Translator& translator, const std::vector<ide::DocumentSymbol>& symbols,
             const std::string& container, std::vector<protocol::SymbolInformation>& flat) {
  for (const ide::DocumentSymbol& symbol : symbols) {
    flat.push_back({symbol.name, symbol_kind(symbol.kind), container, translator.location(symbol.whole)});
    flatten(translator, symbol.children, symbol.name, flat);
  }
}

Json document_symbols(const Request& request, const protocol::TextDocumentParams& /*params*/) {
  const std::vector<ide::DocumentSymbol> symbols = ide::document_symbols(request.analysis, request.file());
  if (request.abilities.nested_symbols) return translate_symbols(request.translator, symbols);
  std::vector<protocol::SymbolInformation> flat;
  flatten(request.translator, symbols, "", flat);
  return flat;
}

/// Each token's place is given relative to the one before it.
protocol::SemanticTokens semantic_tokens(const Request& request,
                                         const protocol::TextDocumentParams& /*params*/) {
  protocol::SemanticTokens result;
  protocol::Position last;
  for (const ide::SemanticToken& token : ide::semantic_tokens(request.analysis, request.file())) {
    const auto [start, end] = request.translator.range({request.file(), token.span});
    result.data.insert(
        result.data.end(),
        {start.line - last.line, start.character - (start.line == last.line ? last.character : 0),
         end.character - start.character, static_cast<std::size_t>(token.kind),
         token.is_declaration ? 1U : 0U});
    last = start;
  }
  return result;
}

/// Null leaves YAML to the editor, which folds it by its indentation.
std::optional<std::vector<protocol::FoldingRange>> folding_ranges(
    const Request& request, const protocol::TextDocumentParams& /*params*/) {
  if (project::is_yaml_path(request.path)) return std::nullopt;
  return translate_each(ide::folds_in(request.analysis, request.file()), [](const ide::Fold& fold) {
    protocol::FoldingRange range{fold.first - 1, fold.last - 1};
    if (fold.is_comment) range.kind = "comment";
    return range;
  });
}

std::vector<protocol::CodeLens> code_lenses(const Request& request,
                                            const protocol::TextDocumentParams& /*params*/) {
  return translate_each(ide::code_lenses(request.analysis, request.file()), [&](const ide::CodeLens& lens) {
    return protocol::CodeLens{request.translator.range(lens.location), {lens.title}};
  });
}

std::vector<protocol::SymbolInformation> workspace_symbols(const Request& request,
                                                           const protocol::WorkspaceSymbolParams& params) {
  return translate_each(ide::search_symbols(request.analysis, params.query),
                        [&](const ide::DocumentSymbol& symbol) {
                          return protocol::SymbolInformation{
                              .name = symbol.name,
                              .kind = symbol_kind(symbol.kind),
                              .containerName = symbol.detail,
                              .location = request.translator.location({symbol.whole.file, symbol.name_span})};
                        });
}

std::vector<protocol::InlayHint> inlay_hints(const Request& request,
                                             const protocol::TextDocumentRangeParams& params) {
  return translate_each(ide::type_hints(request.analysis, request.range(params.range)),
                        [&](const ide::TextEdit& hint) {
                          return protocol::InlayHint{.position = request.translator.range(hint.location).end,
                                                     .label = hint.text,
                                                     .kind = protocol::InlayHintKind::kType};
                        });
}

protocol::CallHierarchyItem hierarchy_item(const Request& request, const lineage::Relation& relation) {
  const protocol::Location place = request.translator.location(ide::declaration_of(relation));
  return {.name = relation.name.str(),
          .kind = symbol_kind(ide::DocumentSymbol::Kind::kRelation),
          .detail = std::string(lineage::kind_name(relation.kind)),
          .uri = place.uri,
          .range = place.range,
          .selectionRange = place.range,
          .data = relation.id.str()};
}

std::optional<std::vector<protocol::CallHierarchyItem>> prepare_hierarchy(const Request& request,
                                                                          const AtPosition& params) {
  const lineage::Relation* const relation =
      ide::relation_at(request.analysis, request.cursor(params.position));
  if (relation == nullptr || !relation->location.file) return std::nullopt;
  return std::vector{hierarchy_item(request, *relation)};
}

template <typename Call, auto kFindNeighbours>
std::optional<std::vector<Call>> hierarchy_calls(const Request& request,
                                                 const protocol::CallHierarchyCallsParams& params) {
  const lineage::Relation* const relation = request.analysis.snapshot().find_relation(Name(params.item.data));
  if (relation == nullptr || !relation->location.file) return std::nullopt;
  const auto range_of = [&](const Location& mention) { return request.translator.range(mention); };
  return translate_each(kFindNeighbours(request.analysis, *relation), [&](const ide::Neighbour& neighbour) {
    return Call{hierarchy_item(request, *neighbour.relation), translate_each(neighbour.mentions, range_of)};
  });
}

constexpr auto kIncomingCalls =
    hierarchy_calls<protocol::CallHierarchyIncomingCall, ide::downstream_relations>;
constexpr auto kOutgoingCalls = hierarchy_calls<protocol::CallHierarchyOutgoingCall, ide::upstream_relations>;

std::optional<protocol::CompiledSql> compiled_sql(const Request& request,
                                                  const protocol::TextDocumentParams& /*params*/) {
  std::optional<std::string> sql = request.analysis.inspector().compile(request.file());
  if (!sql) return std::nullopt;
  return protocol::CompiledSql{*std::move(sql)};
}

protocol::LineagePage lineage_page(const Request& request, const AtPosition& params) {
  ide::LineagePage page = ide::lineage_page(request.analysis, request.cursor(params.position));
  return {
      .html = std::move(page.html), .relation = page.focus.relation.str(), .column = page.focus.column.str()};
}

}  // namespace

std::span<const Feature> reading_features() {
  static constexpr std::array kFeatures = std::to_array<Feature>({
      {"textDocument/hover", typed<hover>},
      {"textDocument/definition", typed<definition>},
      {"textDocument/references", typed<references>, Needs::kProject},
      {"textDocument/documentHighlight", typed<highlights>},
      {"textDocument/documentSymbol", typed<document_symbols>},
      {"workspace/symbol", typed<workspace_symbols>, Needs::kFindings, true},
      {"textDocument/semanticTokens/full", typed<semantic_tokens>},
      {"textDocument/foldingRange", typed<folding_ranges>},
      {"textDocument/codeLens", typed<code_lenses>, Needs::kFindings},
      {"textDocument/inlayHint", typed<inlay_hints>},
      {"textDocument/prepareCallHierarchy", typed<prepare_hierarchy>},
      {"callHierarchy/incomingCalls", typed<kIncomingCalls>, Needs::kFindings},
      {"callHierarchy/outgoingCalls", typed<kOutgoingCalls>, Needs::kFindings},
      {"headwater/compiledSql", typed<compiled_sql>},
      {"headwater/lineagePage", typed<lineage_page>, Needs::kProject},
  });
  return kFeatures;
}

}  // namespace headwater::lsp
