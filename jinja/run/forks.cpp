// Finding the forks of a template, and following a route through them.

#include <algorithm>

#include "jinja/route.h"
#include "jinja/run/interpreter.h"
#include "jinja/syntax/extent.h"

namespace headwater::jinja {
namespace {

bool has_place(std::span<const Location> places, const Location& wanted) {
  return std::ranges::any_of(places, [&](const Location& place) { return is_same_place(place, wanted); });
}

void add_turn(Route& route, Route::Turn turn) {
  const auto is_same = [&](const Route::Turn& other) {
    return is_same_place(other.condition, turn.condition);
  };
  if (std::ranges::none_of(route.turns, is_same)) route.turns.push_back(std::move(turn));
}

/// The text of all the branches that a false condition leaves.
Span extent_after(std::span<const IfStatement::Branch> branches) {
  Span extent;
  for (const IfStatement::Branch& branch : branches.subspan(1)) {
    if (const Span arm = extent_of(branch.body); !arm.empty()) extent = extent.empty() ? arm : extent.to(arm);
  }
  return extent;
}

/// The first number of `range(n)` or `range(1, n)`, which is known though `n` is not.
std::optional<std::int64_t> start_of_range(const Expr& iterable) {
  if (iterable.kind != Expr::Kind::kCall || iterable.operand().kind != Expr::Kind::kVariable ||
      iterable.operand().as<VariableExpr>().name != "range")
    return std::nullopt;
  if (iterable.operands.size() == 2) return 0;
  if (iterable.operands.size() != 3 || iterable.operand(1).kind != Expr::Kind::kConstant) return std::nullopt;
  const Value& start = *iterable.operand(1).as<ConstantExpr>().value;
  return start.is_int() && start.as_int() <= kMaxRange ? std::optional(start.as_int()) : std::nullopt;
}

}  // namespace

void Interpreter::note_fork(const Location& fork) {
  spend_on_items(forks_.size());
  if (fork.file && !has_place(forks_, fork)) forks_.push_back(fork);
}

bool Interpreter::follows(const Statement& statement) const {
  return options_.route != nullptr && guess_ == nullptr &&
         has_place(options_.route->forks, location_of(statement.span));
}

bool Interpreter::take_turn(std::span<const IfStatement::Branch> branches, UnknownReason reason) {
  Route& route = *options_.route;
  const Expr* condition = branches.front().condition;
  bool is_negated = false;
  for (; condition->kind == Expr::Kind::kNot; condition = &condition->operand()) is_negated = !is_negated;

  std::string text(location_of(condition->span).text());
  const auto decided = std::ranges::find(route.decisions, text, &std::pair<std::string, bool>::first);
  const bool answer = decided == route.decisions.end() ? route.otherwise : decided->second;
  const bool holds = answer != is_negated;
  add_turn(route, {.condition = location_of(branches.front().condition->span),
                   .arm = holds ? extent_of(branches.front().body) : extent_after(branches),
                   .reason = reason,
                   .holds = holds,
                   .decision = {std::move(text), answer}});
  return holds;
}

Value Interpreter::take_rounds(const ForStatement& loop, UnknownReason reason) {
  Route& route = *options_.route;
  add_turn(route, {.condition = location_of(loop.expr->span),
                   .arm = extent_of(loop.body),
                   .reason = reason,
                   .is_loop = true});
  std::vector<Value> items(route.rounds, Value::unknown(reason));
  if (std::optional<std::int64_t> number = start_of_range(*loop.expr)) {
    for (Value& item : items) item = (*number)++;
  }
  return Value::list(std::move(items));
}

}  // namespace headwater::jinja
