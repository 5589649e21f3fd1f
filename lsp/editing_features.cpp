#include <algorithm>
#include <array>
#include <iterator>

#include "base/format.h"
#include "ide/code_actions.h"
#include "ide/completion.h"
#include "ide/rename.h"
#include "ide/signature_help.h"
#include "lsp/features.h"
#include "lsp/protocol_lifecycle.h"
#include "lsp/uri.h"

namespace headwater::lsp {
namespace {

using AtPosition = protocol::TextDocumentPositionParams;
using Needs = Feature::Needs;

template <typename Value>
Value value_or_refuse(std::expected<Value, std::string> result) {
  if (!result) throw RequestError{ErrorCode::kRequestFailed, std::move(result.error())};
  return *std::move(result);
}

protocol::CompletionItemKind completion_kind(ide::Completion::Kind kind) {
  using enum protocol::CompletionItemKind;
  using Kind = ide::Completion::Kind;
  switch (kind) {
    case Kind::kKey: return kProperty;
    case Kind::kValue: return kValue;
    case Kind::kType: return kTypeParameter;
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

protocol::CompletionList completion(const Request& request, const AtPosition& params) {
  const ide::Completions found = ide::complete(request.analysis, request.cursor(params.position));
  protocol::CompletionList list{.isIncomplete = found.is_cut};
  for (const ide::Completion& offer : found.items) {
    list.items.push_back({.label = offer.text,
                          .kind = completion_kind(offer.kind),
                          .sortText = formatted("{:04}", list.items.size())});
    if (!offer.detail.empty()) list.items.back().detail = offer.detail;
    if (!offer.insertion.empty()) list.items.back().insertText = offer.insertion;
  }
  return list;
}

protocol::SignatureInformation translate_signature(const ide::SignatureHelp::Signature& signature,
                                                   const Request& request) {
  const auto units = [&](std::uint32_t bytes) {
    return count_units(Span{0, bytes}.in(signature.label), request.translator.encoding);
  };
  protocol::SignatureInformation translated{signature.label};
  for (const Span span : signature.parameters)
    translated.parameters.push_back({request.abilities.parameter_offsets
                                         ? Json{units(span.begin), units(span.end)}
                                         : Json(span.in(signature.label))});
  return translated;
}

std::optional<protocol::SignatureHelp> signature_help(const Request& request, const AtPosition& params) {
  const std::optional<ide::SignatureHelp> help =
      ide::signature_help(request.analysis, request.cursor(params.position));
  if (!help) return std::nullopt;
  protocol::SignatureHelp result{.activeSignature = help->active_signature,
                                 .activeParameter = help->active_parameter};
  for (const ide::SignatureHelp::Signature& signature : help->signatures)
    result.signatures.push_back(translate_signature(signature, request));
  return result;
}

std::vector<Json> code_actions(const Request& request, const protocol::TextDocumentRangeParams& params) {
  using enum protocol::CodeActionKind;
  std::vector<ide::CodeAction> actions = ide::code_actions(request.analysis, request.range(params.range));
  std::erase_if(actions, [&](const ide::CodeAction& action) {
    return !action.changes.new_files.empty() && !request.abilities.creates_files;
  });
  return translate_each(actions, [&](const ide::CodeAction& action) -> Json {
    protocol::WorkspaceEdit edit = request.translator.workspace_edit(action.changes);
    if (!request.abilities.code_action_literals)
      return protocol::Command{action.title, std::string(kApplyEditCommand), std::vector{edit}};
    protocol::CodeAction result{.title = action.title,
                                .kind = action.fixes == nullptr ? kRefactorRewrite : kQuickFix,
                                .isPreferred = action.is_preferred,
                                .edit = std::move(edit)};
    if (action.fixes != nullptr)
      result.diagnostics = std::vector{request.translator.diagnostic(*action.fixes)};
    return result;
  });
}

protocol::PrepareRenameResult prepare_rename(const Request& request, const AtPosition& params) {
  const Location name =
      value_or_refuse(ide::prepare_rename(request.analysis, request.cursor(params.position)));
  return {.range = request.translator.range(name), .placeholder = std::string(name.text())};
}

protocol::WorkspaceEdit rename(const Request& request, const protocol::RenameParams& params) {
  const ide::Changes changes = value_or_refuse(
      ide::rename(request.analysis, request.cursor(params.position), params.newName, request.what_if));
  if (!changes.moves.empty() && !request.abilities.renames_files)
    throw RequestError{ErrorCode::kRequestFailed,
                       "this editor does not let a language server move a file; use `headwater rename`"};
  return request.translator.workspace_edit(changes);
}

std::optional<protocol::WorkspaceEdit> will_rename_files(const Request& request,
                                                         const protocol::RenameFilesParams& params) {
  std::vector<ide::TextEdit> edits;
  for (const protocol::FileRename& file : params.files) {
    const std::optional<std::string> from = path_of_uri(file.oldUri);
    const std::optional<std::string> to = path_of_uri(file.newUri);
    if (!from || !to) continue;
    const std::string& root = request.translator.root;
    std::ranges::move(value_or_refuse(ide::rename_file(request.analysis, relative_path(*from, root),
                                                       relative_path(*to, root)))
                          .edits,
                      std::back_inserter(edits));
  }
  if (edits.empty()) return std::nullopt;
  return request.translator.workspace_edit({std::move(edits)});
}

}  // namespace

std::span<const Feature> editing_features() {
  static constexpr std::array kFeatures = std::to_array<Feature>({
      {"textDocument/completion", typed<completion>},
      {"textDocument/signatureHelp", typed<signature_help>},
      {"textDocument/codeAction", typed<code_actions>, Needs::kFindings},
      {"textDocument/prepareRename", typed<prepare_rename>},
      {"textDocument/rename", typed<rename>, Needs::kProject},
      {"workspace/willRenameFiles", typed<will_rename_files>, Needs::kProject, true},
  });
  return kFeatures;
}

}  // namespace headwater::lsp
