#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "jinja/macro_file.h"
#include "jinja/run/interpreter.h"

namespace headwater::jinja {
namespace {

constexpr std::size_t kFewArguments = 4;
constexpr std::size_t kFewSlots = 12;

/// A macro that a template defines for itself, or the body of a `{% call %}`.
class Closure final : public Object {
 public:
  explicit Closure(Code code) : code_(std::move(code)) {}

  std::string_view type_name() const override { return "Macro"; }
  std::string repr() const override { return formatted("<Macro '{}'>", code_.function->name.text()); }
  Value attribute(Name name) const override {
    return name == "name" ? Value(code_.function->name.text()) : Value();
  }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override {
    return call.renderer.interpreter().call_function(code_, call);
  }

 private:
  Code code_;
};

/// Fails at the call, before the function is entered.
void check_arguments(const Function& function, const Arguments& arguments) {
  const std::size_t given = arguments.positional.size();
  if (given > function.parameters.size() && !function.takes[Function::kVarargsSlot]) {
    fail(formatted("`{}` takes at most {}, and is given {}", function.name.text(),
                   counted(function.parameters.size(), "argument"), given));
  }
  if (function.takes[Function::kKwargsSlot]) return;
  for (const Name keyword : arguments.keyword_names) {
    const auto parameter = std::ranges::find(function.parameters, keyword, &Function::Parameter::name);
    if (parameter != function.parameters.end()) {
      if (parameter - function.parameters.begin() < std::ssize(arguments.positional))
        fail(formatted("the argument `{}` of `{}` is given twice", keyword.text(), function.name.text()));
    } else if (keyword != "caller") {
      SpellingSuggester suggester(keyword.text());
      for (const Function::Parameter& known : function.parameters) suggester.offer(known.name.text());
      fail(formatted("`{}` has no parameter `{}`", function.name.text(), keyword.text()), suggester.help());
    } else if (!function.takes[Function::kCallerSlot]) {
      fail(
          formatted("`{}` cannot be used with `call`, since it never uses `caller()`", function.name.text()));
    }
  }
}

}  // namespace

Interpreter::Descent::Descent(Interpreter& interpreter, const Tree& tree)
    : depth_(interpreter.depth_, interpreter.depth_ + 1),
      nesting_(interpreter.nesting_, interpreter.nesting_ + tree.nesting) {
  step();
  if (interpreter.depth_ > kMaxCallDepth)
    fail_limit(formatted("macro calls are nested more than {} deep", kMaxCallDepth));
  if (interpreter.nesting_ > kMaxTotalNesting)
    fail_limit(formatted("the macros that are running nest more than {} levels in all", kMaxTotalNesting));
}

Value Interpreter::call(const Value& callable, const Arguments& arguments) {
  if (callable.is_unknown()) return callable;
  if (callable.is_object()) return callable.as_object().call({arguments, renderer_, callable});
  if (!callable.is_macro()) fail(formatted("cannot call `{}`", callable.type_name()));
  const Macro& macro = callable.as_macro();
  const Tree& tree = macro.parsed().tree();
  if (tree.error) {
    Error error = *tree.error;
    error.calls.push_back({macro.name(), innermost_call_site()});
    throw Error(std::move(error));
  }
  return call_function({&tree, &function_of(tree), &macro}, arguments);
}

Value Interpreter::call_function(const Code& code, const Arguments& arguments) {
  check_arguments(*code.function, arguments);
  if (guess_ != nullptr && recurses_on_a_guess(*code.function)) return Value::unknown(*unknown_condition());
  Output output = new_output();
  Flow flow = kNext;
  try {
    flow = run_function(code, arguments, output);
  } catch (Error& error) {
    error.calls.push_back({code.function->name, innermost_call_site()});
    throw;
  }
  if (flow == kNext) return output.take_value();
  // The body of a `{% call %}` returns from the macro that ran it.
  if (code.function->name == "caller") throw Leave{flow};
  return (flow & kMaybe) != 0 ? Value::unknown(flow_doubt_) : std::move(returned_);
}

// Such a recursion could never find its end.
bool Interpreter::recurses_on_a_guess(const Function& function) const {
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    if (frame->code.function == &function && frame->guess != guess_) return true;
  }
  return false;
}

Flow Interpreter::run_function(const Code& code, const Arguments& arguments, Output& output) {
  const Function& function = *code.function;
  ValueBuffer<kFewSlots> buffer(function.is_captured ? 0 : function.slot_count);
  Frame frame{code,  buffer.values(), nullptr, frame_, frame_ == nullptr ? Span() : outermost_span(at_),
              guess_};
  if (function.is_captured) {
    frame.environment = std::make_shared<Environment>(std::vector<Value>(function.slot_count), code.outer,
                                                      code.tree->shared_from_this());
    frame.slots = frame.environment->slots;
  }
  const auto note_survivor = [&] {
    if (frame.environment.use_count() > 1) environments_.push_back(frame.environment);
  };
  const Override in_frame(frame_, &frame);
  const Override at(at_, function.name_span);
  try {
    const Descent descent(*this, *code.tree);
    bind(function, arguments);
    const Flow flow = run(function.body, output);
    if (flow == kReturn && &function == code.tree->root) fail("`return` is not inside a macro");
    note_survivor();
    return flow;
  } catch (Error& error) {
    if (!error.location.file) error.location = innermost_call_site();
    note_survivor();
    throw;
  }
}

