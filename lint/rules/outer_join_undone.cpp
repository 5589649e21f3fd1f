#include <algorithm>

#include "analysis/nulls.h"
#include "base/format.h"
#include "base/text.h"
#include "jinja/scan.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::outer_join_undone {
namespace {

constexpr Rule kRule{"outer-join-undone", Severity::kWarning};

/// `where b.id is not null` can only be meant to drop the rows that match nothing.
bool says_not_null(const Tree& tree, const Expression& condition) {
  if (condition.kind == ast::ExprKind::kIs) return condition.name == "is null";
  return condition.kind == ast::ExprKind::kLogical &&
         std::ranges::any_of(condition.children,
                             [&](ExpressionId part) { return says_not_null(tree, tree[part]); });
}

/// Whether a template adds the filter in some runs only. The outer join is then needed in the others.
bool is_sometimes_there(const Statement& statement, const Expression& condition, const resolved::Join& join) {
  const auto is_conditional_at = [&](Span span) {
    const Location place = statement.map.origin_of(span).location;
    return jinja::scan(place.file->text()).is_in_branch(place.span.begin);
  };
  return is_conditional_at(condition.span) && !is_conditional_at(join.keyword);
}

/// With no condition, as in `left join unnest(items)`, there is no ON to move anything into.
bool has_condition(const Tree& tree, const resolved::Join& join) {
  if (join.left.empty() || join.right.empty()) return false;
  if (!join.condition) return !join.using_columns.empty();
  const ast::ExprKind kind = tree[join.condition].kind;
  return kind != ast::ExprKind::kLiteral && kind != ast::ExprKind::kUnknown;
}

/// `x <> 'lost'` is meant to leave some matches out. `x = 'paid'` asks for a match.
bool only_excludes(const Tree& tree, const Expression& condition) {
  const bool is_denial =
      is_comparison(condition) && condition.name == "=" && tree.child(condition, 1).literal == "false";
  return is_denial || condition.negated || condition.name == "<>" || condition.name == "not";
}

bool asks_for_match(const Tree& tree, const Expression& condition) {
  const bool is_range = condition.kind == ast::ExprKind::kBetween ||
                        (is_comparison(condition) && condition.name != "=" && condition.name != "<>");
  return !is_range && !only_excludes(tree, condition);
}

/// Whether the select counts the matches in groups, of which those with none would give 0.
bool counts_matches(const Tree& tree, std::span<const SourceId> side) {
  const std::vector<ExpressionId>& keys = tree[tree[side.front()].owner].group_keys;
  const auto is_of_side = [&](ExpressionId id) { return std::ranges::contains(side, tree[id].source); };
  return !keys.empty() && std::ranges::none_of(keys, is_of_side) &&
         std::ranges::any_of(tree.expressions, [&](const Expression& call) {
           return call.aggregate && call.name == "count" && std::ranges::any_of(call.children, is_of_side);
         });
}

/// Whether the join goes on from an earlier outer join, which was written for rows that then find no match
/// here either.
bool continues_outer_join(const Tree& tree, const resolved::Join& join) {
  const Query& select = tree[tree[join.right.front()].owner];
  return join.condition && std::ranges::any_of(select.joins, [&](const resolved::Join& earlier) {
           return &earlier < &join && earlier.kind == ast::JoinKind::kLeft &&
                  holds(
                      tree, tree[join.condition],
                      [&](const Expression& part) {
                        return std::ranges::contains(earlier.right, part.source);
                      });
         });
}

void check_side(const Statement& statement, const resolved::Join& join, std::span<const SourceId> side,
                std::span<const Expression* const> conditions) {
  const Tree& tree = statement.tree;
  const Expression* first = nullptr;
  bool excludes = false;
  bool selects = false;
  for (const Expression* condition : conditions) {
    if (!rejects_null(tree, *condition, side)) continue;
    if (says_not_null(tree, *condition)) return;
    excludes = excludes || only_excludes(tree, *condition);
    selects = selects || asks_for_match(tree, *condition);
    if (first == nullptr && !is_sometimes_there(statement, *condition, join)) first = condition;
  }
  if (first == nullptr) return;
  const Name name = tree[side.back()].name.lower();
  const bool is_harmful =
      (excludes && !selects && continues_outer_join(tree, join)) || counts_matches(tree, side);
  statement.report(
      {.rule = {kRule.name, is_harmful ? kRule.severity : Severity::kInfo},
       .span = first->span,
       .message = formatted("{} discards the rows that the {} keeps without a match{}",
                            statement.code(first->span), to_lower(statement.code(join.keyword)),
                            name.empty() || side.size() > 1 ? "" : formatted(" in `{}`", name.text())),
       .help = "move the condition into ON to keep them, or write an inner join",
       .notes = {{"the outer join", join.keyword}}});
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  using ast::JoinKind;
  for (const Query& select : tree.queries) {
    if (!select.where || select.joins.empty()) continue;
    const std::vector<const Expression*> conditions = conjuncts_of(tree, select.where);
    for (const resolved::Join& join : select.joins) {
      if (!has_condition(tree, join)) continue;
      if (join.kind == JoinKind::kLeft || join.kind == JoinKind::kFull)
        check_side(statement, join, join.right, conditions);
      if (join.kind == JoinKind::kRight || join.kind == JoinKind::kFull)
        check_side(statement, join, join.left, conditions);
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A WHERE condition discards the rows that an outer join keeps.",
         R"(A row with no match has nulls on the other side, so it fails any comparison there and the join becomes an inner one. The rule
accepts `is not null`, which says that this is meant, and a condition that a template only sometimes adds.
Mostly an inner join is what was wanted, and the finding is then `info`. It is a warning if the select counts the matches in groups, which
loses those with 0, or if the filter only excludes, as `<> 'lost'` does, at the end of a chain of outer joins.)",
         {R"(select c.name, count(o.id) as paid
from customers c left join orders o on o.customer_id = c.id
where o.status = 'paid'
group by c.name)"},
         {R"(select c.name, count(o.id) as paid
from customers c left join orders o on o.customer_id = c.id and o.status = 'paid'
group by c.name)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::outer_join_undone
