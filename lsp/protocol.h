#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lsp/protocol_json.h"

/// The messages of the Language Server Protocol 3.17 about documents, with only the members that we use.
/// protocol_lifecycle.h has those about the server and its workspace.
namespace headwater::lsp::protocol {
// NOLINTBEGIN(readability-identifier-naming): the members have the names that the specification gives them.

// Places and edits

/// Both count from 0.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
};
LSP_SENT(Position, line, character)
/// Throws a `RequestError` unless both are whole numbers from 0.
void from_json(const Json& json, Position& position);

struct Range {
  Position start;
  Position end;
};
LSP_SENT(Range, start, end)
LSP_RECEIVED(Range, start, end)

struct Location {
  std::string uri;
  Range range;
};
LSP_SENT(Location, uri, range)

struct TextEdit {
  Range range;
  std::string newText;
};
LSP_SENT(TextEdit, range, newText)

/// It has one of the two. Only the second can make or move a file.
struct WorkspaceEdit {
  std::optional<std::map<std::string, std::vector<TextEdit>>> changes;  ///< By URI.
  std::optional<std::vector<Json>> documentChanges;
};
LSP_SENT(WorkspaceEdit, changes, documentChanges)

struct Command {
  std::string title;
  std::string command;  ///< Empty for one that is only a label.
  std::optional<std::vector<WorkspaceEdit>> arguments;
};
LSP_SENT(Command, title, command, arguments)

struct TextDocumentIdentifier {
  std::string uri;
};
LSP_RECEIVED(TextDocumentIdentifier, uri)

// Keeping documents in step

struct TextDocumentItem {
  std::string uri;
  std::int64_t version = 0;
  std::string text;
};
LSP_RECEIVED(TextDocumentItem, uri, version, text)

struct DidOpenTextDocumentParams {
  TextDocumentItem textDocument;
};
LSP_RECEIVED(DidOpenTextDocumentParams, textDocument)

struct VersionedTextDocumentIdentifier {
  std::string uri;
  std::int64_t version = 0;
};
LSP_RECEIVED(VersionedTextDocumentIdentifier, uri, version)

struct TextDocumentContentChangeEvent {
  std::optional<Range> range;  ///< Nothing for the whole text.
  std::string text;
};
LSP_RECEIVED(TextDocumentContentChangeEvent, range, text)

struct DidChangeTextDocumentParams {
  VersionedTextDocumentIdentifier textDocument;
  std::vector<TextDocumentContentChangeEvent> contentChanges;
};
LSP_RECEIVED(DidChangeTextDocumentParams, textDocument, contentChanges)

/// The parameters of `didSave`, `didClose` and `documentSymbol`, and the start of most others.
struct TextDocumentParams {
  TextDocumentIdentifier textDocument;
};
LSP_RECEIVED(TextDocumentParams, textDocument)

// Diagnostics

enum class DiagnosticSeverity : std::uint8_t { kError = 1, kWarning = 2, kInformation = 3 };

struct DiagnosticRelatedInformation {
  Location location;
  std::string message;
};
LSP_SENT(DiagnosticRelatedInformation, location, message)

struct Diagnostic {
  Range range;
  DiagnosticSeverity severity;
  std::string code;
  std::string source;
  std::string message;
  std::optional<std::vector<DiagnosticRelatedInformation>> relatedInformation;
};
LSP_SENT(Diagnostic, range, severity, code, source, message, relatedInformation)

struct PublishDiagnosticsParams {
  std::string uri;
  std::optional<std::int64_t> version;
  std::vector<Diagnostic> diagnostics;
};
LSP_SENT(PublishDiagnosticsParams, uri, version, diagnostics)

// The parameters of requests. A request's document is read apart, as `TextDocumentParams`.

struct TextDocumentPositionParams {
  Position position;
};
LSP_RECEIVED(TextDocumentPositionParams, position)

/// The parameters of `inlayHint` and `codeAction`.
struct TextDocumentRangeParams {
  Range range;
};
LSP_RECEIVED(TextDocumentRangeParams, range)

struct ReferenceContext {
  bool includeDeclaration = true;
};
LSP_RECEIVED_WITH_DEFAULTS(ReferenceContext, includeDeclaration)

struct ReferenceParams {
  Position position;
  std::optional<ReferenceContext> context;
};
LSP_RECEIVED(ReferenceParams, position, context)

struct RenameParams {
  Position position;
  std::string newName;
};
LSP_RECEIVED(RenameParams, position, newName)

struct WorkspaceSymbolParams {
  std::string query;
};
LSP_RECEIVED(WorkspaceSymbolParams, query)

// Reading

struct MarkupContent {
  std::string kind;
  std::string value;
};
LSP_SENT(MarkupContent, kind, value)

