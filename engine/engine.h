#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/diagnostic.h"
#include "base/file_source.h"
#include "engine/allowance.h"
#include "engine/options.h"
#include "engine/snapshot.h"

namespace headwater::engine {

struct Registration;

/// Analyses one project, and after an edit only what the edit touches.
/// One thread at a time may use it; any thread may read its snapshots and its progress.
class Engine {
 public:
  /// The project lies at the root of `files`, and is of one of the `kinds`, which must outlive this.
  Engine(std::span<const Registration> kinds, std::shared_ptr<const FileSource> files, Options options);
  ~Engine();

  /// Puts `text` in the place of the file, which need not exist. No text hides the file.
  void set_overlay(const std::string& path, std::optional<std::string> text);
  void remove_overlay(const std::string& path);
  /// The file was created, edited or deleted below the overlays.
  void file_changed(const std::string& path);

  /// Sets both `Options::generic_tests` and `Options::setups` for the snapshots to come. They are what
  /// comparing two versions needs, and cost time in proportion to the whole project.
  void list_tests_and_setups(bool are_wanted);

  /// Fails only where nothing can be analysed, such as with no dialect. That finding may have no file.
  /// One that is stopped while nothing has changed gives the last result again.
  std::expected<SnapshotPtr, Diagnostic> analyze(const Allowance& allowance = {});

  const Progress& progress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace headwater::engine
