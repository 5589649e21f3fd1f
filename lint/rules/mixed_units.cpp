#include "analysis/domains.h"
#include "analysis/expressions.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::mixed_units {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"mixed-units", Severity::kWarning};

bool needs_one_unit(const Expression& value) {
  if (value.kind == ExprKind::kCall)
    return value.name == "coalesce" || value.name == "greatest" || value.name == "least";
  return is_comparison(value) || value.kind == ExprKind::kBetween ||
         (value.kind == ExprKind::kBinary && (value.name == "+" || value.name == "-"));
}

Problem::Note origin_of(const semantic::Domain& domain) {
  return {.message = formatted("this is in {}", domain.unit.text()),
          .relation = domain.from_relation,
          .column = domain.from_column};
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  if (!reads_domains(tree)) return;
  for (const Expression& value : tree.expressions) {
    if (!needs_one_unit(value)) continue;
    const semantic::Domain* first = nullptr;
    for (const ExpressionId child : value.children) {
      const semantic::Domain* const domain = unit_of(tree, root_of(tree, tree[child]));
      if (first == nullptr) first = domain;
      if (domain == nullptr || domain->unit == first->unit) continue;
      statement.report({.rule = kRule,
                        .span = value.span,
                        .message = formatted("`{}` mixes {} with {}", value.name.text(), first->unit.text(),
                                             domain->unit.text()),
                        .help = "convert one of them first",
                        .notes = {origin_of(*first), origin_of(*domain)}});
      break;
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "Values of different units are added or compared.",
         R"(A column's `meta` may give it a `unit`, which is any word, such as `cents`, `seconds` or `utc`. The unit follows the column through CTEs and
models, and through casts, sums, `coalesce` and the like. A product or a quotient has none.)",
         {R"(# models/schema.yml
seeds:
  - name: fees
    columns:
      - {name: fee, config: {meta: {unit: cents}}}
      - {name: tax, config: {meta: {unit: dollars}}})",
          R"(# seeds/fees.csv
fee,tax
150,2)",
          R"(-- models/totals.sql
select fee + tax as total from {{ ref('fees') }})"},
         {R"(-- models/totals.sql
select fee / 100 + tax as total from {{ ref('fees') }})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::mixed_units
