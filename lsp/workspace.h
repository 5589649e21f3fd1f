#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lsp/project_worker.h"

namespace headwater::lsp {

using ProjectWorkerPtr = std::shared_ptr<ProjectWorker>;

/// The editor's folders and open documents, and the projects in them. Only the thread that reads messages
/// uses it. All paths are absolute.
class Workspace {
 public:
  struct Hooks {
    std::function<ProjectWorkerPtr(const std::string& root, DocumentsPtr documents)> start;
    /// Called once the worker is gone from the workspace.
    std::function<void(const std::string& root)> stopped;
  };

  explicit Workspace(Hooks hooks) : hooks_(std::move(hooks)) {}

  /// Starts each project at, above or below the folder that has a `dbt_project.yml` or a `headwater.yml`.
  void add_folder(const std::string& folder);
  void remove_folder(const std::string& folder);

  /// A SQL file outside every project starts a plain one. No document closes the file.
  void set_document(const std::string& path, std::shared_ptr<const Document> document);
  void changed_on_disk(const std::string& path);

  const DocumentsPtr& documents() const { return documents_; }
  /// The innermost one around the file, or one that has it as a package. Null if there is none.
  ProjectWorkerPtr project_of(const std::string& path) const;
  std::vector<ProjectWorkerPtr> projects() const;

 private:
  void start(const std::string& root);
  void start_around(const std::string& path);
  void tell_projects(const std::string& path);

  Hooks hooks_;
  std::set<std::string> folders_;
  std::map<std::string, ProjectWorkerPtr> projects_;  ///< By root.
  DocumentsPtr documents_ = std::make_shared<const Documents>();
};

}  // namespace headwater::lsp
