#include "semantic/types/evaluate.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "semantic/dialect.h"
#include "semantic/types/json_text.h"
#include "semantic/types/literal_text.h"
#include "semantic/types/literals.h"
#include "semantic/types/structs.h"
#include "semantic/types/type_names.h"
#include "semantic/types/type_system.h"
#include "semantic/types/typing.h"

namespace headwater::semantic {
namespace {

using Operation = Formula::Operation;

/// An absent value is a length with no limit, a number that we do not know, or an argument that was left out.
struct Value {
  enum class State : std::uint8_t { kAbsent, kNumber, kType, kError };

  Value() = default;
  explicit Value(std::int64_t value)
      : state(State::kNumber), number(std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX)) {}
  explicit Value(Type value) : state(State::kType), type(value.nullable()) {}

  bool is_number() const { return state == State::kNumber; }
  bool is_error() const { return state == State::kError; }
  bool is_absent() const { return state == State::kAbsent; }

  State state = State::kAbsent;
  std::int64_t number = 0;
  Type type = Type::unknown(UnknownReason::kUnsupported);
};

Value truth(bool holds) { return Value(holds ? 1 : 0); }

using Frame = std::array<Value, kMaxVariables>;

Value compute(Operation operation, std::int64_t left, std::int64_t right) {
  switch (operation) {
    case Operation::kAdd: return Value(left + right);
    case Operation::kSubtract: return Value(left - right);
    case Operation::kMultiply: return Value(left * right);
    case Operation::kDivide: return right == 0 ? Value() : Value(left / right);
    case Operation::kMin: return Value(std::min(left, right));
    case Operation::kMax: return Value(std::max(left, right));
    case Operation::kLess: return truth(left < right);
    case Operation::kLessOrEqual: return truth(left <= right);
    case Operation::kEqual: return truth(left == right);
    default: return truth(left != right);
  }
}

class Evaluator {
 public:
  explicit Evaluator(const Match& match) : match_(match), dialect_(match.dialect()) {}

  std::expected<CallResult, TypeError> result(const Formula& formula, const Frame* frame) {
    frame_ = frame;
    const Value value = of(formula);
    if (value.is_error()) return std::unexpected(std::move(*error_));
    return CallResult{value.type, shape_};
  }

 private:
  Value of(const Formula& formula) {
    switch (formula.operation) {
      case Operation::kNumber: return Value(formula.number);
      case Operation::kConstantType: return Value(formula.type);
      case Operation::kVariable: return variable(formula.number);
      case Operation::kParameter:
        return argument(formula) == nullptr ? Value() : Value(match_.type_for(formula.number));
      case Operation::kBuildType: return build(formula);
      case Operation::kDefinition: return apply(formula);
      case Operation::kAnd: return connect(formula, false);
      case Operation::kOr: return connect(formula, true);
      case Operation::kIf: return choose(formula);
      case Operation::kGiven: return truth(!of(formula.operands[0]).is_absent());
      case Operation::kEither: {
        const Value first = of(formula.operands[0]);
        return first.is_absent() ? of(formula.operands[1]) : first;
      }
      case Operation::kError: return refuse(formula);
      case Operation::kEach: return each(formula.operands[0].text);
      case Operation::kAmong:
      case Operation::kMadeOf:
      case Operation::kContains: return test_text(formula);
      case Operation::kCommon: return common(formula);
      case Operation::kCall: return call(formula);
      case Operation::kTable: shape_ = CallResult::Shape::kTable; return build_struct(formula, nullptr);
      default: break;
    }
    if (formula.operation >= Operation::kValue) return read_arguments(formula);
    if (formula.operation >= Operation::kIs) return transform(formula);
    return formula.operands.empty() ? Value() : arithmetic(formula);
  }

  Value fail(TypeError error) {
    error_ = std::move(error);
    Value value;
    value.state = Value::State::kError;
    return value;
  }

  /// A second operand is the one at fault. It stands for `{}` in the message: a word or string by its text,
  /// or else by its type.
  Value refuse(const Formula& formula) {
    TypeError error{.message = std::string(formula.operands[0].text)};
    if (formula.operands.size() == 1) return fail(std::move(error));
    const Formula& culprit = formula.operands[1];
    if (const std::size_t gap = error.message.find("{}"); gap != std::string::npos) {
      error.message.replace(gap, 2, text(culprit).value_or(of(culprit).type.spelling()));
    }
    if (const Operand* const own = argument(culprit)) {
      error.operand = static_cast<std::size_t>(own - match_.arguments().data());
    }
    return fail(std::move(error));
  }

