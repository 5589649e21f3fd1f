#pragma once

#include <exception>
#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "engine/reads.h"
#include "lint/finding.h"

namespace headwater::engine {

using lint::Finding;
using lint::locate;

/// For an exception that escaped from the analysis of what lies at `location`.
Finding internal_error(const Location& location, const std::exception& error);

bool has_error(std::span<const Finding> findings);

/// The position of the first that has the same rule at the same place, or else their number.
std::size_t find_like(std::span<const Finding> findings, const Diagnostic& wanted);
inline bool has_like(std::span<const Finding> findings, const Diagnostic& wanted) {
  return find_like(findings, wanted) < findings.size();
}
/// Keeps the first of those with the same rule, message and places, as a loop in a template gives them by the
/// hundred.
void drop_repeats(std::vector<Finding>& findings);
void append(std::vector<Finding>& findings, std::span<const Diagnostic> diagnostics);

/// Records that a result holds these, which any edit of a file that they point into would misplace.
void read_places(Reader& reader, const Diagnostic& diagnostic);
void read_places(Reader& reader, std::span<const Finding> findings);

}  // namespace headwater::engine
