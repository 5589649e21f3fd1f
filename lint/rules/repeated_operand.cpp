#include <algorithm>
#include <array>

#include "analysis/expressions.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::repeated_operand {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"repeated-operand", Severity::kWarning};

/// A function that is of no use if two of its arguments are the same.
struct Pair {
  std::string_view function;
  std::size_t argument_count;  ///< The pair are the last two. 0 for any number.
};

constexpr auto kPairs = std::to_array<Pair>({{"coalesce", 0},
                                             {"greatest", 0},
                                             {"least", 0},
                                             {"ifnull", 2},
                                             {"nvl", 2},
                                             {"nullif", 2},
                                             {"if", 3},
                                             {"iff", 3},
                                             {"replace", 3},
                                             {"datediff", 0},
                                             {"date_diff", 3},
                                             {"timestampdiff", 3}});

bool reads_column(const Tree& tree, const Expression& whole, std::size_t position) {
  return holds(tree, tree.child(whole, position),
               [](const Expression& part) { return part.kind == ExprKind::kColumnRef; });
}

void report_if_same(const Statement& statement, const Expression& whole, std::size_t first,
                    std::size_t second) {
  const Expression& one = statement.tree.child(whole, first);
  const Expression& other = statement.tree.child(whole, second);
  if (!statement.is_same(one, other) || !statement.is_written(one.span) || !statement.is_written(other.span))
    return;
  statement.report(
      {.rule = kRule,
       .span = other.span,
       .message = formatted("{} stands on both sides of `{}`", statement.code(other.span), whole.name.text()),
       .help = "one of them was probably meant to be something else"});
}

void check_call(const Statement& statement, const Expression& call) {
  const std::size_t count = call.children.size();
  if (call.name == "coalesce" && count == 1 && statement.is_written(call.span)) {
    return statement.report({.rule = kRule,
                             .span = call.span,
                             .message = "`coalesce` of one value replaces no null",
                             .help = "add the value to use in place of null"});
  }
  const auto pair = std::ranges::find(kPairs, call.name.text(), &Pair::function);
  if (pair != kPairs.end() && count >= 2 && (pair->argument_count == 0 || pair->argument_count == count) &&
      (call.name == "replace" || reads_column(statement.tree, call, count - 1)))
    report_if_same(statement, call, count - 2, count - 1);
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  for (const Expression& value : tree.expressions) {
    if (value.kind == ExprKind::kCall && value.function != nullptr) check_call(statement, value);
    if (value.kind == ExprKind::kBetween && reads_column(tree, value, 1)) {
      report_if_same(statement, value, 1, 2);
      report_if_same(statement, value, 0, 1);
    }
    const bool is_arithmetic = value.kind == ExprKind::kBinary && (value.name == "-" || value.name == "/");
    // `1 = 1` is a filler, and `x <> x` the test for NaN.
    if ((is_arithmetic ||
         (is_comparison(value) && tree.child(value, 0).type.kind() != semantic::TypeKind::kFloat)) &&
        reads_column(tree, value, 1))
      report_if_same(statement, value, 0, 1);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A value is compared or combined with itself.",
         R"(`a.id = a.id` joins every row with every other. The rule also finds `between x and x`, `x - x`, `coalesce(x)`, `coalesce(x, x)` and
`replace(s, '-', '-')`. It accepts `1 = 1`, and operands that a template prints.)",
         {R"(select o.id, c.name from orders o join customers c on c.id = o.customer_id and o.status = o.status)"},
         {R"(select o.id, c.name from orders o join customers c on c.id = o.customer_id)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::repeated_operand