  Value each(std::string_view spelling) {
    const Operands all = match_.arguments();
    for (std::size_t index = 1; index < all.size(); ++index) {
      Typed typed = type_operator(dialect_, spelling, std::array{all.front(), all[index]});
      if (typed) continue;
      typed.error().operand = index;
      return fail(std::move(typed.error()));
    }
    return Value(boolean_type(dialect_));
  }

  Value test_text(const Formula& formula) const {
    const std::optional<std::string_view> written = text(formula.operands[0]);
    if (!written) return {};
    if (formula.operation == Operation::kContains) return truth(written->contains(formula.operands[1].text));
    if (formula.operation == Operation::kMadeOf) {
      return truth(std::ranges::all_of(
          *written, [&](char c) { return is_space(c) || formula.operands[1].text.contains(c); }));
    }
    return truth(std::ranges::any_of(
        formula.words, [&](std::string_view it) { return equals_ignoring_case(it, *written); }));
  }

  Value from(Typed typed) { return typed ? Value(*typed) : fail(std::move(typed.error())); }

  Value variable(int index) const {
    if (frame_ != nullptr) return (*frame_)[static_cast<std::size_t>(index)];
    const Match::Variable& bound = match_.variable(index);
    if (bound.is_number) return bound.number ? Value(*bound.number) : Value();
    return Value(bound.merger.empty() ? dialect_.types().null_type() : bound.merger.type());
  }

  const Operand* argument(const Formula& formula) const {
    return formula.operation == Operation::kParameter ? match_.argument_for(formula.number) : nullptr;
  }

  /// Of a string in the formula, or of an argument that is a string literal or a word.
  std::optional<std::string_view> text(const Formula& formula) const {
    if (formula.operation == Operation::kText) return formula.text;
    const Operand* const literal = argument(formula);
    if (literal == nullptr ||
        (literal->form != Operand::Form::kString && literal->form != Operand::Form::kWord)) {
      return std::nullopt;
    }
    return has_hole(literal->text) ? std::nullopt : std::optional(literal->text);
  }

  Value arithmetic(const Formula& formula) {
    Value total = of(formula.operands[0]);
    for (const Formula& operand : std::span(formula.operands).subspan(1)) {
      const Value next = of(operand);
      if (total.type.is_known() && next.type.is_known()) {
        return compute(formula.operation, total.type.base()->id, next.type.base()->id);
      }
      if (!total.is_number() || !next.is_number()) return {};
      total = compute(formula.operation, total.number, next.number);
    }
    return total;
  }

  Value connect(const Formula& formula, bool decisive) {
    bool is_certain = true;
    for (const Formula& operand : formula.operands) {
      const Value value = of(operand);
      if (value.is_number() && (value.number != 0) == decisive) return truth(decisive);
      is_certain = is_certain && value.is_number();
    }
    return is_certain ? truth(!decisive) : Value();
  }

  /// Where we cannot tell, the answer is what both branches agree on, and never an error.
  Value choose(const Formula& formula) {
    const Value condition = of(formula.operands[0]);
    if (condition.is_number()) return of(formula.operands[condition.number != 0 ? 1 : 2]);
    const Value first = of(formula.operands[1]);
    const Value second = of(formula.operands[2]);
    if (first.is_error() || second.is_error()) return first.is_error() ? second : first;
    if (first.state != Value::State::kType) {
      return first.is_number() && second.is_number() && first.number == second.number ? first : Value();
    }
    return Value(agreement(first.type, second.type).value_or(unknown()));
  }

  /// For the reason of the first argument that is unknown.
  Type unknown() const {
    for (const Operand& operand : match_.arguments()) {
      if (!operand.type.is_fully_known()) return Type::unknown(operand.type.reason());
    }
    return Type::unknown(UnknownReason::kUnsupported);
  }

  Value apply(const Formula& formula) {
    Frame frame;
    for (std::size_t index = 0; index < formula.operands.size(); ++index) {
      frame[index] = of(formula.operands[index]);
      if (frame[index].is_error()) return frame[index];
    }
    const Frame* const outer = std::exchange(frame_, &frame);
    const Value value = of(formula.definition->body);
    frame_ = outer;
    return value;
  }

