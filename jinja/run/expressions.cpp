#include "base/format.h"
#include "jinja/run/interpreter.h"
#include "jinja/values/big_integer.h"

namespace headwater::jinja {

using Kind = Expr::Kind;

Value Interpreter::evaluate(const Expr& expr) {
  spend(1);
  switch (expr.kind) {
    case Kind::kConstant: return *expr.as<ConstantExpr>().value;
    case Kind::kVariable: return evaluate_variable(expr.as<VariableExpr>());
    case Kind::kAttribute:
    case Kind::kItem:
    case Kind::kSlice: return evaluate_access(expr);
    case Kind::kCall: return evaluate_call(expr.as<CallExpr>());
    case Kind::kFilter:
    case Kind::kTest: {
      const auto& call = expr.as<CallExpr>();
      if (call.builtin) return apply(call, evaluate(call.operand()), call.builtin);
      at_ = call.name_span;
      if (expr.kind == Kind::kTest) tests().fail_missing("test", call.name);
      filters().fail_missing("filter", call.name);
    }
    case Kind::kReturn: leave_with(evaluate(expr.operand()));
    case Kind::kNot: return test(expr);
    case Kind::kNegate:
    case Kind::kPlus: return evaluate_sign(expr);
    case Kind::kArithmetic: return evaluate_arithmetic(expr.as<ArithmeticExpr>());
    case Kind::kConcat: return evaluate_concat(expr);
    case Kind::kCompare: return evaluate_comparison(expr.as<CompareExpr>());
    case Kind::kAnd:
    case Kind::kOr: return evaluate_logical(expr);
    case Kind::kConditional: return evaluate_conditional(expr);
    case Kind::kList:
    case Kind::kTuple: return evaluate_sequence(expr);
    case Kind::kDict: return evaluate_dict(expr);
    case Kind::kCapture: return evaluate_capture(expr.as<CaptureExpr>());
    case Kind::kFunction: break;
  }
  return evaluate_function(expr.as<FunctionExpr>());
}

Value Interpreter::test(const Expr& expr) {
  if (expr.kind == Kind::kNot) return negated(test(expr.operand()));
  if (expr.kind != Kind::kAnd && expr.kind != Kind::kOr) return truth_of(evaluate(expr));
  const bool decisive = expr.kind == Kind::kOr;
  Value result = !decisive;
  for (const Expr* const operand : expr.operands) {
    Value truth = result.is_bool() ? test(*operand) : guess_value(*operand, *result.unknown_reason(), true);
    // `unknown and false` is false all the same.
    if (truth.is_bool() && truth.as_bool() == decisive) return truth;
    if (result.is_bool()) result = std::move(truth);
  }
  return result;
}

Value Interpreter::evaluate_conditional(const Expr& expr) {
  Value truth = test(expr.operand(0));
  if (truth.is_bool()) return evaluate(expr.operand(truth.as_bool() ? 1 : 2));
  guess_value(expr.operand(1), *truth.unknown_reason(), false);
  guess_value(expr.operand(2), *truth.unknown_reason(), false);
  return truth;
}

Value Interpreter::evaluate_logical(const Expr& expr) {
  for (std::size_t index = 0;; ++index) {
    Value value = evaluate(expr.operand(index));
    if (index + 1 == expr.operands.size()) return value;
    Value truth = truth_of(value);
    if (truth.is_unknown()) {
      for (const Expr* const later : expr.operands.subspan(index + 1))
        guess_value(*later, *truth.unknown_reason(), false);
      return truth;
    }
    if (truth.as_bool() == (expr.kind == Kind::kOr)) return value;
  }
}

Value Interpreter::evaluate_variable(const VariableExpr& variable) {
  for (const auto [frames_out, slot] : variable.candidates) {
    const Environment* environment = frame_->code.outer.get();
    for (std::uint32_t out = 1; out < frames_out && environment != nullptr; ++out)
      environment = environment->outer.get();
    // The scope around a project's macro holds only its name, which is the host's to resolve.
    if (frames_out > 0 && environment == nullptr) break;
    const Value& value = frames_out == 0 ? frame_->slots[slot] : environment->slots[slot];
    if (!value.is_unset()) return value;
  }
  at_ = variable.span;
  Value global = host_.global(variable.name, frame_->code.macro);
  return global.is_undefined() ? language_global(variable.name) : global;
}

Value Interpreter::evaluate_access(const Expr& access) {
  const Value value = evaluate(access.operand());
  if (value.is_undefined()) {
    require_defined_unless_lenient(value, access.operand());
    return {};
  }
  if (value.is_none() && options_.lenient_undefined && frame_->code.macro != nullptr)
    return Value::strictly_undefined();
  if (access.kind == Kind::kAttribute) {
    at_ = access.span;
    return get_attribute(value, access.as<AttributeExpr>().name);
  }
  const Value key = evaluate(access.operand(1));
  if (access.kind == Kind::kItem) {
    at_ = access.span;
    return get_item(value, key);
  }
  const Value stop = evaluate(access.operand(2));
  const Value stride = evaluate(access.operand(3));
  at_ = access.span;
  return get_slice(value, key, stop, stride);
}

Value Interpreter::evaluate_sign(const Expr& expr) {
  const Value value = evaluate(expr.operand());
  require_defined(value, expr.operand());
  at_ = expr.span;
  if (expr.kind == Kind::kNegate) return negate(value);
  if (!value.is_unknown() && !is_numeric(value))
    fail(formatted("cannot apply `+` to `{}`", value.type_name()));
  return calculate(Arithmetic::kMultiply, value, 1);
}

Value Interpreter::evaluate_arithmetic(const ArithmeticExpr& chain) {
  Value left = evaluate(chain.operand());
  require_defined(left, chain.operand());
  for (std::size_t index = 0; index < chain.operations.size(); ++index) {
    const Expr& operand = chain.operand(index + 1);
    const Value right = evaluate(operand);
    if (chain.operations[index] != Arithmetic::kModulo || !left.is_string()) require_defined(right, operand);
    at_ = index + 1 == chain.operations.size() ? chain.span : chain.span.to(operand.span);
    step();
    left = calculate(chain.operations[index], left, right);
  }
  return left;
}

Value Interpreter::evaluate_comparison(const CompareExpr& comparison) {
  Value result = true;
  Value left = evaluate(comparison.operand(0));
  for (std::size_t index = 0; index < comparison.comparisons.size(); ++index) {
    Value right = evaluate(comparison.operand(index + 1));
    const Comparison kind = comparison.comparisons[index];
    if (kind >= Comparison::kLess && kind <= Comparison::kGreaterOrEqual) {
      require_defined(left, comparison.operand(index));
      require_defined(right, comparison.operand(index + 1));
    }
    at_ = comparison.span;
    Value holds = compare(kind, left, right);
    if (holds.is_bool() && !holds.as_bool()) return holds;
    if (!holds.is_bool()) result = std::move(holds);
    left = std::move(right);
  }
  return result;
}

Value Interpreter::evaluate_concat(const Expr& concat) {
  constexpr std::size_t kFewOperands = 6;
  ValueBuffer<kFewOperands> buffer(concat.operands.size());
  const std::span<Value> values = buffer.values();
  for (std::size_t index = 0; index < values.size(); ++index) values[index] = evaluate(concat.operand(index));
  at_ = concat.span;
  return joined(*this, values, {});
}

Value Interpreter::evaluate_sequence(const Expr& sequence) {
  std::vector<Value> items;
  items.reserve(sequence.operands.size());
  for (const Expr* const operand : sequence.operands) items.push_back(evaluate(*operand));
  return sequence.kind == Kind::kList ? Value::list(std::move(items)) : Value::tuple(std::move(items));
}

Value Interpreter::evaluate_dict(const Expr& dict) {
  Dict entries;
  entries.reserve(dict.operands.size() / 2);
  for (std::size_t index = 0; index < dict.operands.size(); index += 2) {
    Value key = evaluate(dict.operand(index));
    Value value = evaluate(dict.operand(index + 1));
    at_ = dict.operand(index).span;
    entries.set(std::move(key), std::move(value));
  }
  return Value::dict(std::move(entries));
}

Value Interpreter::evaluate_capture(const CaptureExpr& capture) {
  reset(capture.slots);
  Output output = new_output();
  if (const Flow flow = run(capture.body, output); flow != kNext) throw Leave{flow};
  return output.take_value();
}

void Interpreter::require_defined_unless_lenient(const Value& value, const Expr& expr) {
  if (!options_.lenient_undefined) return require_defined(value, expr);
  if (!value.is_strictly_undefined()) return;
  at_ = expr.span;
  fail(quoted(expr) + " is undefined", host_.help_for_member_of_none());
}

void Interpreter::fail_undefined(const Expr& expr) {
  at_ = expr.span;
  std::string help;
  if (expr.kind == Kind::kVariable && expr.as<VariableExpr>().candidates.empty()) {
    const auto& variable = expr.as<VariableExpr>();
    help = help_for_variable(*frame_->code.tree, variable);
    if (help.empty()) help = host_.help_for_undefined(variable.name, frame_->code.macro);
  }
  fail(quoted(expr) + " is undefined", std::move(help));
}

std::string Interpreter::quoted(const Expr& expr) const {
  constexpr std::size_t kLongest = 60;
  const std::string_view text = expr.span.in(frame_->code.tree->source.file->text());
  return text.size() > kLongest || text.contains('\n') ? "this value" : formatted("`{}`", text);
}

}  // namespace headwater::jinja
