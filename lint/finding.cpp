#include "lint/finding.h"

#include <utility>

#include "base/format.h"
#include "base/unknown.h"

namespace headwater::lint {

Finding locate(const Problem& problem, const SourceMap& map) {
  const Origin origin = map.origin_of(problem.span);
  Finding finding{.diagnostic = {.rule = problem.rule,
                                 .location = origin.location,
                                 .message = with_visible_holes(problem.message),
                                 .help = with_visible_holes(problem.help)}};
  std::vector<Diagnostic::Related>& related = finding.diagnostic.related;
  if (origin.in_macro.file)
    related.push_back({formatted("{}`{}`", kMacroNote, origin.macro.text()), origin.in_macro});
  for (const Problem::Note& note : problem.notes) {
    if (note.relation.empty()) {
      related.push_back({with_visible_holes(note.message), map.origin_of(note.span).location});
    } else {
      finding.upstream_notes.push_back(note);
    }
  }
  return finding;
}

std::optional<Edit> edit_of(Span rendered, std::string text, const SourceMap& map) {
  const Origin origin = map.origin_of(rendered);
  if (!origin.is_exact || origin.in_macro.file) return std::nullopt;
  return Edit{origin.location, std::move(text)};
}

}  // namespace headwater::lint
