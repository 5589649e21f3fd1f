#include "engine/engine.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/overlay_files.h"
#include "engine/dbt/dbt_analysis.h"
#include "engine/make_snapshot.h"
#include "engine/plain/plain_analysis.h"
#include "engine/task_graph.h"

namespace headwater::engine {
namespace {

/// Whether the loader's view of the project does not depend on what is in this file.
bool is_only_sql(const project::Project& project, std::string_view path) {
  if (!project.is_dbt) return std::ranges::binary_search(project.sql_files, path);
  return std::ranges::any_of(project.nodes_in(path), [&](project::NodePosition position) {
    const project::Node& node = *project.nodes[position];
    return node.language == project::Language::kSql && node.kind != project::NodeKind::kSnapshot &&
           node.sql.file;
  });
}

}  // namespace

struct Engine::State {
  std::expected<SnapshotPtr, Diagnostic> analyze(const Allowance& allowance);
  /// Takes in the changed files without loading the project again, if it can.
  bool apply_edits(const FileSource& files);
  bool is_unchanged(std::string_view path) const { return is_only_typing && !overlays.contains(path); }

  std::shared_ptr<const FileSource> below;
  Options options;
  Overlays overlays;
  Progress progress;

  std::set<std::string, std::less<>> changed_paths;
  /// Since the last load, nothing has happened but that overlays got new texts.
  bool is_only_typing = false;
  std::map<std::string, SourceFilePtr, std::less<>> edited_files;
  project::LoadCache cache;
  project::ProjectPtr project;
  DbtAnalysis dbt;
  PlainAnalysis plain;
  Fingerprint settings_fingerprint = 0;
  lint::Suppressions suppressions;
  IdOrder id_order;
};

bool Engine::State::apply_edits(const FileSource& files) {
  if (!project) return false;
  std::vector<std::string> others;
  for (const std::string& path : changed_paths) {
    if (!is_only_sql(*project, path)) {
      others.push_back(path);
      continue;
    }
    const std::expected<SourceFilePtr, Diagnostic> file = files.read(path);
    if (!file) return false;
    suppressions.update(edited_files[path] = *file);
  }
  if (others.empty()) return true;

  project::ProjectPtr revised =
      project::revise_project(*project, others, files, cache, std::bind_front(&State::is_unchanged, this));
  if (!revised) return false;
  project = std::move(revised);
  for (const std::string& path : others) suppressions.update(*project, path);
  return true;
}

std::expected<SnapshotPtr, Diagnostic> Engine::State::analyze(const Allowance& allowance) {
  Stopwatch stopwatch;
  progress.done = 0;
  progress.total = 0;
  const std::shared_ptr<const FileSource> files = overlay_files(overlays, below);
  const bool reloads = !apply_edits(*files);
  if (reloads) {
    edited_files.clear();
    const bool was_dbt = project && project->is_dbt;
    project = nullptr;
    std::expected<project::ProjectPtr, Diagnostic> loaded =
        project::load_project(*files, options.load, cache, std::bind_front(&State::is_unchanged, this));
    if (!loaded) return std::unexpected(std::move(loaded.error()));
    project = std::move(*loaded);
    is_only_typing = true;
    // Each analysis has to see every change, or else start afresh.
    const Fingerprint settings = project->settings.lint->fingerprint;
    const bool has_new_settings = std::exchange(settings_fingerprint, settings) != settings;
    if (has_new_settings || project->is_dbt) plain = {};
    if (has_new_settings || !was_dbt || !project->is_dbt) dbt = {};
  }
  stopwatch.end_phase("load");

  // Of two edited files, one might be judged by a model between them that is put off.
  Budget budget(!reloads && changed_paths.size() == 1 ? allowance : Allowance());
  const Round round{*files,  project, reloads,  edited_files, changed_paths,
                    options, budget,  progress, stopwatch};
  Outcome outcome = project->is_dbt ? dbt.run(round) : plain.run(round, project->sql_files);
  if (reloads) {
    suppressions = lint::Suppressions(*project);
    for (const SourceFilePtr& file : outcome.plain_files) suppressions.update(file);
  }
  if (!budget.has_put_off()) changed_paths.clear();
  stopwatch.end_phase("analyze");

  std::expected<Snapshot, Diagnostic> snapshot =
      make_snapshot(round, std::move(outcome), suppressions, id_order);
  if (!snapshot) return std::unexpected(std::move(snapshot.error()));
  stopwatch.end_phase("collect");
  snapshot->timings = stopwatch.timings();
  return std::make_shared<const Snapshot>(std::move(*snapshot));
}

Engine::Engine(std::shared_ptr<const FileSource> files, Options options)
    : state_(std::make_unique<State>(std::move(files), std::move(options))) {}

Engine::~Engine() = default;

void Engine::set_overlay(const std::string& path, std::optional<std::string> text) {
  if (state_->overlays.insert_or_assign(path, std::move(text)).second) state_->is_only_typing = false;
  state_->changed_paths.insert(path);
}

void Engine::remove_overlay(const std::string& path) {
  if (state_->overlays.erase(path) > 0) file_changed(path);
}

void Engine::file_changed(const std::string& path) {
  state_->is_only_typing = false;
  state_->changed_paths.insert(path);
}

std::expected<SnapshotPtr, Diagnostic> Engine::analyze(const Allowance& allowance) {
  std::expected<SnapshotPtr, Diagnostic> result;
  try {
    run_with_threads(state_->options.threads, [&] { result = state_->analyze(allowance); });
  } catch (...) {
    // What was kept may be half updated, and a load has all of it looked at again.
    state_->project = nullptr;
    throw;
  }
  return result;
}

const Progress& Engine::progress() const { return state_->progress; }

}  // namespace headwater::engine
