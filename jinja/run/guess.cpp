#include "jinja/run/guess.h"

#include <algorithm>

#include "jinja/values/unicode.h"

namespace headwater::jinja {

Guess::Guess(Interpreter& interpreter, UnknownReason reason)
    : interpreter_(interpreter),
      outer_(std::exchange(interpreter.guess_, this)),
      frame_(interpreter.frame_),
      reason_(reason) {}

Guess::~Guess() {
  interpreter_.guess_ = outer_;
  for (auto& [slot, earlier] : earlier_values_) {
    frame_->slots[slot] = std::move(earlier);
    interpreter_.store(slot, Value::unknown(reason_));
  }
}

void Guess::note_assignment(Slot slot) {
  if (interpreter_.frame_ != frame_) return;
  spend_on_items(earlier_values_.size());
  if (!std::ranges::contains(earlier_values_, slot, &std::pair<Slot, Value>::first))
    earlier_values_.emplace_back(slot, frame_->slots[slot]);
}

void Guess::attempt(const std::function<Flow(Output&)>& alternative) {
  Output output = interpreter_.new_output();
  flow_ |= alternative(output);
  note_text(output.take_value());
  for (const auto& [slot, earlier] : earlier_values_) frame_->slots[slot] = earlier;
}

void Guess::note_text(Value text) {
  if (text.is_string()) {
    const std::string_view printed = text.as_string();
    starts_line_ = starts_line_ || printed.substr(0, printed.find_first_not_of(" \t\r") + 1).ends_with('\n');
  }
  if (!text_) {
    text_ = std::move(text);
  } else if (text_->is_string() && strip(text_->as_string()) != strip(text.as_string())) {
    text_ = Value::unknown(reason_);
  }
}

Flow Guess::finish(Span span, Output& output) {
  // Without its line break, the hole of a `{%- for` would vanish in a comment that comes before it.
  if (starts_line_ && text_->is_unknown()) output.write("\n", interpreter_.place_of(span, false));
  if (text_) output.write(*text_, interpreter_.place_of(span, false));
  if (flow_ == kNext) return kNext;
  interpreter_.flow_doubt_ = reason_;
  return flow_ | kMaybe;
}

std::optional<UnknownReason> Interpreter::unknown_condition() const {
  return guess_ == nullptr ? std::nullopt : std::optional(guess_->reason());
}

std::optional<UnknownReason> Interpreter::doubt_about_change(std::uint64_t birth) {
  if (guess_ == nullptr || birth > guess_->birth()) return std::nullopt;
  ++doubted_changes_;
  return guess_->reason();
}

void Interpreter::rethrow_unless_excused(Error& error) const {
  // A limit that only a guess reaches is no fault of the template.
  if (error.is_limit && !error.unknown) error.unknown = guess_->reason();
  if (error.unknown) throw;
}

Value Interpreter::shielded(const Expr& expr, bool as_truth) {
  try {
    if (guess_ == nullptr) return as_truth ? test(expr) : evaluate(expr);
    try {
      return as_truth ? test(expr) : evaluate(expr);
    } catch (Error& error) {
      rethrow_unless_excused(error);
      return Value::unknown(guess_->reason());
    }
  } catch (const Undecided& undecided) {
    return Value::unknown(*undecided.unknown);
  }
}

Value Interpreter::guess_value(const Expr& expr, UnknownReason reason, bool as_truth) {
  const Guess guess(*this, reason);
  try {
    return shielded(expr, as_truth);
  } catch (const Leave& leave) {
    flow_doubt_ = reason;
    throw Leave{leave.flow | kMaybe};
  }
}

Flow Interpreter::guess_rest(Body rest, Flow so_far, Output& output) {
  if (rest.empty()) return so_far;
  const UnknownReason reason = flow_doubt_;
  const Location fork = flow_fork_;
  Guess guess(*this, reason);
  guess.allow_nothing();
  guess.attempt([&](Output& text) {
    Flow flow = so_far;
    for (const Statement* const statement : rest) {
      const Flow next = run_statement(*statement, text);
      flow |= next;
      if (next != kNext && (next & kMaybe) == 0) break;
    }
    return flow;
  });
  if (guess.prints_hole()) note_fork(fork);
  return guess.finish(rest.front()->span, output);
}

Flow Interpreter::guess_branches(const IfStatement& statement, std::size_t first, UnknownReason reason,
                                 Output& output) {
  const std::span<const IfStatement::Branch> branches = statement.branches.subspan(first);
  Guess guess(*this, reason);
  Value truth = Value::unknown(reason);
  for (const IfStatement::Branch& branch : branches) {
    if (&branch != &branches.front())
      truth = branch.condition == nullptr ? Value(true) : shielded(*branch.condition, true);
    if (truth.is_bool() && !truth.as_bool()) continue;
    guess.attempt([&](Output& text) { return run(branch.body, text); });
    if (truth.is_bool()) break;
  }
  if (!truth.is_bool() || !truth.as_bool()) guess.allow_nothing();
  if (guess.prints_hole()) note_fork(location_of(statement.span));
  const Flow flow = guess.finish(branches.front().condition->span, output);
  if (flow != kNext) flow_fork_ = location_of(statement.span);
  return flow;
}

}  // namespace headwater::jinja
