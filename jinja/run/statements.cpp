#include <array>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/namespace.h"
#include "jinja/run/guess.h"
#include "jinja/run/interpreter.h"
#include "jinja/run/loop.h"

namespace headwater::jinja {

Flow Interpreter::run(Body body, Output& output) {
  for (std::size_t index = 0; index < body.size(); ++index) {
    const Statement& statement = *body[index];
    if (statement.kind == Statement::Kind::kText) {
      at_ = statement.span;
      output.write_text(statement.span.in(frame_->code.tree->source.file->text()),
                        place_of(statement.span, true));
    } else if (const Flow flow = run_statement(statement, output); flow != kNext) {
      return (flow & kMaybe) != 0 ? guess_rest(body.subspan(index + 1), flow, output) : flow;
    }
  }
  return kNext;
}

Flow Interpreter::run_statement(const Statement& statement, Output& output) {
  try {
    if (guess_ == nullptr) return run_unshielded(statement, output);
    try {
      return run_unshielded(statement, output);
    } catch (Error& error) {
      rethrow_unless_excused(error);
      // What fails prints nothing: either it does not run, or there is no text at all.
      if (statement.kind == Statement::Kind::kSet) give_up(statement, *unknown_condition(), output);
    }
  } catch (const Undecided& undecided) {
    give_up(statement, *undecided.unknown, output);
  } catch (const Leave& leave) {
    if ((leave.flow & kMaybe) != 0) give_up(statement, flow_doubt_, output);
    return leave.flow;
  }
  return kNext;
}

void Interpreter::give_up(const Statement& statement, UnknownReason reason, Output& output) {
  if (statement.kind == Statement::Kind::kSet) {
    assign(statement.as<SetStatement>().target, Value::unknown(reason));
  } else if (statement.kind != Statement::Kind::kDo) {
    output.write(Value::unknown(reason), place_of(statement.span, false));
  }
}

Flow Interpreter::run_unshielded(const Statement& statement, Output& output) {
  at_ = statement.span;
  step();
  switch (statement.kind) {
    case Statement::Kind::kText: return run(std::array{&statement}, output);
    case Statement::Kind::kPrint:
    case Statement::Kind::kDo: {
      const bool returns = statement.expr->kind == Expr::Kind::kReturn;
      Value value = returns ? shielded(statement.expr->operand(), false) : evaluate(*statement.expr);
      at_ = statement.span;
      if (returns) {
        returned_ = std::move(value);
        return kReturn;
      }
      if (statement.kind == Statement::Kind::kPrint) output.write(value, place_of(statement.span, false));
      return kNext;
    }
    case Statement::Kind::kSet:
      assign(statement.as<SetStatement>().target, evaluate(*statement.expr));
      return kNext;
    case Statement::Kind::kIf: return run_if(statement.as<IfStatement>(), output);
    case Statement::Kind::kFor:
      return Loop::run(*this, statement.as<ForStatement>(), shielded(*statement.expr, false), 0, output);
    case Statement::Kind::kScope:
      reset(statement.as<ScopeStatement>().slots);
      return run(statement.as<ScopeStatement>().body, output);
    case Statement::Kind::kBreak: return kBreak;
    case Statement::Kind::kContinue: return kContinue;
    case Statement::Kind::kLoad: break;
  }
  fail(formatted("`{}` is not available, since a template cannot read files", innermost_call_site().text()),
       "every macro of the project can be called without it");
}

Flow Interpreter::run_if(const IfStatement& statement, Output& output) {
  for (std::size_t index = 0; index < statement.branches.size(); ++index) {
    const IfStatement::Branch& branch = statement.branches[index];
    const Value truth = branch.condition == nullptr ? Value(true) : shielded(*branch.condition, true);
    if (!truth.is_bool() && !follows(statement))
      return guess_branches(statement, index, *truth.unknown_reason(), output);
    if (truth.is_bool() ? truth.as_bool()
                        : take_turn(statement.branches.subspan(index), *truth.unknown_reason()))
      return run(branch.body, output);
  }
  return kNext;
}

void Interpreter::assign(const Target& target, Value value) {
  if (target.kind == Target::Kind::kVariable) return store(target.slot, std::move(value));
  if (target.kind == Target::Kind::kAttribute) {
    const Value owner = evaluate(*target.owner);
    at_ = target.span;
    if (auto* const space = owner.as<Namespace>()) return space->set(*this, target.name, std::move(value));
    if (owner.is_unknown() || guess_ != nullptr) return;
    fail(formatted("cannot set an attribute of {}, which is not a `namespace()`", quoted(*target.owner)),
         owner.is_dict() ? "a dict is changed with `{% do d.update({'key': value}) %}`" : "");
  }
  at_ = target.span;
  Value items = iterate(value);
  if (!items.is_unknown() && items.as_list().size() != target.items.size()) {
    // A string that holds a hole may have split into any number of parts.
    const auto reason = guess_ != nullptr ? unknown_condition() : items.unknown_within();
    if (!reason)
      fail(formatted("cannot unpack {} into {} names", counted(items.as_list().size(), "value"),
                     target.items.size()));
    items = Value::unknown(*reason);
  }
  for (std::size_t index = 0; index < target.items.size(); ++index)
    assign(target.items[index], items.is_unknown() ? items : items.as_list()[index]);
}

void Interpreter::store(Slot slot, Value value) {
  if (guess_ != nullptr) guess_->note_assignment(slot);
  frame_->slots[slot] = std::move(value);
}

void Interpreter::reset(SlotRange slots) {
  spend_on_items(slots.end - slots.begin);
  for (Slot slot = slots.begin; slot < slots.end; ++slot) frame_->slots[slot] = Value::unset();
}

}  // namespace headwater::jinja
