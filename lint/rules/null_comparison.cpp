#include <string>

#include "base/format.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::null_comparison {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"null-comparison", Severity::kWarning};

/// A null that a template printed does not count, since another run may print a value there.
bool is_written_null(const Statement& statement, const Expression& value) {
  return is_null_literal(value) && statement.is_written(value.span);
}

/// For `x = null` and `x <> null`, with nothing but spaces around the operator.
std::optional<Edit> fix_for(const Statement& statement, const Expression& comparison) {
  const Expression& left = statement.tree.child(comparison, 0);
  const Expression& null = statement.tree.child(comparison, 1);
  if (!is_null_literal(null) || left.span.end > null.span.begin) return std::nullopt;
  const Span replaced{left.span.end, null.span.end};
  const std::string_view written = trim(Span{left.span.end, null.span.begin}.in(statement.text));
  const bool is_equal = written == "=" || written == "==";
  // With IS, `not a = null` and `a || b = null` keep their precedence, but `a = b = null` may not.
  if ((!is_equal && written != "<>" && written != "!=") || is_comparison(left)) return std::nullopt;
  const std::string test = is_equal ? " is null" : " is not null";
  return edit_of(replaced, null.span.in(statement.text) == "NULL" ? to_upper(test) : test, statement.map);
}

void check_comparison(const Statement& statement, const Expression& comparison) {
  const Expression& left = statement.tree.child(comparison, 0);
  const Expression& right = statement.tree.child(comparison, 1);
  if (is_null_literal(left) == is_null_literal(right)) return;
  if (!is_written_null(statement, left) && !is_written_null(statement, right)) return;
  statement.report({.rule = kRule,
                    .span = comparison.span,
                    .message = formatted("{} is never true", statement.code(comparison.span)),
                    .help = comparison.name == "=" ? "write `is null`" : "write `is not null`"},
                   fix_for(statement, comparison));
}

void check_list(const Statement& statement, const Expression& list) {
  for (std::size_t position = 1; position < list.children.size(); ++position) {
    const Expression& item = statement.tree.child(list, position);
    if (!is_written_null(statement, item)) continue;
    statement.report(
        {.rule = kRule,
         .span = item.span,
         .message = formatted("IN never finds a null {}", statement.code(statement.tree.child(list, 0).span)),
         .help = "add `or ... is null`"});
  }
}

void check_case(const Statement& statement, const Expression& choice) {
  // The values that the operand is compared with are the second child, the fourth and so on.
  for (std::size_t position = 1; position + 1 < choice.children.size(); position += 2) {
    const Expression& value = statement.tree.child(choice, position);
    if (!is_written_null(statement, value)) continue;
    statement.report({.rule = kRule,
                      .span = value.span,
                      .message = formatted("`when null` never matches {}",
                                           statement.code(statement.tree.child(choice, 0).span)),
                      .help = "write `case when ... is null`"});
  }
}

void check_rule(const Statement& statement) {
  for (const Expression& value : statement.tree.expressions) {
    if (is_comparison(value)) check_comparison(statement, value);
    if (value.kind == ExprKind::kQuantified && value.name == "in" && !value.negated)
      check_list(statement, value);
    if (value.has_operand) check_case(statement, value);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page = {Topic::kWrongNumbers,
             "A comparison with NULL is never true.",
             "`= null` and `<> null` give null for every row. `in (null)` and `case x when null` never match "
             "either. `--fix` rewrites the first two.",
             {"select id from orders where status = null"},
             {"select id from orders where status is null"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::null_comparison
