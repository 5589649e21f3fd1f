#include <algorithm>

#include "analysis/expressions.h"
#include "analysis/keys.h"
#include "base/format.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::unrelated_join {
namespace {

constexpr Rule kRule{"unrelated-join", Severity::kWarning};

void check_missing(const Statement& statement, KeyFinder& keys, const resolved::Join& join) {
  const SourceId joined = join.right.front();
  const resolved::Source& source = statement.tree[joined];
  const bool is_table =
      source.definition && statement.tree[source.definition].kind != resolved::Definition::Kind::kTableAlias;
  const bool has_one_row = std::ranges::any_of(keys.of_source(joined),
                                               [](const semantic::Key& key) { return key.columns.empty(); });
  if (!is_table || has_one_row || to_lower(join.keyword.in(statement.text)).contains("natural")) return;
  statement.report({.rule = kRule,
                    .span = join.keyword,
                    .message = formatted("this join has no condition, so every row meets every row of {}",
                                         statement.label(joined)),
                    .help = "add ON, or write CROSS JOIN if that is meant"});
}

void check_condition(const Statement& statement, const Query& select, const resolved::Join& join) {
  const Tree& tree = statement.tree;
  const Expression& condition = tree[join.condition];
  std::vector<Column> columns;
  if (holds(tree, condition, [](const Expression& part) { return static_cast<bool>(part.query); }) ||
      !collect_columns(tree, select, condition, columns))
    return;
  const SourceId joined = join.right.front();
  // A condition on one earlier table only says which of its rows get a match.
  const auto is_of_another = [&](Column column) { return column.source != columns.front().source; };
  if (std::ranges::contains(columns, joined, &Column::source) || std::ranges::none_of(columns, is_of_another))
    return;
  if (!tree[joined].definition ||
      std::ranges::none_of(conjuncts_of(tree, join.condition),
                           [](const Expression* part) { return part->name == "="; }))
    return;
  statement.report(
      {.rule = kRule,
       .span = condition.span,
       .message = formatted("this condition reads nothing of `{}`, so a row meets all of its rows or none",
                            tree[joined].name.lower().text()),
       .help = "is a column qualified with the wrong table?"});
}

void check_rule(const Statement& statement) {
  if (statement.bound.gap) return;
  KeyFinder keys(statement.tree);
  for (const Query& select : statement.tree.queries) {
    for (const resolved::Join& join : select.joins) {
      if (join.right.size() != 1 || join.kind > ast::JoinKind::kFull || !join.using_columns.empty()) continue;
      if (join.condition) {
        check_condition(statement, select, join);
      } else if (join.kind != ast::JoinKind::kInner) {
        check_missing(statement, keys, join);
      }
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A join has no condition on the table that it joins.",
         R"(Each row then meets every row of that table. The rule reports an outer join with no ON, and an ON that only relates earlier tables, as
happens when a join is copied. `on true` and CROSS JOIN say that it is meant.)",
         {R"(select o.id, i.price
from orders o join customers c on c.id = o.customer_id
join items i on c.id = o.customer_id)"},
         {R"(select o.id, i.price
from orders o join customers c on c.id = o.customer_id
join items i on i.order_id = o.id)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unrelated_join
