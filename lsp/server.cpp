#include "lsp/server.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <future>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/format.h"
#include "lsp/abilities.h"
#include "lsp/dispatch.h"
#include "lsp/inbox.h"
#include "lsp/progress.h"
#include "lsp/protocol_lifecycle.h"
#include "lsp/publisher.h"
#include "lsp/uri.h"

namespace headwater::lsp {
namespace {

/// What is left, after `exit` or the end of the input, for the messages that came before.
constexpr std::chrono::milliseconds kTimeToEnd{700};

engine::Options with_settings(engine::Options options, const Json& settings) {
  project::LoadOptions& load = options.load;
  for (const auto& [key, option] : {std::pair("/dialect", &load.dialect), std::pair("/target", &load.target),
                                    std::pair("/profilesDir", &load.profiles_dir),
                                    std::pair("/catalog", &load.catalog), std::pair("/vars", &load.vars)}) {
    const Json& value = member(settings, key);
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (!value.empty() && !text.empty()) *option = text;
  }
  options.inspect = true;
  options.derivations = true;
  return options;
}

Encoding choose_encoding(const std::vector<std::string>& offered) {
  const auto first = std::ranges::find_if(
      offered, [](const std::string& name) { return name == "utf-8" || name == "utf-16"; });
  return first != offered.end() && *first == "utf-8" ? Encoding::kUtf8 : Encoding::kUtf16;
}

/// The server between `initialize` and `exit`.
class Session {
 public:
  Session(Client& client, const engine::Options& options, const Json& params)
      : client_(client),
        params_(params.get<protocol::InitializeParams>()),
        abilities_(Abilities::of(member(params, "/capabilities"))),
        options_(with_settings(options, params_.initializationOptions)),
        encoding_(choose_encoding(params_.capabilities.general.positionEncodings)),
        publisher_(client, encoding_),
        workspace_({[this](const std::string& root, DocumentsPtr documents) {
                      return start_project(root, std::move(documents));
                    },
                    [this](const std::string& root) { publisher_.withdraw(root); }}) {}

  Json capabilities() const { return lsp::capabilities(encoding_, abilities_); }

  void request(const Feature& feature, const Json& id, Json params) {
    RequestQueue& queue = feature.needs == Feature::Needs::kProject ? slow_requests_ : quick_requests_;
    queue.push(id.dump(),
               prepare_answer(workspace_, client_, encoding_, abilities_, feature, id, std::move(params)));
  }

  void notification(std::string_view method, const Json& params) {
    if (method == "initialized") {
      start();
    } else if (method == "$/cancelRequest") {
      const std::string id = params.get<protocol::CancelParams>().id.dump();
      for (RequestQueue* const queue : {&quick_requests_, &slow_requests_}) queue->cancel(id);
    } else if (method.starts_with("textDocument/did")) {
      change_document(method, params);
    } else if (method.starts_with("workspace/did")) {
      change_workspace(method, params);
    }
  }

  void finish_requests() {
    quick_requests_.wait_until_empty();
    slow_requests_.wait_until_empty();
  }

 private:
  void start() {
    if (params_.capabilities.workspace.didChangeWatchedFiles.dynamicRegistration) {
      const protocol::DidChangeWatchedFilesRegistrationOptions every_file{.watchers = {{"**/*"}}};
      const protocol::Registration watch{
          .id = "files", .method = "workspace/didChangeWatchedFiles", .registerOptions = every_file};
      client_.ask("client/registerCapability", protocol::RegistrationParams{{watch}});
    }
    for (const protocol::WorkspaceFolder& folder : params_.workspaceFolders) add_folder(folder.uri);
    if (params_.workspaceFolders.empty()) add_folder(params_.rootUri);
  }

  void add_folder(const std::string& uri) {
    if (const std::optional<std::string> path = path_of_uri(uri)) workspace_.add_folder(*path);
  }

