#pragma once

#include <functional>
#include <vector>

#include "analysis/columns.h"

// The shapes of expressions that more than one pass or rule looks for.
namespace headwater::analysis {

bool is_null_literal(const Expression& value);
/// `=`, `<>`, `<`, `<=`, `>` or `>=`, between two values.
bool is_comparison(const Expression& value);

/// Whether the expression or any within it passes the test. It does not enter subqueries.
bool holds(const Tree& tree, const Expression& value, const auto& test) {
  return std::invoke(test, value) || std::ranges::any_of(value.children, [&](ExpressionId each) {
           return holds(tree, tree[each], test);
         });
}

/// The parts that AND joins in a condition, which may be absent.
std::vector<const Expression*> conjuncts_of(const Tree& tree, ExpressionId condition);

/// Gives `x` for `x = 1`, `x <= 1` and `x < 2`, which are the ways to pick a first row by its number. Else
/// null.
const Expression* compared_with_one(const Tree& tree, const Expression& condition);

/// Whether two expressions of one select are certain to be the same, however they are spelled.
bool is_same_expression(const Tree& tree, ExpressionId left, ExpressionId right);

}  // namespace headwater::analysis
