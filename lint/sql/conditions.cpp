#include "lint/sql/conditions.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace headwater::lint {
namespace {

using ast::ExprKind;
using IsNull = std::function<bool(const Expression&)>;

/// Those that give null for a null argument in every dialect.
constexpr auto kStrictOperators =
    std::to_array<std::string_view>({"+", "-", "*", "/", "%", "=", "<>", "<", "<=", ">", ">=", "like",
                                     "ilike", "rlike", "similar to", "not"});
constexpr auto kStrictFunctions = std::to_array<std::string_view>(
    {"abs",   "date",    "date_add", "date_diff", "date_part", "date_trunc", "dateadd", "datediff",
     "day",   "extract", "floor",    "left",      "length",    "lower",      "ltrim",   "month",
     "round", "rtrim",   "substr",   "substring", "to_date",   "trim",       "upper",   "year"});

void add_conjuncts(const Statement& statement, const Expression& condition,
                   std::vector<const Expression*>& conjuncts) {
  if (condition.kind != ExprKind::kLogical || condition.name != "and") return conjuncts.push_back(&condition);
  for (const Index part : condition.children) add_conjuncts(statement, statement.expression(part), conjuncts);
}

bool gives_null(const Statement& statement, const Expression& value, const IsNull& is_null) {
  const auto is_null_part = [&](Index part) {
    return gives_null(statement, statement.expression(part), is_null);
  };
  switch (value.kind) {
    case ExprKind::kColumnRef: return is_null(value);
    case ExprKind::kUnary:
    case ExprKind::kBinary:
      return std::ranges::contains(kStrictOperators, value.name.text()) &&
             std::ranges::any_of(value.children, is_null_part);
    case ExprKind::kCall:
      return std::ranges::contains(kStrictFunctions, value.name.text()) &&
             std::ranges::any_of(value.children, is_null_part);
    case ExprKind::kCast:
    case ExprKind::kField:
    case ExprKind::kBetween: return !value.children.empty() && is_null_part(value.children.front());
    // A subquery with no rows makes IN false, whatever it looks for.
    case ExprKind::kQuantified:
      return value.name == "in" && value.query == kNone && is_null_part(value.children.front());
    default: return false;
  }
}

}  // namespace

std::vector<const Expression*> conjuncts_of(const Statement& statement, Index condition) {
  std::vector<const Expression*> conjuncts;
  if (condition != kNone) add_conjuncts(statement, statement.expression(condition), conjuncts);
  return conjuncts;
}

bool rejects_null(const Statement& statement, const Expression& condition, const IsNull& is_null) {
  const auto rejects = [&](Index part) {
    return rejects_null(statement, statement.expression(part), is_null);
  };
  const auto is_null_part = [&](Index part) {
    return gives_null(statement, statement.expression(part), is_null);
  };
  switch (condition.kind) {
    case ExprKind::kLogical:
      return condition.name == "and" ? std::ranges::any_of(condition.children, rejects)
                                     : std::ranges::all_of(condition.children, rejects);
    case ExprKind::kIs: {
      const bool needs_value = condition.name == "is null" ? condition.negated
                               : condition.name == "is true" || condition.name == "is false"
                                   ? !condition.negated
                                   : false;
      return needs_value && is_null_part(condition.children.front());
    }
    case ExprKind::kBetween:
      if (!condition.negated) return std::ranges::any_of(condition.children, is_null_part);
      break;
    case ExprKind::kQuantified:
      if (condition.name == "in" && !condition.negated && !condition.children.empty())
        return is_null_part(condition.children.front());
      break;
    default: break;
  }
  return gives_null(statement, condition, is_null);
}

std::vector<Index> optional_sources(const Detail::Join& join) {
  std::vector<Index> sources;
  if (join.kind == ast::JoinKind::kRight || join.kind == ast::JoinKind::kFull) sources = join.left;
  if (join.kind == ast::JoinKind::kLeft || join.kind == ast::JoinKind::kFull)
    sources.insert(sources.end(), join.right.begin(), join.right.end());
  return sources;
}

}  // namespace headwater::lint
