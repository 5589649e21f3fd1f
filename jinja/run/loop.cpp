#include "jinja/run/loop.h"

#include <algorithm>

#include "base/format.h"
#include "jinja/run/guess.h"

namespace headwater::jinja {

Flow Loop::run(Interpreter& interpreter, const ForStatement& statement, const Value& iterable,
               std::size_t depth, Output& output) {
  interpreter.at_ = statement.expr->span;
  if (iterable.kind() >= Value::Kind::kNone && iterable.kind() <= Value::Kind::kFloat) {
    fail(formatted(
        "cannot loop over {}, {}", interpreter.quoted(*statement.expr),
        iterable.is_none() ? "which is none" : formatted("whose type is `{}`", iterable.type_name())));
  }
  Value items = iterate(iterable);
  if (items.is_unknown()) {
    if (!interpreter.follows(statement)) return guess_unknown(interpreter, statement, items, output);
    items = interpreter.take_rounds(statement, *items.unknown_reason());
  }
  const Value self = Value::make<Loop>(interpreter, statement, std::move(items), depth);
  auto& loop = static_cast<Loop&>(self.as_object());
  const Override running(loop.frame_, interpreter.frame_);
  return loop.run_rounds(self, output);
}

bool Loop::run_body(Interpreter& interpreter, const ForStatement& statement, const Value& loop,
                    const Value& item, Flow& flow, Output& output) {
  interpreter.at_ = statement.span;
  step();
  interpreter.reset(statement.slots);
  interpreter.frame_->slots[statement.slots.begin] = loop;
  interpreter.assign(statement.target, item);
  flow = interpreter.run(statement.body, output);
  const bool is_complete = flow == kNext || (flow & kMaybe) != 0;
  flow &= ~kContinue;
  if (flow == kMaybe) flow = kNext;
  return is_complete;
}

Flow Loop::run_rounds(const Value& self, Output& output) {
  Flow flow = kNext;
  for (; flow == kNext; ++index_) {
    // The body may have added to the list under an unknown condition.
    if (items_.is_unknown())
      return guess_unknown(interpreter_, statement_, Value::unknown(*items_.unknown_reason()), output);
    const std::optional<Round> round = round_at(index_);
    if (!round) break;
    if (!round->doubt) {
      has_completed_a_round_ |= run_body(interpreter_, statement_, self, round->item, flow, output);
      continue;
    }
    Guess guess(interpreter_, *round->doubt);
    guess.allow_nothing();
    guess.attempt([&](Output& text) {
      run_body(interpreter_, statement_, self, round->item, flow, text);
      return flow;
    });
    flow = guess.finish(statement_.filter->span, output);
    index_doubt_ = round->doubt;
  }
  if ((flow & kMaybe) != 0) flow = guess_rounds(self, flow, output);
  if ((flow & kReturn) != 0) return flow & ~kBreak;

  // As in Jinja, `else` also runs when every round was cut short by `break` or `continue`.
  if (statement_.otherwise == nullptr || has_completed_a_round_) return kNext;
  if (!index_doubt_) return interpreter_.run_statement(*statement_.otherwise, output);
  Guess guess(interpreter_, *index_doubt_);
  guess.allow_nothing();
  guess.attempt([&](Output& text) { return interpreter_.run_statement(*statement_.otherwise, text); });
  return guess.finish(statement_.expr->span, output);
}

Flow Loop::guess_rounds(const Value& self, Flow so_far, Output& output) {
  Guess guess(interpreter_, interpreter_.flow_doubt_);
  guess.allow_nothing();
  guess.attempt([&](Output& text) {
    for (Flow flow = kNext; flow == kNext || (flow & kMaybe) != 0; ++index_) {
      const std::optional<Round> round = round_at(index_);
      if (!round) break;
      run_body(interpreter_, statement_, self, round->item, flow, text);
      so_far |= flow;
    }
    return so_far;
  });
  return guess.finish(statement_.expr->span, output);
}

Flow Loop::guess_unknown(Interpreter& interpreter, const ForStatement& statement, const Value& unknown,
                         Output& output) {
  Guess guess(interpreter, *unknown.unknown_reason());
  const auto round = [&](Output& text) {
    if (statement.filter != nullptr) {
      interpreter.assign(statement.filter_target, unknown);
      interpreter.shielded(*statement.filter, true);
    }
    Flow flow = kNext;
    run_body(interpreter, statement, unknown, unknown, flow, text);
    return (flow & kReturn) != 0 ? kReturn : kNext;
  };
  const std::uint64_t changes = interpreter.doubted_changes_;
  guess.attempt(round);
  // A later round sees what the first has changed, and may take other branches.
  if (interpreter.doubted_changes_ != changes) guess.attempt(round);
  guess.allow_nothing();
  if (statement.otherwise != nullptr)
    guess.attempt([&](Output& text) { return interpreter.run_statement(*statement.otherwise, text); });
  // A route gives a loop at least one round, so it would leave `else` unread.
  if (guess.prints_hole() && statement.otherwise == nullptr)
    interpreter.note_fork(interpreter.location_of(statement.span));
  return guess.finish(statement.expr->span, output);
}

std::optional<Loop::Round> Loop::round_at(std::size_t index) const {
  const std::vector<Value>& items = items_.as_list();
  if (statement_.filter == nullptr)
    return index < items.size() ? std::optional(Round{items[index]}) : std::nullopt;
  while (frame_ != nullptr && index >= filtered_.size() && filtered_count_ < items.size()) {
    const Override in_frame(interpreter_.frame_, frame_);
    step();
    Value item = items[filtered_count_++];
    interpreter_.assign(statement_.filter_target, item);
    const Value passes = interpreter_.shielded(*statement_.filter, true);
    if (!passes.is_bool() || passes.as_bool())
      filtered_.push_back({std::move(item), passes.unknown_reason()});
  }
  return index < filtered_.size() ? std::optional(filtered_[index]) : std::nullopt;
}

Value Loop::length() const {
  if (statement_.filter == nullptr) return items_.as_list().size();
  round_at(items_.as_list().size());
  spend_on_items(filtered_.size());
  const auto doubtful =
      std::ranges::find_if(filtered_, [](const Round& round) { return round.doubt.has_value(); });
  return doubtful == filtered_.end() ? Value(filtered_.size()) : Value::unknown(*doubtful->doubt);
}

Value Loop::attribute(Name name) const {
  if (name == "last" || name == "nextitem") {
    const std::optional<Round> next = round_at(index_ + 1);
    if (next && next->doubt) return Value::unknown(*next->doubt);
    if (name == "last") return !next;
    return next ? next->item : Value();
  }
  if (name == "length") return length();
  if (name == "depth" || name == "depth0") return depth_ + (name == "depth" ? 1 : 0);
  if (index_doubt_) return Value::unknown(*index_doubt_);
  if (name == "first") return index_ == 0;
  if (name == "index") return index_ + 1;
  if (name == "index0") return index_;
  if (name == "revindex") return jinja::calculate(Arithmetic::kSubtract, length(), index_);
  if (name == "revindex0") return jinja::calculate(Arithmetic::kSubtract, length(), index_ + 1);
  return name == "previtem" && index_ > 0 ? round_at(index_ - 1).value_or(Round()).item : Value();
}

Native Loop::method(Name name) const {
  if (name == "cycle") {
    return [](const Call& call) {
      const auto& loop = call.receiver<Loop>();
      if (call.positional.empty()) fail("`loop.cycle` needs values to cycle through");
      if (loop.index_doubt_) return Value::unknown(*loop.index_doubt_);
      return call.positional[loop.index_ % call.positional.size()];
    };
  }
  if (name != "changed") return nullptr;
  return [](const Call& call) {
    const Value values = Value::tuple({call.positional.begin(), call.positional.end()});
    return negated(equal(std::exchange(call.receiver<Loop>().last_changed_, values), values));
  };
}

Value Loop::call(const Call& call) const {
  if (frame_ == nullptr) fail("`loop` is called after its loop has ended");
  if (!statement_.is_recursive) fail("`loop` can only be called in a loop that is marked `recursive`");
  const Value& iterable = call.get(0, "iterable");
  const Override in_frame(interpreter_.frame_, frame_);
  const Interpreter::Descent descent(interpreter_, *frame_->code.tree);
  const std::span<Value> slots =
      frame_->slots.subspan(statement_.slots.begin, statement_.slots.end - statement_.slots.begin);
  std::vector<Value> saved(slots.begin(), slots.end());
  Output output = interpreter_.new_output();
  const Flow flow = run(interpreter_, statement_, iterable, depth_ + 1, output);
  std::ranges::move(saved, slots.begin());
  if (flow != kNext) throw Leave{flow};
  return output.take_value();
}

}  // namespace headwater::jinja
