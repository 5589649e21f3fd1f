#include <algorithm>
#include <array>

#include "analysis/expressions.h"
#include "analysis/nulls.h"
#include "analysis/roots.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::lost_to_null {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"lost-to-null", Severity::kWarning};

/// The LAG, with no default, that a `<>` compares. Else null.
const Expression* compared_lag(const Tree& tree, const Expression& condition) {
  if (!is_comparison(condition) || condition.name != "<>") return nullptr;
  for (const ExpressionId side : condition.children) {
    const Expression* const call = root_of(tree, tree[side]).expression;
    if (call != nullptr && call->windowed && call->name == "lag" && call->inputs().size() < 3) return call;
  }
  return nullptr;
}

void check_filter(const Statement& statement, ExpressionId filter) {
  const Tree& tree = statement.tree;
  const std::vector<const Expression*> conditions = conjuncts_of(tree, filter);
  // Who tests for null has thought of the first row.
  if (conditions.empty() ||
      holds(tree, tree[filter], [](const Expression& part) { return part.kind == ExprKind::kIs; }))
    return;
  for (const Expression* condition : conditions) {
    const bool is_choice = condition->kind == ExprKind::kLogical &&
                           std::ranges::all_of(condition->children, [&](ExpressionId each) {
                             return compared_lag(tree, tree[each]) != nullptr;
                           });
    const Expression& first = is_choice ? tree.child(*condition, 0) : *condition;
    const Expression* const lag = compared_lag(tree, first);
    if (lag == nullptr) continue;
    statement.report({.rule = kRule,
                      .span = first.span,
                      .message = formatted("{} drops the first row of each partition, whose `lag` is null",
                                           statement.code(first.span)),
                      .help = "write IS DISTINCT FROM to keep it",
                      .notes = {{"this is null for the first row", lag->span}}});
  }
}

/// False if the value is more than a sum of columns.
bool collect_addends(const Tree& tree, const Expression& value, std::vector<const Expression*>& addends) {
  if (value.kind == ExprKind::kBinary && value.name == "+")
    return std::ranges::all_of(value.children,
                               [&](ExpressionId each) { return collect_addends(tree, tree[each], addends); });
  addends.push_back(&value);
  return static_cast<bool>(value.source);
}

void check_sum(const Statement& statement, const Query& select, const Expression& sum) {
  const Tree& tree = statement.tree;
  std::vector<const Expression*> addends;
  if (sum.kind != ExprKind::kBinary || !collect_addends(tree, sum, addends)) return;
  for (const Expression* addend : addends) {
    const std::array side{addend->source};
    const auto join = std::ranges::find_if(select.joins, [&](const resolved::Join& each) {
      return std::ranges::contains(optional_sources(each), side[0]);
    });
    const Expression* const total = root_of(tree, *addend).expression;
    if (join == select.joins.end() || total == nullptr || !total->aggregate ||
        (total->name != "count" && total->name != "sum") ||
        std::ranges::all_of(addends, [&](const Expression* other) { return other->source == side[0]; }) ||
        (select.where && rejects_null(tree, tree[select.where], side)))
      continue;
    return statement.report({.rule = kRule,
                             .span = addend->span,
                             .message = formatted("where {} has no match, {} makes the whole sum null",
                                                  statement.label(side[0]), statement.code(addend->span)),
                             .help = "put `coalesce(..., 0)` around each part",
                             .notes = {{"the outer join", join->keyword}}});
  }
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  const bool has_lag = std::ranges::contains(tree.expressions, Name("lag"), &Expression::name);
  for (const Query& select : tree.queries) {
    for (const ExpressionId filter : {select.where, select.qualify}) {
      if (has_lag) check_filter(statement, filter);
    }
    if (select.joins.empty()) continue;
    for (const DefinitionId column : select.columns) {
      const ExpressionId item = tree[column].expression;
      if (item && select.span.contains(tree[item].span)) check_sum(statement, select, tree[item]);
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A null from LAG or from an outer join takes a row or a total with it.",
         R"(`lag(x) <> x` is not true for the first row, so a filter for changes loses it. A count that an outer join does not find is null and not 0, and so is
any sum of it.)",
         {R"(select id from orders qualify lag(status) over (order by id) <> status)"},
         {R"(select id from orders qualify lag(status) over (order by id) is distinct from status)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::lost_to_null
