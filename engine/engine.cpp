#include "engine/engine.h"

#include <algorithm>
#include <set>

#include "base/overlay_files.h"
#include "base/text.h"
#include "engine/make_snapshot.h"

namespace headwater::engine {

bool is_root_of(const project::Kind& kind, const FileSource& files, std::string_view folder) {
  return std::ranges::any_of(kind.root_files, [&](std::string_view name) {
    const std::string path = join_paths(folder, name);
    if (!files.exists(path)) return false;
    if (kind.root_words.empty()) return true;
    const std::string text = to_lower(files.read(path).value_or(make_source_file(path, ""))->text());
    return std::ranges::any_of(kind.root_words, [&](std::string_view word) { return text.contains(word); }) &&
           std::ranges::contains(files.list_folders(folder), join_paths(folder, kind.root_folder));
  });
}

const Registration& recognize(std::span<const Registration> kinds, const FileSource& files) {
  const auto marked =
      std::ranges::find_if(kinds, [&](const Registration& each) { return is_root_of(*each.kind, files); });
  if (marked != kinds.end()) return *marked;
  return *std::ranges::find_if(kinds, [](const Registration& each) { return each.kind->root_files.empty(); });
}

struct Engine::State {
  std::expected<SnapshotPtr, Diagnostic> analyze(const Allowance& allowance);
  /// Takes in the changed files without loading the project again, if the front end can.
  bool revise();
  std::expected<void, Diagnostic> load();

  std::span<const Registration> kinds;
  std::shared_ptr<const FileSource> below;
  Options options;
  Overlays overlays;
  Progress progress;

  std::set<std::string, std::less<>> changed_paths;     ///< Since the last analysis.
  std::set<std::string, std::less<>> unfinished_paths;  ///< Since the last one that put nothing off.
  bool has_disk_changed = false;                        ///< Since the last load.

  project::FileCache files;
  const Registration* kind = nullptr;
  std::unique_ptr<FrontEnd> front_end;
  LoadedProjectPtr project;  ///< Null unless the last load has succeeded.
  Scheduler scheduler;
  lint::Suppressions suppressions;
  IdOrder id_order;
  std::expected<SnapshotPtr, Diagnostic> last;
};

bool Engine::State::revise() {
  if (!project) return false;
  if (changed_paths.empty()) return true;
  project = front_end->revise(files, std::vector(changed_paths.begin(), changed_paths.end()));
  if (!project) return false;
  for (const std::string& path : changed_paths) {
    const std::expected<SourceFilePtr, Diagnostic> file = files.read(path);
    suppressions.update(*project->project(), file ? *file : make_source_file(path, ""));
  }
  return true;
}

std::expected<void, Diagnostic> Engine::State::load() {
  if (const Registration* const found = &recognize(kinds, files.source());
      std::exchange(kind, found) != found) {
    front_end = kind->make();
    scheduler = {};
  }
  files.begin_load(std::exchange(has_disk_changed, false));
  return front_end->load(files, options.load).transform([&](LoadedProjectPtr loaded) {
    files.end_load();
    project = std::move(loaded);
    suppressions = lint::Suppressions(*project->project());
  });
}

std::expected<SnapshotPtr, Diagnostic> Engine::State::analyze(const Allowance& allowance) {
  Stopwatch stopwatch;
  progress.done = 0;
  progress.total = 0;
  files.read_from(overlay_files(overlays, below), std::vector(changed_paths.begin(), changed_paths.end()));
  const bool is_revised = revise();
  unfinished_paths.merge(std::exchange(changed_paths, {}));
  if (!is_revised) {
    if (std::expected<void, Diagnostic> loaded = load(); !loaded)
      return std::unexpected(std::move(loaded.error()));
  }
  if (options.is_verdict_only) {
    files.forget_yaml();
    scheduler = {};
  }
  stopwatch.end_phase("load");

  // Of two edited files, one might be judged by a unit between them that is put off.
  Budget budget(is_revised && unfinished_paths.size() == 1 ? allowance : Allowance());
  if (!scheduler.run(project,
                     {files, budget, progress, stopwatch, options.derivations, options.is_verdict_only}))
    return last;
  if (scheduler.is_finished()) unfinished_paths.clear();
  stopwatch.end_phase("analyze");

  return last = make_snapshot(scheduler, options, suppressions, id_order, budget.is_limited())
                    .transform([&](Snapshot&& snapshot) {
                      snapshot.is_finished = snapshot.is_finished && scheduler.is_finished();
                      snapshot.analyzed = scheduler.analyzed();
                      std::ranges::sort(snapshot.analyzed, std::less<>());
                      stopwatch.end_phase("collect");
                      snapshot.timings = stopwatch.timings();
                      return std::make_shared<const Snapshot>(std::move(snapshot));
                    });
}

Engine::Engine(std::span<const Registration> kinds, std::shared_ptr<const FileSource> files, Options options)
    : state_(std::make_unique<State>(kinds, std::move(files), std::move(options))) {}

Engine::~Engine() = default;

void Engine::set_overlay(const std::string& path, std::optional<std::string> text) {
  // An editor that has just opened a file may not have told of all that changed before.
  if (state_->overlays.insert_or_assign(path, std::move(text)).second) state_->has_disk_changed = true;
  state_->changed_paths.insert(path);
}

void Engine::remove_overlay(const std::string& path) {
  if (state_->overlays.erase(path) > 0) file_changed(path);
}

void Engine::file_changed(const std::string& path) {
  state_->has_disk_changed = true;
  state_->changed_paths.insert(path);
}

std::expected<SnapshotPtr, Diagnostic> Engine::analyze(const Allowance& allowance) {
  std::expected<SnapshotPtr, Diagnostic> result;
  try {
    run_with_threads(state_->options.threads, [&] { result = state_->analyze(allowance); });
  } catch (...) {
    // What was kept may be half updated, so the next analysis starts afresh.
    state_->project = nullptr;
    state_->kind = nullptr;
    state_->has_disk_changed = true;
    throw;
  }
  return result;
}

void Engine::list_tests_and_setups(bool are_wanted) {
  state_->options.generic_tests = state_->options.setups = are_wanted;
}

const Progress& Engine::progress() const { return state_->progress; }

}  // namespace headwater::engine
