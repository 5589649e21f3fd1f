#include "lsp/workspace.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/hidden_files.h"
#include "base/text.h"
#include "frontends/roots.h"
#include "lsp/uri.h"

namespace headwater::lsp {
namespace {

constexpr int kMaxSearchDepth = 5;

/// Whether a change at this path, relative to a project's root, can matter. A folder has no extension.
bool may_be_read(std::string_view path) {
  const std::string_view name = file_name(path);
  if (name == ".dbtignore" || name == "catalog.json") return true;
  while (path.starts_with("../")) path.remove_prefix(3);
  // A hidden folder counts within a folder of the project, where a listing enters it.
  const std::string_view top = path.substr(0, path.find('/'));
  if (path.starts_with("target/") || path.starts_with("logs/") || !is_entered(top, "") ||
      !is_listed(path, top))
    return false;
  const auto has_extension = [&](std::string_view extension) {
    return ends_with_ignoring_case(name, extension);
  };
  return !name.contains('.') ||
         std::ranges::any_of(std::array{".sql", ".sqlx", ".yml", ".yaml", ".csv", ".md", ".py", ".json",
                                        ".ddl", ".jinja", ".jinja2", ".j2", ".js"},
                             has_extension);
}

bool has_as_package(const ProjectWorker& worker, const std::string& path) {
  const engine::SnapshotPtr snapshot = worker.snapshot();
  return snapshot && std::ranges::any_of(snapshot->project->packages, [&](const project::Package& package) {
           return is_below(path, join_paths(worker.root(), package.folder));
         });
}

}  // namespace

void Workspace::add_folder(const std::string& folder) {
  folders_.insert(folder);
  if (const auto around = frontends::project_at_or_above(folder)) return start(around->generic_string());
  for (const std::filesystem::path& root : frontends::projects_below(folder, kMaxSearchDepth))
    start(root.generic_string());
}

void Workspace::remove_folder(const std::string& folder) {
  folders_.erase(folder);
  for (const ProjectWorkerPtr& worker : projects()) {
    const auto is_related = [&](const std::string& other) {
      return is_at_or_below(worker->root(), other) || is_below(other, worker->root());
    };
    if (!is_related(folder) || std::ranges::any_of(folders_, is_related)) continue;
    projects_.erase(worker->root());
    worker->stop();
    hooks_.stopped(worker->root());
  }
}

void Workspace::set_document(const std::string& path, std::shared_ptr<const Document> document) {
  Documents documents = *documents_;
  const bool is_opened = document && !documents.contains(path);
  if (document) {
    documents[path] = std::move(document);
  } else {
    documents.erase(path);
  }
  documents_ = std::make_shared<const Documents>(std::move(documents));
  tell_projects(path);
  if (is_opened) start_around(path);
}

void Workspace::changed_on_disk(const std::string& path) {
  if (!documents_->contains(path)) tell_projects(path);
  if (frontends::is_root_file(file_name(path))) start_around(path);
}

ProjectWorkerPtr Workspace::project_of(const std::string& path) const {
  for (const auto& [root, worker] : std::views::reverse(projects_)) {
    if (is_below(path, root)) return worker;
  }
  for (const auto& [root, worker] : projects_) {
    if (has_as_package(*worker, path)) return worker;
  }
  return nullptr;
}

std::vector<ProjectWorkerPtr> Workspace::projects() const {
  const auto workers = std::views::values(projects_);
  return {workers.begin(), workers.end()};
}

void Workspace::start(const std::string& root) {
  if (!projects_.contains(root)) projects_[root] = hooks_.start(root, documents_);
}

void Workspace::start_around(const std::string& path) {
  const ProjectWorkerPtr known = project_of(path);
  const std::string below_known = known ? relative_path(path, known->root()) : "";
  if (std::ranges::any_of(split(below_known, '/'), frontends::is_generated_folder)) return;
  if (const auto root = frontends::project_at_or_above(parent_path(path))) {
    start(root->generic_string());
  } else if (!known && ends_with_ignoring_case(path, ".sql")) {
    // SQL that lies beside a dbt project is no reason to read the whole repository as one plain project.
    const auto folder = std::ranges::find_if(folders_, [&](const std::string& candidate) {
      return is_below(path, candidate) && std::ranges::none_of(projects_, [&](const auto& entry) {
               return is_below(entry.first, candidate);
             });
    });
    start(folder == folders_.end() ? std::string(parent_path(path)) : *folder);
  }
}

void Workspace::tell_projects(const std::string& path) {
  const ProjectWorkerPtr owner = project_of(path);
  for (const auto& [root, worker] : projects_) {
    const std::string relative = relative_path(path, root);
    const bool is_its_own = worker == owner || (has_as_package(*worker, path) && !is_below(path, root));
    const bool sets_its_variables = file_name(path) == kDotenvFile && is_at_or_below(root, parent_path(path));
    if ((is_its_own && may_be_read(relative)) || sets_its_variables) worker->tell(path, documents_);
  }
}

}  // namespace headwater::lsp
