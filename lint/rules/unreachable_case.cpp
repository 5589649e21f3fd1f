#include <algorithm>

#include "analysis/expressions.h"
#include "analysis/value_sets.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::unreachable_case {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"unreachable-case", Severity::kWarning};

constexpr std::size_t kMostArms = 128;
constexpr std::size_t kMostParts = 16;

/// One of the parts that AND joins in a WHEN.
struct Part {
  const Expression* condition;
  std::optional<ValueTest> test;
};

struct Arm {
  const Expression* condition;
  const Expression* result;
  std::vector<Part> parts;
};

/// Whether whatever matches the first LIKE also matches the second, as with `'%ab%'` and `'%a%'`.
bool is_narrower_like(const Statement& statement, const Expression& narrow, const Expression& wide) {
  const Tree& tree = statement.tree;
  const auto is_like = [&](const Expression& it) {
    return it.kind == ExprKind::kBinary && (it.name == "like" || it.name == "ilike") && !it.negated &&
           it.children.size() == 2;
  };
  if (!is_like(narrow) || !is_like(wide) || narrow.name != wide.name) return false;
  const std::string_view pattern = tree.child(wide, 1).literal;
  return pattern.size() > 2 && pattern.starts_with('%') && pattern.ends_with('%') &&
         !pattern.contains('\\') &&
         tree.child(narrow, 1).literal.contains(pattern.substr(1, pattern.size() - 2)) &&
         statement.is_same(tree.child(narrow, 0), tree.child(wide, 0));
}

bool implies(const Statement& statement, const Part& part, const Part& other) {
  if (part.test && other.test) {
    return part.test->fits(*other.test) && !part.test->passing.empty() &&
           statement.is_same(*part.test->subject, *other.test->subject) &&
           other.test->passing.includes(part.test->passing);
  }
  return statement.is_same(*part.condition, *other.condition) ||
         is_narrower_like(statement, *part.condition, *other.condition);
}

bool covers(const Statement& statement, const Arm& earlier, const Arm& arm) {
  return std::ranges::all_of(earlier.parts, [&](const Part& wanted) {
    return std::ranges::any_of(arm.parts, [&](const Part& part) { return implies(statement, part, wanted); });
  });
}

void check_case(const Statement& statement, TestReader& reader, const Expression& choice) {
  const Tree& tree = statement.tree;
  std::vector<Arm> arms;
  for (std::size_t at = choice.has_operand ? 1 : 0;
       at + 1 < choice.children.size() && arms.size() < kMostArms; at += 2) {
    Arm arm{&tree.child(choice, at), &tree.child(choice, at + 1)};
    for (const Expression* part : conjuncts_of(tree, choice.children[at]))
      arm.parts.push_back({part, choice.has_operand ? reader.compare(tree.child(choice, 0), "=", *part)
                                                    : reader.read(*part)});
    if (arm.parts.size() > kMostParts) continue;
    const auto cover =
        std::ranges::find_if(arms, [&](const Arm& earlier) { return covers(statement, earlier, arm); });
    // An arm that would give the same changes no number.
    if (cover != arms.end() && !statement.is_same(*cover->result, *arm.result) &&
        statement.is_written(arm.condition->span) && statement.is_written(cover->condition->span)) {
      statement.report(
          {.rule = kRule,
           .span = arm.condition->span,
           .message = formatted("the arm for {} is never reached", statement.code(arm.condition->span)),
           .help = "the first arm that fits wins, so put the narrower one first",
           .notes = {{"this takes all of its rows", cover->condition->span}}});
    }
    arms.push_back(std::move(arm));
  }
}

void check_rule(const Statement& statement) {
  TestReader reader(statement.tree);
  for (const Expression& value : statement.tree.expressions) {
    if (value.kind == ExprKind::kCase && value.children.size() >= 4) check_case(statement, reader, value);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "An earlier arm of a CASE takes all the rows of a later one.",
         R"(The rule compares ranges, lists, LIKE patterns and the parts that AND joins. It is silent if both arms give the same result.)",
         {R"(select case when price > 10 then 'dear' when price > 100 then 'luxury' end as band from items)"},
         {R"(select case when price > 100 then 'luxury' when price > 10 then 'dear' end as band from items)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unreachable_case
