#pragma once

#include <map>
#include <string>

#include "cli/checked_projects.h"
#include "lint/baseline.h"

namespace headwater::cli {

/// The baseline of each checked project. Those that name the same file share one.
class Baselines {
 public:
  /// One file for all projects, as `--baseline` names it.
  static Result<Baselines> read(const std::string& path);
  /// What each project's settings name, if anything.
  static Result<Baselines> of_settings(const CheckedProjects& projects);

  lint::Baseline& of(const Analysis& analysis);
  /// Of the entries that are not used up.
  std::size_t size() const;

 private:
  std::map<std::string, lint::Baseline>
      by_path_;  ///< The empty path stands for all projects that have no other.
};

/// Replaces the file at once.
Result<void> write_baseline(const std::string& path, std::span<const Diagnostic> findings);

}  // namespace headwater::cli