  Value build(const Formula& formula) {
    const BaseType& base = *formula.base;
    if (base.kind == TypeKind::kStruct) return build_struct(formula, &base);
    std::array<std::int32_t, kMaxTypeParameters> numbers{};
    std::array<Field, 2> parts;
    std::size_t number_count = 0;
    const std::size_t part_count = formula.operands.size() - base.parameter_count;
    for (std::size_t index = 0; index < formula.operands.size(); ++index) {
      const Value value = of(formula.operands[index]);
      if (value.is_error()) return value;
      if (index < part_count) {
        parts[index].type = value.type;
      } else if (value.is_number()) {
        numbers[number_count++] = static_cast<std::int32_t>(value.number);
      }
    }
    if (number_count != base.parameter_count) number_count = 0;
    return Value(
        Type::make(base, std::span(numbers).first(number_count), std::span(parts).first(part_count)));
  }

  Value build_struct(const Formula& formula, const BaseType* base) {
    std::vector<Field> fields;
    for (const Formula& operand : formula.operands) {
      const bool spreads = operand.operation == Operation::kSpread;
      const Value value = of(spreads ? operand.operands[0] : operand);
      if (value.is_error() || (spreads && value.type.is_unknown())) return value;
      if (!spreads) {
        fields.push_back({operand.label, value.type});
        continue;
      }
      const std::size_t earlier = fields.size();
      for (const Field& field : value.type.fields()) {
        const std::optional<std::size_t> same = find_field(std::span(fields).first(earlier), field.name);
        (same ? fields[*same] : fields.emplace_back()) = field;
      }
    }
    if (base != nullptr) return Value(Type::make(*base, {}, fields));
    return Value(struct_type(dialect_, fields));
  }

  Value common(const Formula& formula) {
    Merger merger;
    for (const Formula& operand : formula.operands) {
      const Value value = of(operand);
      if (value.is_error()) return value;
      if (value.is_absent()) continue;
      const Operand* const own = argument(operand);
      const Type earlier = merger.type();
      if (own != nullptr && own->type.same_as(value.type) ? merger.add(dialect_, nullptr, *own)
                                                          : merger.add(dialect_, nullptr, value.type)) {
        continue;
      }
      return fail({.message = formatted("`{}` and `{}` have no type in common", earlier.spelling(),
                                        value.type.spelling())});
    }
    return Value(merger.type());
  }

  Value call(const Formula& formula) {
    std::array<Operand, kMaxNumberedParameters> operands;
    std::size_t count = 0;
    for (const Formula& operand : std::span(formula.operands).subspan(1)) {
      const Value value = of(operand);
      if (value.is_error()) return value;
      if (value.is_absent()) continue;
      const Operand* const own = argument(operand);
      Operand passed = own != nullptr && own->type.same_as(value.type) ? *own : Operand{.type = value.type};
      if (passed.form == Operand::Form::kWord) passed = string_literal(dialect_, passed.text);
      passed.name = {};
      passed.within_group = false;
      operands[count++] = passed;
    }
    const std::optional<std::string_view> name = text(formula.operands[0]);
    if (!name) return Value(unknown());
    const Function* const function = find_function(dialect_, *name);
    const Operands passed = std::span(operands).first(count);
    Typed typed =
        function == nullptr
            ? type_operator(dialect_, *name, passed)
            : type_call(dialect_, *function, passed).transform([](CallResult it) { return it.type; });
    if (!typed) typed.error().operand.reset();
    return from(std::move(typed));
  }

  /// The operations whose first operand is a type.
  Value transform(const Formula& formula) {
    const Value value = of(formula.operands[0]);
    const Type type = value.type;
    if (formula.operation == Operation::kSet) shape_ = CallResult::Shape::kSet;
    if (formula.operation == Operation::kIs)
      return type.is_known() ? truth(formula.bases[type.base()->id]) : Value();
    if (formula.operation == Operation::kNamed)
      return type.fields().empty() ? Value() : truth(!type.fields().front().name.empty());
    if (type.is_unknown()) return value;
    switch (formula.operation) {
      case Operation::kPlain: return Value(without_parameters(type));
      case Operation::kColumn: return Value(column_type(dialect_, type));
      case Operation::kElement: return type.fields().empty() ? value : Value(type.fields().back().type);
      case Operation::kKey: return type.fields().empty() ? value : Value(type.fields().front().type);
      case Operation::kField: return field(type, formula.operands[1]);
      case Operation::kElements: return Value(with_element_fields(type));
      case Operation::kFlattened: return Value(flattened(type));
      case Operation::kNumbered:
        return Value(with_numbered_fields(type, formula.operands[1].text, formula.operands[2].number));
      default: return value;
    }
  }