  ProjectWorkerPtr start_project(const std::string& root, DocumentsPtr documents) {
    const bool shows_progress = params_.capabilities.window.workDoneProgress;
    const auto around_first = [this, root, shows_progress](const engine::Progress& progress,
                                                           const std::function<void()>& analyze) {
      shows_progress ? with_progress(client_, root, progress, analyze) : analyze();
    };
    const auto on_report = [this, root](const ProjectWorker::Report& report) {
      publisher_.publish(root, report);
    };
    return std::make_shared<ProjectWorker>(root, options_, std::move(documents),
                                           ProjectWorker::Listener{around_first, on_report});
  }

  void change_document(std::string_view method, const Json& params) {
    const std::optional<std::string> path =
        path_of_uri(params.get<protocol::TextDocumentParams>().textDocument.uri);
    if (!path) return;
    if (method == "textDocument/didOpen") {
      auto [uri, version, text] = params.get<protocol::DidOpenTextDocumentParams>().textDocument;
      workspace_.set_document(*path,
                              std::make_shared<const Document>(std::move(uri), std::move(text), version));
    } else if (method == "textDocument/didClose") {
      workspace_.set_document(*path, nullptr);
    } else if (method == "textDocument/didSave") {
      workspace_.changed_on_disk(*path);
    } else if (method == "textDocument/didChange") {
      edit_document(*path, params.get<protocol::DidChangeTextDocumentParams>());
    }
  }

  void edit_document(const std::string& path, const protocol::DidChangeTextDocumentParams& params) {
    const auto open = workspace_.documents()->find(path);
    if (open == workspace_.documents()->end())
      throw RequestError{ErrorCode::kInvalidParams, formatted("{} is not open", path)};
    Document document = *open->second;
    for (const protocol::TextDocumentContentChangeEvent& change : params.contentChanges)
      document.apply(change, encoding_);
    document.version = params.textDocument.version;
    workspace_.set_document(path, std::make_shared<const Document>(std::move(document)));
  }

  void change_workspace(std::string_view method, const Json& params) {
    if (method == "workspace/didChangeWatchedFiles") {
      change_files(params.get<protocol::DidChangeWatchedFilesParams>().changes);
    } else if (method == "workspace/didCreateFiles" || method == "workspace/didDeleteFiles") {
      change_files(params.get<protocol::FilesParams>().files);
    } else if (method == "workspace/didRenameFiles") {
      for (const protocol::FileRename& file : params.get<protocol::RenameFilesParams>().files)
        change_files({{file.oldUri}, {file.newUri}});
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      const auto [added, removed] = params.get<protocol::DidChangeWorkspaceFoldersParams>().event;
      for (const protocol::WorkspaceFolder& folder : removed)
        workspace_.remove_folder(path_of_uri(folder.uri).value_or(""));
      for (const protocol::WorkspaceFolder& folder : added) add_folder(folder.uri);
    }
  }

  void change_files(const std::vector<protocol::FileEvent>& files) {
    for (const protocol::FileEvent& file : files) {
      if (const std::optional<std::string> path = path_of_uri(file.uri)) workspace_.changed_on_disk(*path);
    }
  }

  Client& client_;
  const protocol::InitializeParams params_;
  const Abilities abilities_;
  const engine::Options options_;
  const Encoding encoding_;
  Publisher publisher_;
  Workspace workspace_;
  RequestQueue quick_requests_;
  RequestQueue slow_requests_;
};

/// Keeps the protocol's order: `initialize`, then anything, then `shutdown`.
class Server {
 public:
  Server(std::ostream& out, engine::Options options) : client_(out), options_(std::move(options)) {}

  void serve(Inbox& inbox) {
    while (std::optional<Inbox::Message> message = inbox.pop())
      *message ? handle(**message) : client_.reply(nullptr, message->error());
    if (session_) session_->finish_requests();
  }

