#include <array>
#include <nlohmann/json.hpp>

#include "ide/hierarchy.h"
#include "ide/hover.h"
#include "ide/lineage_page.h"
#include "ide/navigation.h"
#include "ide/outline.h"
#include "lsp/features.h"
#include "lsp/json_list.h"

namespace headwater::lsp {
namespace {

using Needs = Feature::Needs;

/// The protocol's SymbolKind.
int symbol_kind(ide::OutlineItem::Kind kind) {
  constexpr int kClass = 5, kField = 8, kFunction = 12, kStruct = 23;
  switch (kind) {
    case ide::OutlineItem::Kind::kRelation: return kClass;
    case ide::OutlineItem::Kind::kCte: return kStruct;
    case ide::OutlineItem::Kind::kColumn: return kField;
    case ide::OutlineItem::Kind::kMacro: break;
  }
  return kFunction;
}

Json hover(const Request& request) {
  const std::optional<ide::Hover> found = ide::hover(request.analysis, request.cursor());
  if (!found) return nullptr;
  return {{"contents", {{"kind", "markdown"}, {"value", found->markdown}}},
          {"range", request.translator.range(found->location)}};
}

Json definition(const Request& request) {
  const std::optional<Location> found = ide::find_definition(request.analysis, request.cursor());
  return found ? Json::array({request.translator.location(*found)}) : Json();
}

Json references(const Request& request) {
  const bool with_definition = request.params.value("/context/includeDeclaration"_json_pointer, true);
  return json_list(ide::find_references(request.analysis, request.cursor(), with_definition),
                   [&](const Location& location) { return request.translator.location(location); });
}

Json highlights(const Request& request) {
  return json_list(ide::find_highlights(request.analysis, request.cursor()), [&](const Location& location) {
    return Json{{"range", request.translator.range(location)}};
  });
}

Json document_symbol(const Translator& translator, const ide::OutlineItem& item) {
  return {{"name", item.name},
          {"detail", item.detail},
          {"kind", symbol_kind(item.kind)},
          {"range", translator.range(item.whole)},
          {"selectionRange", translator.range({item.whole.file, item.name_span})},
          {"children", json_list(item.children, [&](const ide::OutlineItem& child) {
             return document_symbol(translator, child);
           })}};
}

Json document_symbols(const Request& request) {
  return json_list(ide::outline_of(request.analysis, request.file()),
                   [&](const ide::OutlineItem& item) { return document_symbol(request.translator, item); });
}

Json workspace_symbols(const Request& request) {
  return json_list(ide::search_symbols(request.analysis, request.params.at("query").get<std::string>()),
                   [&](const ide::OutlineItem& item) {
                     return Json{
                         {"name", item.name},
                         {"kind", symbol_kind(item.kind)},
                         {"containerName", item.detail},
                         {"location", request.translator.location({item.whole.file, item.name_span})}};
                   });
}

Json inlay_hints(const Request& request) {
  constexpr int kTypeHint = 1;
  return json_list(ide::type_hints(request.analysis, request.range()), [&](const ide::TextEdit& hint) {
    return Json{{"position", request.translator.position(*hint.location.file, hint.location.span.end)},
                {"label", hint.text},
                {"kind", kTypeHint}};
  });
}

Json hierarchy_item(const Request& request, const lineage::Relation& relation) {
  const Location place = ide::declaration_of(relation);
  return {{"name", relation.name.text()},
          {"kind", symbol_kind(ide::OutlineItem::Kind::kRelation)},
          {"detail", lineage::kind_name(relation.kind)},
          {"uri", request.translator.uri(*place.file)},
          {"range", request.translator.range(place)},
          {"selectionRange", request.translator.range(place)},
          {"data", relation.id.text()}};
}

Json prepare_hierarchy(const Request& request) {
  const lineage::Relation* const relation = ide::relation_at(request.analysis, request.cursor());
  return relation != nullptr && relation->location.file ? Json::array({hierarchy_item(request, *relation)})
                                                        : Json();
}

Json hierarchy_calls(const Request& request, const char* key,
                     std::vector<ide::Neighbour> (*neighbours)(ide::Analysis&, const lineage::Relation&)) {
  const lineage::Relation* const relation = request.analysis.snapshot().find_relation(
      Name(request.params.at("item").at("data").get<std::string>()));
  if (relation == nullptr || !relation->location.file) return nullptr;
  return json_list(neighbours(request.analysis, *relation), [&](const ide::Neighbour& neighbour) {
    return Json{{key, hierarchy_item(request, *neighbour.relation)},
                {"fromRanges", json_list(neighbour.mentions, [&](const Location& mention) {
                   return request.translator.range(mention);
                 })}};
  });
}

Json incoming_calls(const Request& request) {
  return hierarchy_calls(request, "from", ide::downstream_relations);
}
Json outgoing_calls(const Request& request) {
  return hierarchy_calls(request, "to", ide::upstream_relations);
}

Json compiled_sql(const Request& request) {
  const std::optional<std::string> sql = request.analysis.inspector().compile(request.file());
  return sql ? Json{{"sql", *sql}} : Json();
}

Json lineage_page(const Request& request) {
  const ide::LineagePage page = ide::lineage_page(request.analysis, request.cursor());
  return {
      {"html", page.html}, {"relation", page.focus.relation.text()}, {"column", page.focus.column.text()}};
}

}  // namespace

std::span<const Feature> reading_features() {
  static constexpr std::array kFeatures = std::to_array<Feature>({
      {"textDocument/hover", hover},
      {"textDocument/definition", definition},
      {"textDocument/references", references, Needs::kProject},
      {"textDocument/documentHighlight", highlights},
      {"textDocument/documentSymbol", document_symbols},
      {"workspace/symbol", workspace_symbols, Needs::kFindings, true},
      {"textDocument/inlayHint", inlay_hints},
      {"textDocument/prepareCallHierarchy", prepare_hierarchy},
      {"callHierarchy/incomingCalls", incoming_calls, Needs::kFindings},
      {"callHierarchy/outgoingCalls", outgoing_calls, Needs::kFindings},
      {"headwater/compiledSql", compiled_sql},
      {"headwater/lineagePage", lineage_page, Needs::kProject},
  });
  return kFeatures;
}

}  // namespace headwater::lsp