  Value field(Type type, const Formula& selector) {
    if (type.kind() != TypeKind::kStruct) return Value(unknown());
    if (const std::optional<std::string_view> name = text(selector)) return from(field_of(type, Name(*name)));
    const Value position = of(selector);
    if (!position.is_number()) return Value(unknown());
    if (position.number < 1 || std::cmp_greater(position.number, type.fields().size())) {
      return fail({.message = formatted("`{}` has no field at that position", type.spelling())});
    }
    return Value(type.fields()[static_cast<std::size_t>(position.number - 1)].type);
  }

  static bool exceeds(const Operand* literal, std::int64_t bound) {
    return literal != nullptr && literal->form == Operand::Form::kNumber && !literal->negative &&
           std::strtod(std::string(literal->text).c_str(), nullptr) > static_cast<double>(bound);
  }

  Value read_arguments(const Formula& formula) {
    const Operands all = match_.arguments();
    if (formula.operation == Operation::kCount) return Value(static_cast<std::int64_t>(all.size()));
    const Formula& first = formula.operands[0];
    const Operand* const literal = argument(first);
    const Operands rest =
        all.subspan(std::min(all.size(), static_cast<std::size_t>(std::max(first.number - 1, 0))));
    switch (formula.operation) {
      case Operation::kValue: {
        const std::optional<std::int64_t> value = literal == nullptr ? std::nullopt : integer_value(*literal);
        return value ? Value(*value) : Value();
      }
      case Operation::kExceeds:
        return Value(std::int64_t{exceeds(literal, of(formula.operands[1]).number) ? 1 : 0});
      case Operation::kDigits:
        if (literal == nullptr || literal->form != Operand::Form::kNumber) return {};
        return Value(std::max(1, read_number_text(literal->text, literal->negative).significant));
      case Operation::kArguments: return Value(struct_of_arguments(dialect_, rest, true));
      case Operation::kPositional: return Value(struct_of_arguments(dialect_, rest, false));
      case Operation::kPairs: return Value(struct_of_pairs(dialect_, rest));
      case Operation::kStacked: {
        const std::int64_t rows = of(formula.operands[1]).number;
        return from(rows > 0 ? struct_of_rows(dialect_, rest, static_cast<std::size_t>(rows)) : unknown());
      }
      default: break;
    }
    const std::optional<std::string_view> written = text(first);
    if (literal != nullptr && literal->form == Operand::Form::kTypeName) return Value(literal->type);
    if (formula.operation == Operation::kPictured) return from(type_of_picture(dialect_, written));
    if (!written) return Value(unknown());
    if (formula.operation == Operation::kJsonSchema) {
      if (trim(*written).find_first_of("{[\"") != 0 || !could_be_json(*written))
        return fail({.message = R"(expected a structure in JSON, such as `'{"id": "INTEGER"}'`)"});
      return Value(type_of_json_schema(dialect_, *written));
    }
    const Type type = parse_type(dialect_, *written);
    if (formula.operation == Operation::kParse || type.is_known()) return Value(type);
    return Value(parse_type(dialect_, formatted("struct<{}>", *written)));
  }

  const Match& match_;
  const Dialect& dialect_;
  const Frame* frame_ = nullptr;  ///< Inside a definition, its parameters.
  CallResult::Shape shape_ = CallResult::Shape::kValue;
  std::optional<TypeError> error_;
};

}  // namespace

std::expected<CallResult, TypeError> evaluate(const Match& match, const Formula& formula) {
  if (formula.operation == Operation::kConstantType) return CallResult{formula.type};
  return Evaluator(match).result(formula, nullptr);
}

Type evaluate(const Dialect& dialect, const Definition& definition, std::span<const std::int32_t> numbers) {
  if (definition.body.operation == Operation::kConstantType) return definition.body.type;
  Frame frame;
  for (std::size_t index = 0; index < std::min(numbers.size(), frame.size()); ++index) {
    frame[index] = Value(numbers[index]);
  }
  const Match no_arguments(dialect, {});
  const auto result = Evaluator(no_arguments).result(definition.body, &frame);
  return result ? result->type : Type::unknown(UnknownReason::kUnsupported);
}

}  // namespace headwater::semantic
