#include "lsp/features.h"

#include <algorithm>

#include "base/format.h"
#include "lsp/protocol_lifecycle.h"

namespace headwater::lsp {

SourceFilePtr Request::file() const {
  SourceFilePtr found = analysis.file(path);
  if (!found)
    throw RequestError{ErrorCode::kInvalidParams, formatted("{} is not open and cannot be read", path)};
  return found;
}

ide::Cursor Request::cursor(protocol::Position position) const {
  return {file(), translator.offset(*file(), position)};
}

Location Request::range(const protocol::Range& range) const {
  const SourceFilePtr text = file();
  // Editors ask about the visible range, whose end may lie past the last line.
  const bool is_past_end = range.end.line >= text->position_of(text->whole().end).line;
  const std::uint32_t begin = translator.offset(*text, range.start);
  return {text,
          {begin, std::max(begin, is_past_end ? text->whole().end : translator.offset(*text, range.end))}};
}

const Feature* find_feature(std::string_view method) {
  for (const std::span<const Feature> features : {reading_features(), editing_features()}) {
    if (const auto found = std::ranges::find(features, method, &Feature::method); found != features.end())
      return &*found;
  }
  return nullptr;
}

/// The types of tokens are in the order of `ide::SemanticToken::Kind`.
Json capabilities(Encoding encoding, Abilities abilities) {
  Json all = Json::parse(R"json({
    "hoverProvider": true,
    "completionProvider": {"triggerCharacters": [".", "'", "\"", "|"]},
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "definitionProvider": true,
    "referencesProvider": true,
    "documentHighlightProvider": true,
    "documentSymbolProvider": true,
    "workspaceSymbolProvider": true,
    "inlayHintProvider": true,
    "callHierarchyProvider": true,
    "foldingRangeProvider": true,
    "codeLensProvider": {},
    "semanticTokensProvider": {"full": true, "legend": {
      "tokenTypes": ["class", "struct", "namespace", "property", "function", "macro", "variable", "parameter"],
      "tokenModifiers": ["declaration"]}},
    "renameProvider": {"prepareProvider": true},
    "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor.rewrite"]},
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
  })json");
  all["textDocumentSync"] = protocol::TextDocumentSyncOptions{
      .openClose = true, .change = protocol::TextDocumentSyncKind::kIncremental, .save = true};
  if (!abilities.code_action_literals) {
    all["codeActionProvider"] = true;
    all["executeCommandProvider"]["commands"] = {kApplyEditCommand};
  }
  all["positionEncoding"] = encoding == Encoding::kUtf8 ? "utf-8" : "utf-16";
  for (const char* const operation : {"willRename", "didRename", "didCreate", "didDelete"})
    all["workspace"]["fileOperations"][operation] =
        Json::parse(R"({"filters": [{"scheme": "file", "pattern": {"glob": "**/*"}}]})");
  return all;
}

}  // namespace headwater::lsp