struct Hover {
  MarkupContent contents;
  Range range;
};
LSP_SENT(Hover, contents, range)

struct DocumentHighlight {
  Range range;
};
LSP_SENT(DocumentHighlight, range)

enum class SymbolKind : std::uint8_t { kClass = 5, kField = 8, kFunction = 12, kStruct = 23 };

struct DocumentSymbol {
  std::string name;
  std::string detail;
  SymbolKind kind;
  Range range;
  Range selectionRange;
  std::vector<DocumentSymbol> children;
};
LSP_SENT(DocumentSymbol, name, detail, kind, range, selectionRange, children)

struct SymbolInformation {
  std::string name;
  SymbolKind kind;
  std::string containerName;
  Location location;
};
LSP_SENT(SymbolInformation, name, kind, containerName, location)

struct SemanticTokens {
  std::vector<std::size_t> data;  ///< Five numbers for each token.
};
LSP_SENT(SemanticTokens, data)

struct FoldingRange {
  std::size_t startLine = 0;
  std::size_t endLine = 0;
  std::optional<std::string> kind;
};
LSP_SENT(FoldingRange, startLine, endLine, kind)

struct CodeLens {
  Range range;
  Command command;
};
LSP_SENT(CodeLens, range, command)

enum class InlayHintKind : std::uint8_t { kType = 1 };

struct InlayHint {
  Position position;
  std::string label;
  InlayHintKind kind;
};
LSP_SENT(InlayHint, position, label, kind)

struct CallHierarchyItem {
  std::string name;
  SymbolKind kind;
  std::string detail;
  std::string uri;
  Range range;
  Range selectionRange;
  std::string data;  ///< The relation's id.
};
LSP_SENT(CallHierarchyItem, name, kind, detail, uri, range, selectionRange, data)
LSP_RECEIVED(CallHierarchyItem, uri, data)

/// The parameters of both `incomingCalls` and `outgoingCalls`.
struct CallHierarchyCallsParams {
  CallHierarchyItem item;
};
LSP_RECEIVED(CallHierarchyCallsParams, item)

struct CallHierarchyIncomingCall {
  CallHierarchyItem from;
  std::vector<Range> fromRanges;
};
LSP_SENT(CallHierarchyIncomingCall, from, fromRanges)

struct CallHierarchyOutgoingCall {
  CallHierarchyItem to;
  std::vector<Range> fromRanges;
};
LSP_SENT(CallHierarchyOutgoingCall, to, fromRanges)

// Editing

enum class CompletionItemKind : std::uint8_t {
  kFunction = 3,
  kField = 5,
  kVariable = 6,
  kClass = 7,
  kModule = 9,
  kProperty = 10,
  kValue = 12,
  kStruct = 22,
  kTypeParameter = 25
};

struct CompletionItem {
  std::string label;
  CompletionItemKind kind;
  std::string sortText;
  std::optional<std::string> detail;
  std::optional<std::string> insertText;
};
LSP_SENT(CompletionItem, label, kind, sortText, detail, insertText)

struct CompletionList {
  bool isIncomplete = false;
  std::vector<CompletionItem> items;
};
LSP_SENT(CompletionList, isIncomplete, items)

struct ParameterInformation {
  Json label;  ///< Its text, or where that starts and ends in the signature's label.
};
LSP_SENT(ParameterInformation, label)

struct SignatureInformation {
  std::string label;
  std::vector<ParameterInformation> parameters;
};
LSP_SENT(SignatureInformation, label, parameters)

struct SignatureHelp {
  std::vector<SignatureInformation> signatures;
  std::size_t activeSignature = 0;
  std::size_t activeParameter = 0;
};
LSP_SENT(SignatureHelp, signatures, activeSignature, activeParameter)

enum class CodeActionKind : std::uint8_t { kQuickFix, kRefactorRewrite };
NLOHMANN_JSON_SERIALIZE_ENUM(CodeActionKind, {{CodeActionKind::kQuickFix, "quickfix"},
                                              {CodeActionKind::kRefactorRewrite, "refactor.rewrite"}})

struct CodeAction {
  std::string title;
  CodeActionKind kind;
  bool isPreferred = false;
  WorkspaceEdit edit;
  std::optional<std::vector<Diagnostic>> diagnostics;
};
LSP_SENT(CodeAction, title, kind, isPreferred, edit, diagnostics)

struct PrepareRenameResult {
  Range range;
  std::string placeholder;
};
LSP_SENT(PrepareRenameResult, range, placeholder)

// The results of our own requests

struct CompiledSql {
  std::string sql;
};
LSP_SENT(CompiledSql, sql)

struct LineagePage {
  std::string html;
  std::string relation;
  std::string column;
};
LSP_SENT(LineagePage, html, relation, column)

// NOLINTEND(readability-identifier-naming)
}  // namespace headwater::lsp::protocol
