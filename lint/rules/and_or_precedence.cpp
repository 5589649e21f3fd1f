#include <algorithm>

#include "analysis/expressions.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"
#include "parser/scan.h"
#include "semantic/dialect.h"

namespace headwater::lint::and_or_precedence {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"and-or-precedence", Severity::kWarning};

/// An AND or an OR in the text.
struct Operator {
  Span span;
  int depth = 0;  ///< In brackets.
  bool breaks_line = false;
};

/// The one between two operands of a chain. `words` start at or before the first.
std::optional<Operator> operator_between(const Statement& statement, std::span<const Lexeme> words,
                                         const Expression& left, const Expression& right) {
  int depth = 0;
  for (const Lexeme& word : words) {
    depth += word.opens_bracket() ? 1 : word.closes_bracket() ? -1 : 0;
    if (word.span.begin < left.span.end || (!word.is("and") && !word.is("or"))) continue;
    if (right.span.begin < word.span.end) break;
    return Operator{word.span, depth,
                    Span{left.span.end, right.span.begin}.in(statement.text).contains('\n')};
  }
  return std::nullopt;
}

bool is_and(const Expression& value) { return value.kind == ExprKind::kLogical && value.name == "and"; }

/// `x = 1 or x = 2` reads as one choice.
bool test_the_same(const Statement& statement, const Expression& one, const Expression& other) {
  const Tree& tree = statement.tree;
  return one.kind == ExprKind::kBinary && one.name == other.name && other.kind == ExprKind::kBinary &&
         statement.is_same(tree.child(one, 0), tree.child(other, 0));
}

/// `single` and the chain `both` are neighbours in `either`.
bool check_pair(const Statement& statement, const Expression& either, const Expression& single,
                const Expression& both) {
  const Tree& tree = statement.tree;
  const bool is_first = single.span.begin < both.span.begin;
  const std::size_t last = both.children.size() - 1;
  const Expression& near = tree.child(both, is_first ? 0 : last);
  const Expression& far = tree.child(both, is_first ? 1 : last - 1);
  const std::vector<Lexeme> words = parser::scan(statement.text, either.span, statement.dialect.syntax());
  const auto between = [&](const Expression& one, const Expression& other) {
    return is_first ? operator_between(statement, words, one, other)
                    : operator_between(statement, words, other, one);
  };
  const std::optional<Operator> loose = between(single, near);
  const std::optional<Operator> tight = between(near, far);
  if (!loose || !tight || loose->depth != tight->depth) return false;
  const bool looks_tighter =
      loose->breaks_line == tight->breaks_line ? test_the_same(statement, single, near) : tight->breaks_line;
  if (!looks_tighter || !statement.is_written(loose->span)) return false;
  statement.report({.rule = kRule,
                    .span = loose->span,
                    .message = formatted("AND binds before OR, so {} does not apply where {}",
                                         statement.code(far.span), statement.code(single.span)),
                    .help = "put brackets around the OR or, if this is meant, around the AND"});
  return true;
}

void check_rule(const Statement& statement) {
  constexpr std::size_t kMostOperands = 16;
  const Tree& tree = statement.tree;
  for (const Expression& either : tree.expressions) {
    if (either.kind != ExprKind::kLogical || either.name != "or" || either.children.size() > kMostOperands)
      continue;
    for (std::size_t at = 0; at + 1 < either.children.size(); ++at) {
      const Expression& one = tree.child(either, at);
      const Expression& next = tree.child(either, at + 1);
      // Between two ANDs, an OR is mostly meant as it is.
      if (is_and(one) != is_and(next) &&
          check_pair(statement, either, is_and(one) ? next : one, is_and(one) ? one : next))
        break;
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "AND and OR are mixed without brackets, and the layout shows another meaning.",
         R"(`a or b and c` means `a or (b and c)`. The rule reports it where the OR stays on one line and the AND starts another, or where `a` and `b` test
the same value.)",
         {R"(select id from orders
where status = 'paid' or status = 'sent'
  and shipping > 0)"},
         {R"(select id from orders
where (status = 'paid' or status = 'sent')
  and shipping > 0)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::and_or_precedence
