#include "lsp/dispatch.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lsp/uri.h"
#include "project/scan.h"

namespace headwater::lsp {
namespace {

/// A project to ask, and what it should have analysed first.
struct Question {
  ProjectWorkerPtr worker;
  ProjectWorker::Revision required = 1;
  ProjectWorker::Revision wanted = 1;
};

Question question_for(const ProjectWorkerPtr& worker, const Feature& feature, const std::string& path) {
  const ProjectWorker::Revision newest = worker->newest_revision();
  if (feature.needs == Feature::Needs::kProject) return {worker, newest};
  // Only SQL that the project already has can be analysed on the spot.
  const engine::SnapshotPtr snapshot = worker->snapshot();
  const bool is_known_sql = snapshot && !project::is_yaml_path(path) &&
                            snapshot->inspector->has_file(relative_path(path, worker->root()));
  return {worker, is_known_sql ? 1 : worker->revision_of(path),
          feature.needs == Feature::Needs::kFindings ? newest : worker->revision_without(path)};
}

std::string document_uri(const Json& params) {
  return params.contains("item") ? params.get<protocol::CallHierarchyCallsParams>().item.uri
                                 : params.get<protocol::TextDocumentParams>().textDocument.uri;
}

/// Joins the answers of several projects: their lists, or the members of their edits.
void merge(Json& all, Json more) {
  if (all.is_null()) {
    all = std::move(more);
  } else if (more.is_array()) {
    all.insert(all.end(), more.begin(), more.end());
  } else if (more.is_object()) {
    all.update(more, true);
  }
}

void throw_if_cancelled(const std::stop_token& cancelled) {
  if (cancelled.stop_requested())
    throw RequestError{ErrorCode::kRequestCancelled, "the request was cancelled"};
}

}  // namespace

RequestQueue::Work prepare_answer(const Workspace& workspace, Client& client, Encoding encoding,
                                  Abilities abilities, const Feature& feature, Json id, Json params) {
  std::string path;
  using Reach = ProjectWorker::Reach;
  const Reach reach = feature.needs == Feature::Needs::kProject ? Reach::kProject : Reach::kEditedFiles;
  std::vector<Question> questions;
  if (feature.asks_every_project) {
    for (const ProjectWorkerPtr& worker : workspace.projects())
      questions.push_back(question_for(worker, feature, worker->root()));
  } else {
    path = path_of_uri(document_uri(params)).value_or("");
    if (const ProjectWorkerPtr worker = workspace.project_of(path))
      questions.push_back(question_for(worker, feature, path));
  }
  return [=, &client, &feature, id = std::move(id), params = std::move(params),
          documents = workspace.documents()](const std::stop_token& cancelled) {
    Json result;
    const std::optional<RequestError> error = catch_errors([&] {
      for (const auto& [worker, required, wanted] : questions) {
        worker->wait_for(required, reach, cancelled);
        worker->wait_briefly_for(wanted, cancelled);
        throw_if_cancelled(cancelled);
        const engine::SnapshotPtr snapshot = worker->snapshot(reach);
        if (!snapshot) continue;
        ide::Analysis analysis(snapshot, worker->files(*documents));
        const Translator translator{worker->root(), encoding, documents};
        const auto what_if = [&](const Overlays& changes) { return worker->what_if(changes); };
        merge(result,
              feature.answer({relative_path(path, worker->root()), analysis, translator, abilities, what_if},
                             params));
      }
      throw_if_cancelled(cancelled);
    });
    error ? client.reply(id, *error) : client.reply(id, std::move(result));
  };
}

std::optional<RequestError> catch_errors(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const RequestError& error) {
    return error;
  } catch (const Json::exception& error) {
    return RequestError{ErrorCode::kInvalidParams,
                        formatted("the parameters are not as the protocol has them: {}", error.what())};
  } catch (const std::exception& error) {
    return RequestError{ErrorCode::kInternalError, formatted("this is a bug in headwater: {}", error.what())};
  }
}

}  // namespace headwater::lsp
