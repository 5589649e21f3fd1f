#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "cli/base_version.h"
#include "cli/console.h"
#include "lineage/diff/diff.h"

namespace headwater::cli {

/// All that `diff` has to say of a change.
struct Review {
  const lineage::Diff& diff;
  /// Those that the base does not have, sorted. Their paths start at the project.
  std::vector<Diagnostic> findings;
  std::vector<lineage::Refresh> refreshes;
  std::string root;  ///< The path to the project from where the reader stands.
  /// Safe to paste into a POSIX shell. Empty if nothing needs rebuilding, or if the project has no command
  /// for it.
  std::string rebuild_command;

  /// "3 changes, 1 breaking; 1 new error".
  std::string headline() const;
};

/// What it refers to is kept by `until_exit`. The analyses need derivations and setups.
Review review_changes(const TwoAnalyses& analyses);

void write_review_as_text(std::ostream& out, const Painter& paint, const Review& review);
void write_review_as_json(std::ostream& out, const Review& review);
/// One comment on a pull request.
void write_review_as_markdown(std::ostream& out, const Review& review);

}  // namespace headwater::cli
