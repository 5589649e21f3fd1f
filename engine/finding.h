#pragma once

#include <exception>
#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "base/problem.h"
#include "jinja/source_map.h"

namespace headwater::engine {

/// A diagnostic whose pointers into other relations are still by name. They get their places when a snapshot
/// is made, so an edit that only moves a column does not outdate the findings of those who read it.
struct Finding {
  Diagnostic diagnostic;
  std::vector<Problem::Note> upstream_notes;
};

/// Leads a problem in rendered text back to what the user wrote.
Finding locate(const Problem& problem, const jinja::SourceMap& map);

/// For an exception that escaped from the analysis of what lies at `location`.
Finding internal_error(const Location& location, const std::exception& error);

bool has_error(std::span<const Finding> findings);
void append(std::vector<Finding>& findings, std::span<const Diagnostic> diagnostics);

}  // namespace headwater::engine
