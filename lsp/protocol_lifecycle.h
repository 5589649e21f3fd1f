#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lsp/protocol.h"

/// The messages of the Language Server Protocol about the server, its workspace and the window.
namespace headwater::lsp::protocol {
// NOLINTBEGIN(readability-identifier-naming): the members have the names that the specification gives them.

// What the client says at the start

struct GeneralClientCapabilities {
  std::vector<std::string> positionEncodings;  ///< The one that it likes best comes first.
};
LSP_RECEIVED_WITH_DEFAULTS(GeneralClientCapabilities, positionEncodings)

struct DidChangeWatchedFilesClientCapabilities {
  bool dynamicRegistration = false;
};
LSP_RECEIVED_WITH_DEFAULTS(DidChangeWatchedFilesClientCapabilities, dynamicRegistration)

struct WorkspaceClientCapabilities {
  DidChangeWatchedFilesClientCapabilities didChangeWatchedFiles;
};
LSP_RECEIVED_WITH_DEFAULTS(WorkspaceClientCapabilities, didChangeWatchedFiles)

struct WindowClientCapabilities {
  bool workDoneProgress = false;
};
LSP_RECEIVED_WITH_DEFAULTS(WindowClientCapabilities, workDoneProgress)

struct ClientCapabilities {
  GeneralClientCapabilities general;
  WorkspaceClientCapabilities workspace;
  WindowClientCapabilities window;
};
LSP_RECEIVED_WITH_DEFAULTS(ClientCapabilities, general, workspace, window)

struct WorkspaceFolder {
  std::string uri;
};
LSP_RECEIVED(WorkspaceFolder, uri)

struct InitializeParams {
  std::string rootUri;
  std::vector<WorkspaceFolder> workspaceFolders;
  ClientCapabilities capabilities;
  Json initializationOptions;
};
LSP_RECEIVED_WITH_DEFAULTS(InitializeParams, rootUri, workspaceFolders, capabilities, initializationOptions)

// What the server answers

struct ServerInfo {
  std::string name;
  std::string version;
};
LSP_SENT(ServerInfo, name, version)

struct InitializeResult {
  Json capabilities;  ///< A constant, which features.cpp spells out.
  ServerInfo serverInfo;
};
LSP_SENT(InitializeResult, capabilities, serverInfo)

enum class TextDocumentSyncKind : std::uint8_t { kIncremental = 2 };

struct TextDocumentSyncOptions {
  bool openClose = false;
  TextDocumentSyncKind change;
  bool save = false;
};
LSP_SENT(TextDocumentSyncOptions, openClose, change, save)

struct FileSystemWatcher {
  std::string globPattern;
};
LSP_SENT(FileSystemWatcher, globPattern)

struct DidChangeWatchedFilesRegistrationOptions {
  std::vector<FileSystemWatcher> watchers;
};
LSP_SENT(DidChangeWatchedFilesRegistrationOptions, watchers)

struct Registration {
  std::string id;
  std::string method;
  Json registerOptions;
};
LSP_SENT(Registration, id, method, registerOptions)

struct RegistrationParams {
  std::vector<Registration> registrations;
};
LSP_SENT(RegistrationParams, registrations)

// Changes of the workspace

struct WorkspaceFoldersChangeEvent {
  std::vector<WorkspaceFolder> added;
  std::vector<WorkspaceFolder> removed;
};
LSP_RECEIVED(WorkspaceFoldersChangeEvent, added, removed)

struct DidChangeWorkspaceFoldersParams {
  WorkspaceFoldersChangeEvent event;
};
LSP_RECEIVED(DidChangeWorkspaceFoldersParams, event)

/// It also serves as a `FileCreate` and a `FileDelete`.
struct FileEvent {
  std::string uri;
};
LSP_RECEIVED(FileEvent, uri)

struct DidChangeWatchedFilesParams {
  std::vector<FileEvent> changes;
};
LSP_RECEIVED(DidChangeWatchedFilesParams, changes)

/// The parameters of `didCreateFiles` and `didDeleteFiles`.
struct FilesParams {
  std::vector<FileEvent> files;
};
LSP_RECEIVED(FilesParams, files)

struct FileRename {
  std::string oldUri;
  std::string newUri;
};
LSP_RECEIVED(FileRename, oldUri, newUri)

struct RenameFilesParams {
  std::vector<FileRename> files;
};
LSP_RECEIVED(RenameFilesParams, files)

// Messages, progress and cancelling

enum class MessageType : std::uint8_t { kError = 1 };

/// The parameters of `showMessage` and `logMessage`.
struct MessageParams {
  MessageType type;
  std::string message;
};
LSP_SENT(MessageParams, type, message)

struct WorkDoneProgressCreateParams {
  std::string token;
};
LSP_SENT(WorkDoneProgressCreateParams, token)

/// A `WorkDoneProgressBegin`, `Report` or `End`.
struct WorkDoneProgress {
  std::string kind;
  std::optional<std::string> title;
  std::optional<std::string> message;
  std::optional<std::size_t> percentage;
};
LSP_SENT(WorkDoneProgress, kind, title, message, percentage)

struct ProgressParams {
  std::string token;
  WorkDoneProgress value;
};
LSP_SENT(ProgressParams, token, value)

struct ExecuteCommandParams {
  std::string command;
  std::vector<Json> arguments;
};
LSP_RECEIVED(ExecuteCommandParams, command, arguments)

struct CancelParams {
  Json id;
};
LSP_RECEIVED(CancelParams, id)

// NOLINTEND(readability-identifier-naming)
}  // namespace headwater::lsp::protocol
