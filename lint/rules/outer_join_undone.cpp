#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "lint/rules.h"
#include "lint/sql/check.h"
#include "lint/sql/conditions.h"
#include "lint/template_text.h"

namespace headwater::lint {
namespace {

/// `where b.id is not null` can only be meant to drop the rows that match nothing.
bool says_not_null(const Statement& statement, const Expression& condition) {
  if (condition.kind == ast::ExprKind::kIs) return condition.name == "is null";
  return condition.kind == ast::ExprKind::kLogical &&
         std::ranges::any_of(condition.children, [&](Index part) {
           return says_not_null(statement, statement.expression(part));
         });
}

/// A filter that a template adds in some runs only leaves the join as it is in the others.
bool is_sometimes_there(const Statement& statement, const Expression& condition, const Detail::Join& join) {
  const auto is_conditional_at = [&](Span span) {
    const Location place = statement.map.origin_of(span).location;
    return is_conditional(place.file->text(), place.span.begin);
  };
  return is_conditional_at(condition.span) && !is_conditional_at(join.keyword);
}

void check_side(const Statement& statement, const Detail::Join& join, std::span<const Index> side,
                std::span<const Expression* const> conditions) {
  const auto is_of_side = [&](const Expression& column) {
    return std::ranges::contains(side, column.source);
  };
  const Expression* first = nullptr;
  for (const Expression* condition : conditions) {
    if (!rejects_null(statement, *condition, is_of_side)) continue;
    if (says_not_null(statement, *condition)) return;
    if (first == nullptr && !is_sometimes_there(statement, *condition, join)) first = condition;
  }
  if (first == nullptr) return;
  const Name name = statement.detail.sources[side.back()].name.lower();
  statement.report(
      {.rule = rules::kOuterJoinUndone,
       .span = first->span,
       .message = formatted("{} discards the rows that the {} keeps without a match{}",
                            statement.code(first->span), to_lower(statement.code(join.keyword)),
                            name.empty() || side.size() > 1 ? "" : formatted(" in `{}`", name.text())),
       .help = "move the condition into ON to keep them, or write an inner join",
       .notes = {{"the outer join", join.keyword}}});
}

}  // namespace

void check_outer_join_undone(const Statement& statement) {
  using ast::JoinKind;
  for (const Query& select : statement.detail.queries) {
    if (select.where == kNone || select.joins.empty()) continue;
    const std::vector<const Expression*> conditions = conjuncts_of(statement, select.where);
    for (const Detail::Join& join : select.joins) {
      // With no condition, as in `left join unnest(items)`, there is no ON to move anything into.
      if (join.using_columns.empty() &&
          (join.condition == kNone || statement.expression(join.condition).kind == ast::ExprKind::kLiteral))
        continue;
      if (join.kind == JoinKind::kLeft || join.kind == JoinKind::kFull)
        check_side(statement, join, join.right, conditions);
      if (join.kind == JoinKind::kRight || join.kind == JoinKind::kFull)
        check_side(statement, join, join.left, conditions);
    }
  }
}

}  // namespace headwater::lint
