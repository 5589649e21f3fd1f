#include <algorithm>
#include <array>

#include "analysis/expressions.h"
#include "base/format.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::duplicate_expression {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"duplicate-expression", Severity::kWarning};

constexpr std::size_t kShortestText = 60;
/// These are in an expression by chance.
constexpr auto kCommonWords = std::to_array<std::string_view>({"code", "date", "id", "name", "type"});

/// A value is often passed on under two names. A copy that was not edited has a choice or a total in it.
bool is_computed(const Tree& tree, const Expression& value) {
  return holds(tree, value,
               [](const Expression& part) { return part.aggregate || part.kind == ExprKind::kCase; });
}

/// Whether the names differ in one word, and the expression has that of just one of them: `fee_token0`,
/// `fee_token1`.
bool belongs_to_one(std::string_view written, Name one, Name other) {
  const std::vector<std::string_view> words = split(one.lower().text(), '_');
  const std::vector<std::string_view> others = split(other.lower().text(), '_');
  const auto [first, second] = std::ranges::mismatch(words, others);
  if (words.size() != others.size() || first == words.end() ||
      !std::equal(first + 1, words.end(), second + 1))
    return false;
  const std::string text = to_lower(written);
  const auto is_in_text = [&](std::string_view word) {
    return word.size() > 1 && !std::ranges::contains(kCommonWords, word) && text.contains(word);
  };
  return is_in_text(*first) != is_in_text(*second);
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  for (const Query& select : tree.queries) {
    std::vector<const resolved::Definition*> earlier;
    for (const DefinitionId column : select.columns) {
      const resolved::Definition& item = tree[column];
      if (!item.expression || select.kind != Query::Kind::kSelect) continue;
      const Expression& value = tree[item.expression];
      if (value.span.size() < kShortestText || !select.span.contains(value.span) || !is_computed(tree, value))
        continue;
      const auto twin = std::ranges::find_if(earlier, [&](const resolved::Definition* other) {
        return other->name != item.name && statement.is_same(tree[other->expression], value);
      });
      if (twin != earlier.end() && statement.is_written(value.span) &&
          statement.is_written(tree[(*twin)->expression].span)) {
        const bool is_copy = belongs_to_one(value.span.in(statement.text), item.name, (*twin)->name);
        statement.report({.rule = {kRule.name, is_copy ? kRule.severity : Severity::kInfo},
                          .span = item.span,
                          .message = formatted("`{}` has the very same expression as `{}`",
                                               item.name.lower().text(), (*twin)->name.lower().text()),
                          .help = "was it copied and not edited?",
                          .notes = {{"the other column", (*twin)->span}}});
      }
      earlier.push_back(&item);
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "Two columns with different names have the same long expression.",
         R"(One was probably copied from the other, and then not edited. Only an expression of 60 characters or more counts, with a CASE or an aggregate in it.
Two names for one value are common, so the finding is `info`, unless the names differ in one word and the expression has only one of the two.)",
         {R"(select
  sum(case when status = 'paid' and shipping > 0 then 1 else 0 end) as paid,
  sum(case when status = 'paid' and shipping > 0 then 1 else 0 end) as returned
from orders)"},
         {R"(select
  sum(case when status = 'paid' and shipping > 0 then 1 else 0 end) as paid,
  sum(case when status = 'returned' and shipping > 0 then 1 else 0 end) as returned
from orders)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::duplicate_expression
