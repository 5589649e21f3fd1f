#include <utility>

#include "base/format.h"
#include "jinja/scan.h"
#include "lint/levels.h"
#include "lint/registry.h"
#include "lint/review.h"
#include "lint/template_text.h"

namespace headwater::lint::unused_suppression {
namespace {

constexpr Rule kRule{"unused-suppression", Severity::kWarning};

void check_rule(const IdleSuppression& idle) {
  const Suppression& suppression = idle.suppression;
  const Location& name = suppression.rule;
  if (name.text() == kRule.name) return;
  Finding finding{{.rule = kRule, .location = name}};
  Diagnostic& diagnostic = finding.diagnostic;
  if (suppression.is_malformed) {
    diagnostic.message = "this names no rule, so it suppresses nothing";
    diagnostic.help = "write `headwater: ignore[rule]` or `headwater: ignore-file[rule]`";
  } else if (find_rule(name.text()) == nullptr) {
    diagnostic.message = formatted("there is no rule {}", quoted_code(name.text()));
    diagnostic.help = suggest_rule(name.text());
  } else {
    // A branch of a template may only be taken with other variables.
    const Rule rule{name.text()};
    if (!idle.was_fully_checked || !level_of(idle.settings, rule, name.file->path()) ||
        jinja::scan(name.file->text()).is_in_branch(name.span.begin))
      return;
    diagnostic.message = formatted("there is no `{}` to suppress {}", rule.name,
                                   suppression.line ? "on this line" : "in this file");
    diagnostic.help = "remove it";
    if (suppression.removal) finding.fix = {Edit{{name.file, *suppression.removal}}};
  }
  idle.findings.push_back(std::move(finding));
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kDeadCode,
         "A `headwater: ignore` comment suppresses nothing.",
         R"(Left in place, it would hide the next real finding. It is not reported for a rule that is off, within `{% if %}` or `{% for %}`, or
in a file that could not be checked in full. `--fix` removes it.)",
         {"select id from orders where status is null -- headwater: ignore[null-comparison]"},
         {"select id from orders where status is null"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unused_suppression