 private:
  void handle(Json& message) {
    const Json id = member(message, "/id");
    const Json& method = member(message, "/method");
    const bool has_good_id = id.is_null() || id.is_string() || id.is_number();
    if (!method.is_string() || !has_good_id) {
      const bool is_reply = message.contains("result") || message.contains("error");
      if (is_reply) client_.take_reply(id, !message.contains("error"));
      if (!is_reply)
        client_.reply(has_good_id ? id : Json(),
                      RequestError{ErrorCode::kInvalidRequest,
                                   "a message needs a `method`, and its `id` must be a number or a string"});
      return;
    }
    const std::string name = method;
    const std::optional<RequestError> error = catch_errors([&] {
      if (!id.is_null()) {
        request(name, id, std::move(message["params"]));
      } else if (session_ && !is_shut_down_) {
        session_->notification(name, message["params"]);
      }
    });
    if (error && !id.is_null()) {
      client_.reply(id, *error);
    } else if (error) {
      client_.notify("window/logMessage", protocol::MessageParams{protocol::MessageType::kError,
                                                                  formatted("{}: {}", name, error->message)});
    }
  }

  void request(const std::string& method, const Json& id, Json params) {
    if (is_shut_down_) throw RequestError{ErrorCode::kInvalidRequest, "the server is shut down"};
    if (method == "initialize") {
      if (session_) throw RequestError{ErrorCode::kInvalidRequest, "the server is initialized already"};
      session_.emplace(client_, options_, params);
      client_.reply(id,
                    protocol::InitializeResult{session_->capabilities(), {"headwater", HEADWATER_VERSION}});
    } else if (!session_) {
      throw RequestError{ErrorCode::kServerNotInitialized, "`initialize` has to come first"};
    } else if (method == "shutdown") {
      session_->finish_requests();
      is_shut_down_ = true;
      client_.reply(id, Json());
    } else if (method == "workspace/executeCommand") {
      const auto [command, arguments] = params.get<protocol::ExecuteCommandParams>();
      if (command != kApplyEditCommand || arguments.size() != 1)
        throw RequestError{ErrorCode::kInvalidParams,
                           formatted("there is no command `{}` with these arguments", command)};
      client_.ask("workspace/applyEdit", {{"edit", arguments.front()}});
      client_.reply(id, Json());
    } else if (const Feature* const feature = find_feature(method)) {
      session_->request(*feature, id, std::move(params));
    } else {
      throw RequestError{ErrorCode::kMethodNotFound, formatted("there is no method `{}`", method)};
    }
  }

  Client client_;
  engine::Options options_;
  std::optional<Session> session_;
  bool is_shut_down_ = false;
};

/// Reads up to `exit` or the end of the input. Tells whether `shutdown` came before that, and after
/// `initialize`.
bool read_messages(std::istream& in, Inbox& inbox) {
  bool is_initialized = false;
  bool is_shut_down = false;
  while (std::optional<Inbox::Message> message = read_message(in)) {
    const Json method = *message ? member(**message, "/method") : Json();
    if (method == "exit") break;
    is_initialized = is_initialized || method == "initialize";
    is_shut_down = is_shut_down || (is_initialized && method == "shutdown");
    inbox.push(std::move(*message));
  }
  inbox.close();
  return is_shut_down;
}

}  // namespace

bool serve(std::istream& in, std::ostream& out, engine::Options options) {
  Inbox inbox;
  std::future<void> handling =
      std::async(std::launch::async, [&] { Server(out, std::move(options)).serve(inbox); });
  const bool is_shut_down = read_messages(in, inbox);
  // A model cannot be interrupted, and may take long. The server holds nothing that has to be saved.
  if (handling.wait_for(kTimeToEnd) == std::future_status::timeout)
    std::_Exit(is_shut_down ? EXIT_SUCCESS : EXIT_FAILURE);
  handling.get();
  return is_shut_down;
}

}  // namespace headwater::lsp
