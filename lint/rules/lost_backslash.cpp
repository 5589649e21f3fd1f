#include "analysis/expressions.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::lost_backslash {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"lost-backslash", Severity::kWarning};

bool takes_pattern(const Expression& value) {
  const std::string_view name = value.name.text();
  return (value.kind == ExprKind::kCall || value.kind == ExprKind::kBinary) && value.children.size() >= 2 &&
         (name.starts_with("regexp") || name == "rlike" || name == "~" || name == "~*" || name == "!~");
}

/// The first escape of the written literal that means something to a pattern, and that its value lacks. Else
/// empty.
std::string_view lost_escape(std::string_view written, std::string_view value) {
  bool is_in_class = false;
  for (std::size_t at = 0; at + 1 < written.size(); ++at) {
    if (written[at] != '\\') {
      is_in_class = written[at] == '[' || (is_in_class && written[at] != ']');
      continue;
    }
    const std::string_view escape = written.substr(at++, 2);
    const std::string_view special = is_in_class ? "dDsSwW" : "dDsSwWbB.()[+*?|^$";
    if (special.contains(escape.back()) && !value.contains(escape)) return escape;
  }
  return {};
}

void check_rule(const Statement& statement) {
  for (const Expression& call : statement.tree.expressions) {
    if (!takes_pattern(call)) continue;
    const Expression& pattern = statement.tree.child(call, 1);
    if (pattern.kind != ExprKind::kLiteral) continue;
    const std::string_view escape = lost_escape(pattern.span.in(statement.text), pattern.literal);
    if (escape.empty()) continue;
    statement.report(
        {.rule = kRule,
         .span = pattern.span,
         .message = formatted("the string takes the backslash of `{}` before the pattern sees it", escape),
         .help = formatted("write `\\{}`", escape)});
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A string literal swallows a backslash that was meant for a regular expression.",
         R"(In Snowflake, Databricks and Redshift, `'\s+'` is the text `s+`, and so matches letters and not white space.)",
         {R"(# headwater.yml
dialect: databricks)",
          R"(select regexp_replace('a  b', '\s+', ' ') as tidy)"},
         {R"(select regexp_replace('a  b', '\\s+', ' ') as tidy)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::lost_backslash
