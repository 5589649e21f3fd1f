#include <algorithm>

#include "analysis/expressions.h"
#include "base/format.h"
#include "lint/own_table.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::misplaced_incremental_filter {
namespace {

constexpr Rule kRule{"misplaced-incremental-filter", Severity::kWarning};

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  for (const Query& select : tree.queries) {
    for (const resolved::Join& join : select.joins) {
      if (join.kind != ast::JoinKind::kLeft) continue;
      for (const Expression* part : conjuncts_of(tree, join.condition)) {
        std::vector<Column> columns;
        const auto is_joined = [&](Column column) {
          return std::ranges::contains(join.right, column.source);
        };
        if (!holds(tree, *part, [&](const Expression& each) { return reads_own_table(statement, each); }) ||
            !collect_columns(tree, select, *part, columns) || columns.empty() ||
            std::ranges::any_of(columns, is_joined))
          continue;
        statement.report(
            {.rule = kRule,
             .span = part->span,
             .message = formatted("this filter is part of a left join's ON, so it drops no row of {}",
                                  statement.label(columns.front().source)),
             .help = "start it with WHERE: here, old rows are loaded again with nulls from the joined table",
             .notes = {{"the join", join.keyword}}});
      }
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "An incremental filter lands in a left join's condition.",
         R"(A filter that starts with AND continues whatever comes before it. In an ON, it keeps the old rows and only takes their match away.)",
         {R"(-- models/loads.sql
{{ config(materialized='incremental') }}
select o.a, p.a as b from {{ ref('one') }} o left join {{ ref('one') }} p on p.a = o.a + 1
{% if is_incremental() %} and o.a > (select coalesce(max(a), 0) from {{ this }}) {% endif %})"},
         {R"(-- models/loads.sql
{{ config(materialized='incremental') }}
select o.a, p.a as b from {{ ref('one') }} o left join {{ ref('one') }} p on p.a = o.a + 1
{% if is_incremental() %} where o.a > (select coalesce(max(a), 0) from {{ this }}) {% endif %})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::misplaced_incremental_filter