void Interpreter::bind(const Function& function, const Arguments& arguments) {
  const std::span<Value> slots = frame_->slots;
  reset({0, function.slot_count});
  const std::span<Value> parameters =
      slots.subspan(Function::kFirstParameterSlot, function.parameters.size());
  const std::size_t given = std::min(arguments.positional.size(), parameters.size());
  std::ranges::copy(arguments.positional.first(given), parameters.begin());
  if (function.takes[Function::kCallerSlot]) slots[Function::kCallerSlot] = Value();
  if (function.takes[Function::kKwargsSlot]) slots[Function::kKwargsSlot] = Value::dict();
  if (function.takes[Function::kVarargsSlot]) {
    const std::span<const Value> rest = arguments.positional.subspan(given);
    slots[Function::kVarargsSlot] = Value::tuple({rest.begin(), rest.end()});
  }

  const auto unfilled = function.parameters.subspan(given);
  for (std::size_t index = 0; index < arguments.keyword_names.size(); ++index) {
    const Name keyword = arguments.keyword_names[index];
    const Value& value = arguments.keyword_values[index];
    if (const auto found = std::ranges::find(unfilled, keyword, &Function::Parameter::name);
        found != unfilled.end()) {
      parameters[given + static_cast<std::size_t>(found - unfilled.begin())] = value;
    } else if (keyword == "caller" && function.takes[Function::kCallerSlot]) {
      slots[Function::kCallerSlot] = value;
    } else {
      slots[Function::kKwargsSlot].as_dict().set(keyword.text(), value);
    }
  }

  for (std::size_t index = given; index < parameters.size(); ++index) {
    if (!parameters[index].is_unset()) continue;
    // A default cannot see a global of its parameter's name.
    parameters[index] = Value();
    if (const Expr* const fallback = function.parameters[index].fallback)
      parameters[index] = shielded(*fallback, false);
  }
}

void Interpreter::leave_with(Value value) {
  returned_ = std::move(value);
  throw Leave{kReturn};
}

Value Interpreter::evaluate_function(const FunctionExpr& function) {
  spend(frame_->slots.size());
  return Value::make<Closure>(
      Code{frame_->code.tree, function.function, frame_->code.macro, frame_->environment});
}

Value Interpreter::evaluate_call(const CallExpr& call) {
  const Expr& callee = call.operand();
  Value callable;
  if (callee.kind == Expr::Kind::kAttribute) {
    const Name name = callee.as<AttributeExpr>().name;
    const Value receiver = evaluate(callee.operand());
    if (receiver.is_undefined()) require_defined_unless_lenient(receiver, callee.operand());
    at_ = callee.span;
    if (const Builtin method = find_method(receiver, name)) return apply(call, receiver, method);
    callable = get_attribute(receiver, name);
    if (callable.is_undefined() && !options_.lenient_undefined && !receiver.is_object()) {
      if (receiver.is_none())
        fail(formatted("{} is none, so it has no `{}`", quoted(callee.operand()), name.text()));
      fail(formatted("`{}` has no method `{}`", receiver.type_name(), name.text()),
           help_for_method(receiver, name));
    }
  } else {
    callable = evaluate(callee);
  }
  if (callable.is_undefined()) require_defined_unless_lenient(callable, callee);
  if (callable.kind() > Value::Kind::kUndefined && !is_callable(callable) && !callable.is_unknown()) {
    at_ = callee.span;
    fail(formatted("cannot call {}, whose type is `{}`", quoted(callee), callable.type_name()));
  }
  return apply(call, callable, {});
}

Value Interpreter::apply(const CallExpr& call, const Value& subject, Builtin builtin) {
  ValueBuffer<kFewArguments> buffer(call.operands.size() - 1);
  const std::span<Value> values = buffer.values();
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = evaluate(call.operand(index + 1));
  at_ = call.span;
  step();
  try {
    if (call.has_star || call.has_double_star) return apply_unpacked(call, subject, builtin, values);
    return dispatch(
        subject, builtin,
        {values.first(call.positional_count), call.keywords, values.subspan(call.positional_count)});
  } catch (const Undecided& undecided) {
    return Value::unknown(*undecided.unknown);
  }
}

Value Interpreter::apply_unpacked(const CallExpr& call, const Value& subject, Builtin builtin,
                                  std::span<const Value> values) {
  std::vector<Value> positional(values.begin(), values.begin() + call.positional_count);
  values = values.subspan(call.positional_count);
  std::vector<Name> names(call.keywords.begin(), call.keywords.end());
  std::vector<Value> named(values.begin(), values.begin() + std::ssize(names));
  if (call.has_star) {
    const Value items = known_items(values[names.size()]);
    positional.insert(positional.end(), items.as_list().begin(), items.as_list().end());
  }
  if (call.has_double_star) {
    if (!is_mapping(known(values.back())))
      fail(formatted("`**` needs a mapping, not `{}`", values.back().type_name()));
    const Value entries = known(entries_of(values.back()));
    for (const auto& [key, value] : entries.as_dict()) {
      if (!known(key).is_string()) fail("the keys after `**` have to be strings");
      const Name name(key.as_string());
      if (std::ranges::contains(call.keywords, name))
        fail(formatted("the argument `{}` is given twice", name.text()));
      names.push_back(name);
      named.push_back(value);
    }
  }
  spend_on_items(positional.size() + named.size());
  return dispatch(subject, builtin, {positional, names, named});
}

Value Interpreter::dispatch(const Value& subject, Builtin builtin, const Arguments& arguments) {
  if (builtin) return builtin({arguments, renderer_, subject});
  return subject.is_undefined() ? Value() : call(subject, arguments);
}

}  // namespace headwater::jinja
