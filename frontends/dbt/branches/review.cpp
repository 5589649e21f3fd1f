#include "frontends/dbt/branches/review.h"

#include <algorithm>

#include "base/format.h"
#include "lint/template_text.h"

namespace headwater::dbt {

engine::Variant Review::detour(jinja::Route* route, std::span<const Setting> settings) const {
  const Detour detour{std::static_pointer_cast<const Rendered>(variant.rendering), route, settings};
  engine::Variant fresh = render(manifest, entry, rendered().own_schema, rendered().now, view, &detour);
  engine::Variant other = variant;
  other.rendering = std::move(fresh.rendering);
  other.stop = std::move(fresh.stop);
  other.diagnostics = std::move(fresh.diagnostics);
  // The settings that empty a model often disable it too.
  other.if_empty = {};
  return other;
}

bool comes_from_macro(const Diagnostic& finding) {
  return !finding.related.empty() && finding.related.front().message.starts_with("in the macro");
}

bool lies_in(const Diagnostic& finding, const SourceFilePtr& file, Span part) {
  const auto is_inside = [&](const Location& place) {
    return place.file && place.file->path() == file->path() && part.contains(place.span.begin);
  };
  return is_inside(finding.location) ||
         (comes_from_macro(finding) && is_inside(finding.related.front().location));
}

bool is_fault(const Diagnostic& finding) {
  return finding.is_error() || finding.rule == rules::kUnknownFunction ||
         finding.rule == rules::kUnknownTable;
}

std::vector<lint::Finding> template_faults(const engine::Variant& detour) {
  const bool has_failed = detour.stop && !static_cast<const Rendered&>(*detour.rendering).has_raised;
  std::vector<lint::Finding> faults;
  for (const Diagnostic& diagnostic : detour.diagnostics) {
    // A node that only this branch names may well exist or be enabled only when the branch is taken.
    const bool is_slip = diagnostic.rule == rules::kUnknownRef && diagnostic.help.starts_with("did you mean");
    const bool is_failure = has_failed && diagnostic.location.span == detour.stop->location.span;
    if (is_slip || is_failure) faults.push_back({diagnostic});
  }
  return faults;
}

void name_branch(lint::Finding& finding, const Location& condition, std::string_view before,
                 std::string_view after) {
  finding.diagnostic.message += formatted(", {}{}{}", before, lint::quoted_code(condition.text()), after);
  finding.diagnostic.related.push_back({"the branch hangs on this", condition});
  finding.fix.clear();
}

}  // namespace headwater::dbt
