#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/problem.h"
#include "base/source_map.h"

namespace headwater::lint {

/// Replaces text that the user wrote.
struct Edit {
  Location location;
  std::string text;
};

/// A diagnostic whose pointers into other relations are still by name. They get their places when a snapshot
/// is made, so an edit that only moves a column does not outdate the findings of those who read it.
struct Finding {
  Diagnostic diagnostic;
  std::vector<Problem::Note> upstream_notes;
  /// Only where there is one safe answer. The edits lie in one file, and are made all or none.
  std::vector<Edit> fix;
  /// The id of the test that fails, where that is no unit. The relation that it tests is then not at fault.
  Name test;
};

/// How the first related place of a finding starts, if a macro printed its text.
inline constexpr std::string_view kMacroNote = "in the macro ";

/// Leads a problem in rendered text back to what the user wrote.
Finding locate(const Problem& problem, const SourceMap& map);

/// Replaces a span of rendered text. Nothing unless the template holds it literally.
std::optional<Edit> edit_of(Span rendered, std::string text, const SourceMap& map);

}  // namespace headwater::lint
