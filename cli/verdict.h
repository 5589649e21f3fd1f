#pragma once

#include <cstddef>
#include <vector>

#include "cli/baselines.h"
#include "cli/checked_projects.h"
#include "lineage/coverage.h"

namespace headwater::cli {

/// What `check` has to say of all its projects together.
struct Verdict {
  std::vector<Diagnostic> findings;  ///< Sorted, and named from `CheckedProjects::base`.
  lineage::Coverage coverage;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t fixable = 0;
  bool has_selected_nothing = true;

  // What is left out.
  std::size_t elsewhere = 0;          ///< The findings that lie outside the named paths.
  std::size_t unselected_errors = 0;  ///< The errors of nodes that are not selected.
  std::size_t baselined = 0;
  std::size_t in_base = 0;
  std::size_t unchecked =
      0;  ///< The models that an error of those two kinds keeps from being checked in full.
};

/// How a finding in a macro is listed.
enum class Callers { kCounted, kEach };

/// Uses up the baselines' entries that it finds.
Verdict reach_verdict(const CheckedProjects& projects, Baselines& baselines, Callers callers);

}  // namespace headwater::cli
