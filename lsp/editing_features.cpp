#include <algorithm>
#include <array>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "ide/code_actions.h"
#include "ide/completion.h"
#include "ide/signature_help.h"
#include "lsp/features.h"
#include "lsp/json_list.h"
#include "lsp/uri.h"

namespace headwater::lsp {
namespace {

using Needs = Feature::Needs;

template <typename Value>
Value value_or_refuse(std::expected<Value, std::string> result) {
  if (!result) throw RequestError{ErrorCode::kRequestFailed, std::move(result.error())};
  return *std::move(result);
}

/// The protocol's CompletionItemKind.
int completion_kind(ide::Completion::Kind kind) {
  constexpr int kFunction = 3, kField = 5, kVariable = 6, kClass = 7, kModule = 9, kStruct = 22;
  using Kind = ide::Completion::Kind;
  switch (kind) {
    case Kind::kColumn:
    case Kind::kField: return kField;
    case Kind::kAlias:
    case Kind::kVariable: return kVariable;
    case Kind::kCte: return kStruct;
    case Kind::kRelation: return kClass;
    case Kind::kPackage: return kModule;
    case Kind::kMacro:
    case Kind::kFunction: break;
  }
  return kFunction;
}

Json completion(const Request& request) {
  const ide::Completions found = ide::complete(request.analysis, request.cursor());
  std::size_t rank = 0;
  Json items = json_list(found.items, [&](const ide::Completion& offer) {
    Json item = Json::object();
    item["label"] = offer.text;
    item["kind"] = completion_kind(offer.kind);
    item["sortText"] = formatted("{:04}", rank++);
    if (!offer.detail.empty()) item["detail"] = offer.detail;
    return item;
  });
  return {{"isIncomplete", found.is_cut}, {"items", std::move(items)}};
}

Json signature_help(const Request& request) {
  const std::optional<ide::SignatureHelp> help = ide::signature_help(request.analysis, request.cursor());
  if (!help) return nullptr;
  Json signatures = json_list(help->signatures, [&](const ide::SignatureHelp::Signature& signature) {
    const auto units = [&](std::uint32_t bytes) {
      return count_units(std::string_view(signature.label).substr(0, bytes), request.translator.encoding);
    };
    const auto parameter = [&](Span span) {
      return Json{{"label", Json::array({units(span.begin), units(span.end)})}};
    };
    return Json{{"label", signature.label}, {"parameters", json_list(signature.parameters, parameter)}};
  });
  return {{"signatures", std::move(signatures)},
          {"activeSignature", help->active_signature},
          {"activeParameter", help->active_parameter}};
}

Json code_actions(const Request& request) {
  return json_list(ide::code_actions(request.analysis, request.range()), [&](const ide::CodeAction& action) {
    Json result = {{"title", action.title},
                   {"kind", action.fixes == nullptr ? "refactor.rewrite" : "quickfix"},
                   {"isPreferred", action.is_preferred},
                   {"edit", request.translator.workspace_edit(std::span(&action.edit, 1))}};
    if (action.fixes != nullptr)
      result["diagnostics"].push_back(request.translator.diagnostic(*action.fixes));
    return result;
  });
}

Json prepare_rename(const Request& request) {
  const Location name = value_or_refuse(ide::prepare_rename(request.analysis, request.cursor()));
  return {{"range", request.translator.range(name)}, {"placeholder", name.text()}};
}

Json rename(const Request& request) {
  const std::string new_name = request.params.at("newName");
  return request.translator.workspace_edit(
      value_or_refuse(ide::rename(request.analysis, request.cursor(), new_name, request.what_if)));
}

Json will_rename_files(const Request& request) {
  std::vector<ide::TextEdit> edits;
  for (const Json& file : request.params.at("files")) {
    const std::optional<std::string> from = path_of_uri(file.at("oldUri").get<std::string>());
    const std::optional<std::string> to = path_of_uri(file.at("newUri").get<std::string>());
    if (!from || !to) continue;
    const std::string& root = request.translator.root;
    std::ranges::move(value_or_refuse(ide::rename_file(request.analysis, relative_path(*from, root),
                                                       relative_path(*to, root))),
                      std::back_inserter(edits));
  }
  return edits.empty() ? Json() : request.translator.workspace_edit(edits);
}

}  // namespace

std::span<const Feature> editing_features() {
  static constexpr std::array kFeatures = std::to_array<Feature>({
      {"textDocument/completion", completion},
      {"textDocument/signatureHelp", signature_help},
      {"textDocument/codeAction", code_actions, Needs::kFindings},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rename", rename, Needs::kProject},
      {"workspace/willRenameFiles", will_rename_files, Needs::kProject, true},
  });
  return kFeatures;
}

}  // namespace headwater::lsp
