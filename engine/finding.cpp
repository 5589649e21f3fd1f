#include "engine/finding.h"

#include <algorithm>

#include "base/format.h"
#include "base/unknown.h"

namespace headwater::engine {

Finding locate(const Problem& problem, const jinja::SourceMap& map) {
  const jinja::Origin origin = map.origin_of(problem.span);
  Finding finding{.diagnostic = {.rule = problem.rule,
                                 .location = origin.location,
                                 .message = with_visible_holes(problem.message),
                                 .help = with_visible_holes(problem.help)}};
  std::vector<Diagnostic::Related>& related = finding.diagnostic.related;
  if (origin.in_macro.file)
    related.push_back({formatted("in the macro `{}`", origin.macro.text()), origin.in_macro});
  for (const Problem::Note& note : problem.notes) {
    if (note.relation.empty()) {
      related.push_back({with_visible_holes(note.message), map.origin_of(note.span).location});
    } else {
      finding.upstream_notes.push_back(note);
    }
  }
  return finding;
}

Finding internal_error(const Location& location, const std::exception& error) {
  return {{.rule = rules::kInternalError,
           .location = {location.file, {location.span.begin, location.span.begin}},
           .message = formatted("headwater failed while analysing this: {}", error.what()),
           .help = "this is a bug in headwater, not in your project; please report it"}};
}

bool has_error(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& finding) { return finding.diagnostic.is_error(); });
}

void append(std::vector<Finding>& findings, std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) findings.push_back({diagnostic});
}

}  // namespace headwater::engine
