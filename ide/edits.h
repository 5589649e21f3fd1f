#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/overlay_files.h"
#include "ide/analysis.h"

namespace headwater::ide {

/// What an operation would do to a project's files. It is all to be done, or none of it.
struct Changes {
  struct Move {
    std::string from;
    std::string to;
  };

  /// Sorted by file and position. They do not overlap, and come before the moves.
  std::vector<TextEdit> edits;
  std::vector<std::string> new_files;  ///< Each has one edit, at the start of an empty text.
  std::vector<Move> moves;

  bool empty() const { return edits.empty() && moves.empty(); }
};

/// Keeps the order of insertions at one place, which come before an edit that takes text away there.
void sort_edits(std::vector<TextEdit>& edits);

/// The files as they would be afterwards.
Overlays changed_files(const Changes& changes, const FileSource& files);

/// Analyses the project as it would be with these files. Null if it could not be analysed at all.
using WhatIf = std::function<engine::SnapshotPtr(const Overlays& changes)>;

/// The findings of `after` in the files that have more of their rule and level than they had.
std::vector<Diagnostic> added_findings(const engine::Snapshot& before, const engine::Snapshot& after,
                                       std::span<const Changes::Move> moves = {});

}  // namespace headwater::ide
