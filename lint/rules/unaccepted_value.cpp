#include <algorithm>

#include "analysis/domains.h"
#include "analysis/expressions.h"
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::unaccepted_value {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"unaccepted-value", Severity::kWarning};

void check_values(const Statement& statement, const Expression& subject,
                  std::span<const ExpressionId> values) {
  const Tree& tree = statement.tree;
  if (subject.kind != ExprKind::kColumnRef) return;
  const semantic::Domain* const domain = domain_of(tree, root_of(tree, subject));
  if (domain == nullptr || domain->values.empty()) return;
  for (const ExpressionId id : values) {
    const Expression& value = tree[id];
    // A number or a date has many spellings, and an empty text is mostly a guard.
    if (value.kind != ExprKind::kLiteral || !value.span.in(statement.text).starts_with('\'') ||
        value.literal.empty() || !is_letter(value.literal.front()) ||
        std::ranges::contains(domain->values, value.literal, &Name::text) ||
        !statement.is_written(value.span))
      continue;
    SpellingSuggester suggester(value.literal);
    for (const Name accepted : domain->values) suggester.offer(accepted.text());
    const std::string suggestion = suggester.help();
    // In a list, a value that is like none of the others is mostly there in case it ever comes.
    if (suggestion.empty() && values.size() > 1) continue;
    statement.report({.rule = kRule,
                      .span = value.span,
                      .message = formatted("`{}` is never {}, if its `accepted_values` test passes",
                                           subject.name.lower().text(), statement.code(value.span)),
                      .help = suggestion.empty() ? "mend the value, or add it to the test" : suggestion,
                      .notes = {{.message = "the test is on this column",
                                 .relation = domain->from_relation,
                                 .column = domain->from_column}}});
  }
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  if (!reads_domains(tree)) return;
  for (const Expression& test : tree.expressions) {
    if ((is_comparison(test) && (test.name == "=" || test.name == "<>")) ||
        (test.kind == ExprKind::kQuantified && test.name == "in"))
      check_values(statement, tree.child(test, 0), test.children.subspan(1));
    if (test.kind != ExprKind::kCase || !test.has_operand) continue;
    std::vector<ExpressionId> values;
    for (std::size_t at = 1; at + 1 < test.children.size(); at += 2) values.push_back(test.children[at]);
    check_values(statement, tree.child(test, 0), values);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A column is compared with a value that its `accepted_values` test rules out.",
         R"(No row matches, or every row does. The values follow the column through CTEs and models, as long as it is only passed on. A test with a `where`,
or whose severity is `warn`, does not count.)",
         {R"(# models/schema.yml
seeds:
  - name: fees
    columns:
      - name: kind
        data_tests: [{accepted_values: {arguments: {values: [fixed, monthly]}}}])",
          R"(# seeds/fees.csv
kind
fixed)",
          R"(-- models/monthly.sql
select kind from {{ ref('fees') }} where kind = 'Monthly')"},
         {R"(-- models/monthly.sql
select kind from {{ ref('fees') }} where kind = 'monthly')"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unaccepted_value
