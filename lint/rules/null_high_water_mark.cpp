#include "analysis/expressions.h"
#include "base/format.h"
#include "lint/own_table.h"
#include "lint/registry.h"
#include "lint/statement.h"
#include "semantic/catalog/function.h"

namespace headwater::lint::null_high_water_mark {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"null-high-water-mark", Severity::kWarning};

/// The MAX or MIN of the model's own table that makes the value null if that table is empty.
const Expression* find_mark(const Statement& statement, const Expression& value, bool is_in_own_table) {
  const Tree& tree = statement.tree;
  if (reads_own_table(statement, value)) {
    const Query& subquery = tree[value.query];
    const ExpressionId item =
        subquery.columns.size() == 1 ? tree[subquery.columns.front()].expression : ExpressionId();
    return item ? find_mark(statement, tree[item], true) : nullptr;
  }
  if (value.aggregate)
    return is_in_own_table && (value.name == "max" || value.name == "min") ? &value : nullptr;
  if (value.kind != ExprKind::kCast &&
      (value.function == nullptr || !propagates_null(*value.function, value.overload)))
    return nullptr;
  for (const ExpressionId child : value.children) {
    if (const Expression* const mark = find_mark(statement, tree[child], is_in_own_table)) return mark;
  }
  return nullptr;
}

void check_rule(const Statement& statement) {
  for (const Query& select : statement.tree.queries) {
    for (const Expression* condition : conjuncts_of(statement.tree, select.where)) {
      const Expression* const mark =
          is_comparison(*condition) ? find_mark(statement, *condition, false) : nullptr;
      if (mark == nullptr) continue;
      statement.report(
          {.rule = kRule,
           .span = mark->span,
           .message = formatted("{} is null while the table is empty, and no run then loads a row",
                                statement.code(mark->span)),
           .help = "put `coalesce` around it, with a value from before the first row"});
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .is_opt_in = true,
    .page =
        {Topic::kWrongNumbers,
         "An incremental filter compares with a maximum that is null on an empty table.",
         R"(If the first run loads nothing, or someone empties the table, every later run loads nothing too. Most such tables are never empty, so the rule is
off by default.)",
         {R"(# headwater.yml
dialect: duckdb
rules: {null-high-water-mark: warning})",
          R"(-- models/loads.sql
{{ config(materialized='incremental') }}
select a from {{ ref('one') }}
{% if is_incremental() %} where a > (select max(a) from {{ this }}) {% endif %})"},
         {R"(-- models/loads.sql
{{ config(materialized='incremental') }}
select a from {{ ref('one') }}
{% if is_incremental() %} where a > (select coalesce(max(a), 0) from {{ this }}) {% endif %})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::null_high_water_mark
