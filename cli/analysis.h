#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file_source.h"
#include "base/overlay_files.h"
#include "cli/command.h"
#include "cli/project_root.h"
#include "cli/until_exit.h"
#include "engine/engine.h"
#include "lineage/coverage.h"

namespace headwater::cli {

/// A project after analysis.
struct Analysis {
  ProjectRoot root;
  engine::SnapshotPtr snapshot;
  engine::Engine* engine = nullptr;         ///< The one that made it, which lives until the program ends.
  std::shared_ptr<const FileSource> files;  ///< What the engine reads. Null where that is not just the disk.

  /// Whether the selectors left any relation out.
  bool is_narrowed() const;
  /// Tells whether a relation is selected.
  std::function<bool(const lineage::Relation&)> selection() const;
  /// Of the selected models.
  lineage::Coverage coverage() const;
  void add_coverage(lineage::Coverage& coverage) const;
  /// Each call builds a graph, which lives until the program ends.
  const lineage::Graph& graph(lineage::Assume assume = lineage::Assume::kRead) const;
  const lineage::Graph& selected_graph(lineage::Assume assume = lineage::Assume::kRead) const;

  /// The project as it would be with these files. The engine is left with those that it had.
  Result<engine::SnapshotPtr> what_if(const Overlays& changes) const;

  void warn_of_selection(Console& console) const;
  /// Set if the project has nothing that could be checked, so that a success would claim too much.
  std::optional<Diagnostic> nothing_to_check() const;
};

/// The flags that all commands share, and the analysis that they ask for.
struct ProjectFlags {
  engine::Options options;  ///< A command may ask for more here before it analyses.
  bool timings = false;

  /// A command's own parameters, followed by these flags.
  std::vector<Parameter> after(std::vector<Parameter> own);

  /// The same without the selectors, for a command that has to see the whole project.
  std::vector<Parameter> for_whole_project(std::vector<Parameter> own);

  /// With the process's environment, and with paths that no longer depend on the current folder.
  engine::Options engine_options() const;

  Result<ProjectRoot> find_root(const std::string& path, Console& console) const {
    return find_project_root(path, !options.load.dialect.empty(), console);
  }
  /// Fails if there is nothing to analyse.
  Result<Analysis> analyze(const std::string& path, Console& console) const;
  /// For a project that is not just the files on disk.
  Result<Analysis> analyze(engine::Engine& engine, const ProjectRoot& root, Console& console) const;
};

/// `main` prints a failure without knowing the project, so its file is named from the current folder.
Diagnostic seen_from_outside(Diagnostic diagnostic, const ProjectRoot& root);

/// The one optional `PATH` of most commands.
Parameter path_parameter(std::string& target);

/// For commands that print no findings: one line on stderr, if there are any or a model is partial.
void count_problems(const Analysis& analysis, Console& console);

}  // namespace headwater::cli
