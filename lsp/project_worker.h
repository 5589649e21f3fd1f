#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>
#include <thread>

#include "base/overlay_files.h"
#include "engine/engine.h"
#include "lsp/document.h"

namespace headwater::lsp {

/// Keeps one project analysed, on a thread of its own. Changes that come in during an analysis are taken
/// together by the next. While one file is being typed in, what that affects from afar waits for a pause. Any
/// thread may call it.
class ProjectWorker {
 public:
  /// Counts the changes that the worker was told of. The first analysis is 1.
  using Revision = std::uint64_t;

  /// How far an analysis has come with a revision.
  enum class Reach : std::uint8_t { kEditedFiles, kProject };

  struct Report {
    std::expected<engine::SnapshotPtr, Diagnostic> result;
    DocumentsPtr documents;         ///< The versions that it is about.
    std::set<std::string> changed;  ///< Absolute paths, since the last finished analysis.

    /// Else only the findings in the changed files count.
    bool is_finished() const { return !result || (*result)->is_finished; }
  };

  /// Both are called on the worker's thread, and so in order.
  struct Listener {
    /// Has to call `analyze` once.
    std::function<void(const engine::Progress& progress, const std::function<void()>& analyze)> around_first;
    std::function<void(const Report& report)> on_report;
  };

  ProjectWorker(std::string root, engine::Options options, DocumentsPtr documents, Listener listener);

  /// Waits for the running analysis, and starts no other. Nobody waits for a revision after that.
  void stop();

  const std::string& root() const { return root_; }
  /// The disk, with the documents on top.
  std::shared_ptr<const FileSource> files(const Documents& documents) const;

  /// The file at an absolute path has changed, in `documents` or on disk.
  void tell(const std::string& path, DocumentsPtr documents);
  Revision newest_revision() const;
  /// The one that last changed this file, or that last changed any other.
  Revision revision_of(const std::string& path) const;
  Revision revision_without(const std::string& path) const;

  /// Returns early when `stop` is requested.
  void wait_for(Revision revision, Reach reach, const std::stop_token& stop);
  /// For the whole project.
  void wait_briefly_for(Revision revision, const std::stop_token& stop);
  /// The last good one, or null.
  engine::SnapshotPtr snapshot(Reach reach = Reach::kEditedFiles) const;

  /// Analyses the project with more changes, and takes them back. Nothing is reported.
  engine::SnapshotPtr what_if(const Overlays& changes);

 private:
  struct Analyzed {
    Revision revision = 0;
    engine::SnapshotPtr snapshot;
  };

  struct Job {
    Revision revision = 0;
    DocumentsPtr documents;
    std::set<std::string> changed;     ///< Since the last job.
    std::set<std::string> unfinished;  ///< Changed since the last one that finished.
    engine::Allowance allowance;
  };

  void run(const std::stop_token& stop);
  /// Both with the lock held.
  Job take_job();
  void hurry_to(Revision revision);
  void analyze(const Job& job);
  void load_text(const std::string& path);

  const std::string root_;
  const std::shared_ptr<const FileSource> disk_;
  const Listener listener_;

  std::mutex engine_mutex_;
  engine::Engine engine_;
  DocumentsPtr engine_documents_;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  DocumentsPtr documents_;
  std::map<std::string, Revision> revisions_;  ///< Of the files that changed since `finished_`.
  Revision newest_ = 1;
  Revision awaited_ = 0;  ///< The newest that a request needs for the whole project.
  Analyzed begun_;
  Analyzed finished_;
  std::stop_source interruption_;  ///< Of the job that catches up, by the next change.

  std::jthread thread_;
};

}  // namespace headwater::lsp
