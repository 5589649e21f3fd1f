#include <algorithm>

#include "analysis/expressions.h"
#include "analysis/value_sets.h"
#include "base/format.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::constant_condition {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"constant-condition", Severity::kWarning};

constexpr std::size_t kMostParts = 64;

bool is_text(const Statement& statement, const Expression& value) {
  return value.kind == ExprKind::kLiteral && value.span.in(statement.text).ends_with('\'') &&
         value.type.kind() != semantic::TypeKind::kBinary;
}

void check_literals(const Statement& statement, const Expression& test) {
  const Tree& tree = statement.tree;
  const auto is_literal = [&](ExpressionId each) { return tree[each].kind == ExprKind::kLiteral; };
  if (test.query || !is_text(statement, tree.child(test, 0)) ||
      !std::ranges::all_of(test.children, is_literal))
    return;
  // `'a' = 'a'` is a filler, as `1 = 1` is.
  if (test.children.size() == 2 && tree.child(test, 0).literal == tree.child(test, 1).literal) return;
  if (!statement.is_written(test.span)) return;
  statement.report({.rule = kRule,
                    .span = test.span,
                    .message = formatted("{} tests only literals, and so is the same for every row",
                                         statement.code(test.span)),
                    .help = "single quotes make a text, and not the name of a column"});
}

/// `x = 1 and x = 2` is never true, and `x <> 1 or x <> 2` always is.
void check_chain(const Statement& statement, TestReader& reader, const Expression& chain) {
  const Tree& tree = statement.tree;
  const bool is_and = chain.name == "and";
  std::vector<std::pair<ValueTest, Span>> earlier;
  for (const ExpressionId id : chain.children.first(std::min(chain.children.size(), kMostParts))) {
    const Expression& part = tree[id];
    if (!is_and && !part.negated && part.name != "<>") continue;
    std::optional<ValueTest> test = reader.read(part);
    if (!test || test->passing.empty() || (!is_and && test->scale == ValueTest::Scale::kAny)) continue;
    if (!is_and) test->passing = ~test->passing;
    for (const auto& [other, span] : earlier) {
      if (!other.fits(*test) || !statement.is_same(*other.subject, *test->subject) ||
          !(other.passing & test->passing).empty() || !statement.is_written(span) ||
          !statement.is_written(part.span))
        continue;
      return statement.report(
          {.rule = kRule,
           .span = part.span,
           .message = formatted("{} {} {} is {} true", statement.code(span), is_and ? "and" : "or",
                                statement.code(part.span), is_and ? "never" : "always"),
           .help = formatted("did you mean {}?", is_and ? "OR" : "AND")});
    }
    earlier.emplace_back(std::move(*test), part.span);
  }
}

/// `x not like 'a%' or x not like 'b%'` only fails for a text that matches both.
void check_patterns(const Statement& statement, const Expression& chain) {
  const Tree& tree = statement.tree;
  const auto excludes_pattern = [&](ExpressionId id) {
    return tree[id].kind == ExprKind::kBinary && tree[id].negated &&
           tree.child(tree[id], 1).kind == ExprKind::kLiteral;
  };
  const auto pair = std::ranges::adjacent_find(chain.children, [&](ExpressionId one, ExpressionId other) {
    return excludes_pattern(one) && excludes_pattern(other) &&
           statement.is_same(tree.child(tree[one], 0), tree.child(tree[other], 0));
  });
  if (pair == chain.children.end() || !statement.is_written(tree[pair[1]].span)) return;
  statement.report(
      {.rule = kRule,
       .span = tree[pair[1]].span,
       .message = formatted("{} or {} only leaves out what matches both", statement.code(tree[pair[0]].span),
                            statement.code(tree[pair[1]].span)),
       .help = "did you mean AND?"});
}

void check_range(const Statement& statement, TestReader& reader, const Expression& range) {
  const std::optional<ValueTest> test = reader.read(range);
  if (!test || !(range.negated ? ~test->passing : test->passing).empty() || !statement.is_written(range.span))
    return;
  if (to_lower(range.span.in(statement.text)).contains("symmetric")) return;
  statement.report({.rule = kRule,
                    .span = range.span,
                    .message = formatted("no value lies in the range of {}", statement.code(range.span)),
                    .help = "the lower bound comes first"});
}

void check_rule(const Statement& statement) {
  TestReader reader(statement.tree);
  for (const Expression& value : statement.tree.expressions) {
    if (value.kind == ExprKind::kLogical) check_chain(statement, reader, value);
    if (value.kind == ExprKind::kLogical && value.name == "or") check_patterns(statement, value);
    if (value.kind == ExprKind::kBetween) check_range(statement, reader, value);
    const bool is_like = value.kind == ExprKind::kBinary && value.name.text().ends_with("like");
    if (is_comparison(value) || is_like || value.kind == ExprKind::kIs || value.kind == ExprKind::kQuantified)
      check_literals(statement, value);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A condition is the same for every row.",
         R"(It contradicts itself, as `x = 1 and x = 2` does, always holds, as `x <> 1 or x <> 2` does, or tests only literals, as `'status' = 'paid'`
does. Two NOT LIKEs that OR joins count too. Fillers such as `1 = 1` are accepted, and so are values that a template prints.)",
         {R"(select id from orders where status <> 'lost' or status <> 'returned')"},
         {R"(select id from orders where status <> 'lost' and status <> 'returned')"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::constant_condition
