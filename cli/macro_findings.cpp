#include "cli/macro_findings.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "lint/finding.h"
#include "lint/registry.h"

namespace headwater::cli {
namespace {

/// Null unless the finding is about how the macro is written.
const Diagnostic::Related* place_in_macro(const Diagnostic& finding) {
  const lint::RuleInfo* const rule = lint::find_rule(finding.rule.name);
  const bool is_lint = rule != nullptr && (rule->page.topic == lint::Topic::kWrongNumbers ||
                                           rule->page.topic == lint::Topic::kDeadCode);
  if (finding.is_error() || !is_lint || finding.related.empty()) return nullptr;
  const Diagnostic::Related& first = finding.related.front();
  // What a `{{ }}` in the macro prints may be each caller's own text.
  return first.message.starts_with(lint::kMacroNote) && !first.location.text().starts_with("{{") ? &first
                                                                                                 : nullptr;
}

}  // namespace

void fold_macro_findings(std::vector<Diagnostic>& findings) {
  std::map<std::tuple<std::string, Span, std::string_view, Severity>, std::vector<Diagnostic>> by_place;
  for (Diagnostic& finding : std::exchange(findings, {})) {
    const Diagnostic::Related* const macro = place_in_macro(finding);
    (macro == nullptr ? findings
                      : by_place[{macro->location.file->path(), macro->location.span, finding.rule.name,
                                  finding.rule.severity}])
        .push_back(std::move(finding));
  }
  for (auto& [place, alike] : by_place) {
    std::set<std::string> callers;
    for (const Diagnostic& finding : alike) callers.insert(finding.location.file->path());
    Diagnostic& first = findings.emplace_back(std::move(alike.front()));
    const Location call = std::exchange(first.location, first.related.front().location);
    first.related.front() = {formatted("called from {}{}", counted(callers.size(), "file"),
                                       callers.size() > 1 ? ", such as this" : ""),
                             call};
    // A note on other text of the macro leads to the call too, and says nothing there.
    const auto [from, to] = std::ranges::remove(first.related | std::views::drop(1), call.span,
                                                [](const auto& note) { return note.location.span; });
    first.related.erase(from, to);
  }
}

}  // namespace headwater::cli
