#include <algorithm>

#include "analysis/joined_rows.h"
#include "analysis/keys.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::unordered_pick {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"unordered-pick", Severity::kWarning};

bool is_unordered_pick(const Tree& tree, const Expression& call) {
  if (call.kind != ExprKind::kCall || call.function == nullptr || call.order_key_count > 0 ||
      call.children.empty())
    return false;
  const bool is_pick =
      call.name == "last" || call.name == "last_value" || call.name == "first" || call.name == "first_value";
  // Any further input is an order or a filter, unless it is Spark's flag to skip nulls.
  return is_pick && (call.aggregate || call.windowed) &&
         std::ranges::all_of(call.inputs().subspan(1),
                             [&](ExpressionId each) { return tree[each].kind == ExprKind::kLiteral; });
}

void check_call(const Statement& statement, KeyFinder& keys, const Expression& call) {
  const Tree& tree = statement.tree;
  const Expression* value = &tree.child(call, 0);
  while (value->kind == ExprKind::kField || value->kind == ExprKind::kCast) value = &tree.child(*value, 0);
  const std::optional<Column> picked = column_of(tree, *value);
  if (!picked) return;
  const Query& select = tree[tree[picked->source].owner];
  // Who sorts the input counts on that order, which most engines keep in practice.
  const Query* const input = body_of(tree, picked->source);
  if (input != nullptr && !input->order_keys.empty()) return;
  Fixed group;
  for (const ExpressionId key : call.windowed ? call.partition_keys() : std::span(select.group_keys)) {
    if (!collect_columns(tree, select, tree[key], group.columns)) return;
  }
  if (JoinedRows(tree, keys, select).close(std::move(group)).has(*picked)) return;
  statement.report(
      {.rule = kRule,
       .span = call.span,
       .message = formatted("`{}` has no order, so it may pick another {} on each run", call.name.text(),
                            statement.code(tree.child(call, 0).span)),
       .help = "give it an order, use `max_by` or `min_by`, or write `any_value` if any will do"});
}

void check_rule(const Statement& statement) {
  if (statement.bound.gap) return;
  KeyFinder keys(statement.tree);
  for (const Expression& call : statement.tree.expressions) {
    if (is_unordered_pick(statement.tree, call)) check_call(statement, keys, call);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "FIRST or LAST picks a row from rows that have no order.",
         R"(The result may change from run to run. The rule is silent if the keys show that all the rows of a group have the same value, or if the input is
sorted.)",
         {R"(select customer_id, last(status) as status from orders group by customer_id)"},
         {R"(select customer_id, last(status order by placed) as status from orders group by customer_id)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unordered_pick
