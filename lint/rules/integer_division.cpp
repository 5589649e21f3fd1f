#include <algorithm>
#include <array>
#include <string_view>

#include "base/format.h"
#include "lint/levels.h"
#include "lint/statement.h"

namespace headwater::lint::integer_division {
namespace {

using ast::ExprKind;
using semantic::TypeKind;

constexpr Rule kRule{"integer-division", Severity::kWarning};

/// These functions pass a fraction on.
constexpr auto kPassingFunctions = std::to_array<std::string_view>(
    {"abs", "coalesce", "greatest", "ifnull", "least", "max", "min", "nullif", "nvl", "sum"});
/// These only make sense for a fraction.
constexpr auto kRoundingFunctions = std::to_array<std::string_view>({"avg", "ceil", "ceiling", "round"});

const Option kWholeDivisors{
    "whole_divisors",
    "Numbers by which a plain division is meant to count whole units, or to take a key such as 20240131 "
    "apart.",
    {"1",  "3",   "4",    "7",    "8",    "10",    "12",    "24",      "30",      "32",
     "60", "365", "1000", "1024", "3600", "10000", "86400", "1000000", "1048576", "1000000000"}};

enum class Wanted { kUnclear, kWhole, kFraction };

bool is_integer(const Expression& value) { return value.type.kind() == TypeKind::kInteger; }
bool has_fraction(const Expression& value) {
  return value.type.kind() == TypeKind::kDecimal || value.type.kind() == TypeKind::kFloat;
}

bool truncates(const Tree& tree, const Expression& value) {
  return value.kind == ExprKind::kBinary && value.name == "/" && is_integer(value) &&
         is_integer(tree.child(value, 0)) && is_integer(tree.child(value, 1));
}

/// For each expression, the one that holds it.
std::vector<ExpressionId> find_parents(const Tree& tree) {
  std::vector<ExpressionId> parents(tree.expressions.size());
  for (const ExpressionId id : ids_of(tree.expressions)) {
    for (const ExpressionId child : tree[id].children) parents[child.index()] = id;
  }
  return parents;
}

/// Whether the expressions around a quotient expect a whole number or a fraction.
Wanted wanted_around(const Statement& statement, std::span<const ExpressionId> parents,
                     ExpressionId quotient) {
  const Tree& tree = statement.tree;
  const std::string_view divisor = tree.child(tree[quotient], 1).span.in(statement.text);
  for (ExpressionId id = parents[quotient.index()]; id; id = parents[id.index()]) {
    const Expression& outer = tree[id];
    const auto any_part = [&](const auto& test) {
      return std::ranges::any_of(outer.children, [&](ExpressionId part) { return test(tree[part]); });
    };
    if (outer.kind == ExprKind::kCast) return has_fraction(outer) ? Wanted::kFraction : Wanted::kWhole;
    if (outer.kind == ExprKind::kCall) {
      if (std::ranges::contains(kRoundingFunctions, outer.name.text())) return Wanted::kFraction;
      if (!std::ranges::contains(kPassingFunctions, outer.name.text())) return Wanted::kWhole;
    }
    // `age / 10 * 10` makes buckets.
    const auto is_divisor = [&](const Expression& part) { return part.span.in(statement.text) == divisor; };
    if (outer.name == "%" || (outer.name == "*" && any_part(is_divisor))) return Wanted::kWhole;
    if (any_part(has_fraction)) return Wanted::kFraction;
    if (outer.kind != ExprKind::kCase && !is_integer(outer)) break;
  }
  return Wanted::kUnclear;
}

/// Whether the division looks like a ratio or an amount of money, by its operands alone.
bool looks_fractional(const Statement& statement, const Expression& quotient) {
  const Tree& tree = statement.tree;
  const Expression& dividend = tree.child(quotient, 0);
  const Expression& divisor = tree.child(quotient, 1);
  if (divisor.kind != ExprKind::kLiteral) return true;
  return dividend.kind != ExprKind::kLiteral &&
         (dividend.aggregate ||
          !std::ranges::contains(words_of(statement.settings, kRule, kWholeDivisors), divisor.literal));
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  std::vector<ExpressionId> parents;
  for (const ExpressionId id : ids_of(tree.expressions)) {
    const Expression& quotient = tree[id];
    if (!truncates(tree, quotient) || truncates(tree, tree.child(quotient, 0))) continue;
    if (parents.empty()) parents = find_parents(tree);
    const Wanted wanted = wanted_around(statement, parents, id);
    if (wanted == Wanted::kWhole || (wanted == Wanted::kUnclear && !looks_fractional(statement, quotient)))
      continue;
    statement.report({.rule = kRule,
                      .span = quotient.span,
                      .message = formatted("{} divides integers, which drops the remainder",
                                           statement.code(quotient.span)),
                      .help = "cast one side to a decimal type or, if that is meant, write `floor(...)`"});
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A division of integers drops the remainder.",
         R"(In PostgreSQL, Redshift and Trino, `1 / 2` is 0. The rule reports ratios, and quotients that are then rounded, or cast to or combined
with a fraction. It accepts `floor(a / b)`, a cast to an integer, `a / 10 * 10`, and a plain division by a unit such as 7, 60 or 1000.)",
         {R"(# headwater.yml
dialect: postgres)",
          "select count(status) / count(*) as share from orders"},
         {"select count(status)::numeric / count(*) as share from orders"}},
    .options = {&kWholeDivisors},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::integer_division
