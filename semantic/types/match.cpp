#include "semantic/types/match.h"

#include <algorithm>

#include "semantic/dialect.h"
#include "semantic/types/coercion.h"
#include "semantic/types/literal_text.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

using Form = Operand::Form;

bool has_trait(Pattern::Trait trait, Type type) {
  return trait == Pattern::Trait::kNone ||
         (trait == Pattern::Trait::kComparable ? is_comparable(type) : is_orderable(type));
}

}  // namespace

bool is_opaque_literal(const Operand& operand) {
  switch (operand.form) {
    case Form::kString: return has_hole(operand.text);
    case Form::kConstant: return operand.type.is_unknown() || operand.type.kind() == TypeKind::kText;
    case Form::kExpression: return operand.type.is_unknown();
    default: return false;
  }
}

Match::Match(const Dialect& dialect, Operands arguments, Coercion coercion)
    : dialect_(dialect), types_(dialect.types()), arguments_(arguments), coercion_(coercion) {
  const auto count_while = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::find_if_not(arguments, test) - arguments.begin());
  };
  // A rule of two parameters sees two values, wherever they came from.
  const bool is_rule = coercion == Coercion::kNone;
  ordinary_count_ = count_while([&](const Operand& it) { return is_rule || !it.within_group; });
  unnamed_count_ = std::min(ordinary_count_, count_while([](const Operand& it) { return it.name.empty(); }));
}

std::size_t Match::positional_count(const Signature& signature) const {
  return signature.has_names ? unnamed_count_ : ordinary_count_;
}

bool Match::has_shape_of(const Signature& signature) const {
  const std::size_t positional = positional_count(signature);
  const std::size_t group = signature.repeat_end - signature.repeat_begin;
  if (ordinary_count_ < signature.least_arguments) return false;
  if (!signature.repeats() && positional > signature.ordinary_count) return false;
  if (group > 1 && (positional + group - signature.ordinary_count) % group != 0) return false;
  const std::size_t keys = arguments_.size() - ordinary_count_;
  const auto key_parameters = std::span(signature.parameters).subspan(signature.ordinary_count);
  if (keys < key_parameters.size() && !key_parameters[keys].optional) return false;
  if (positional == ordinary_count_) return true;

  std::size_t required = 0;
  for (std::size_t index = 0; index < ordinary_count_; ++index) {
    const Parameter* const parameter = parameter_for(signature, index);
    if (parameter == nullptr && !signature.has(kOptions)) return false;
    if (parameter != nullptr && !parameter->optional) ++required;
  }
  return required >= signature.least_arguments;
}

const Parameter* Match::parameter_for(const Signature& signature, std::size_t argument) const {
  const std::vector<Parameter>& parameters = signature.parameters;
  if (argument >= ordinary_count_) {
    const std::size_t index = signature.ordinary_count + argument - ordinary_count_;
    return index < parameters.size() ? &parameters[index] : nullptr;
  }
  const std::size_t positional = positional_count(signature);
  if (argument >= positional) {
    const auto named = std::ranges::find(parameters, arguments_[argument].name.lower(), &Parameter::name);
    return named == parameters.end() || arguments_[argument].name.empty() ? nullptr : &*named;
  }
  if (!signature.repeats() || argument < signature.repeat_begin) return &parameters[argument];
  const std::size_t from_end = positional - argument;
  if (from_end <= signature.ordinary_count - signature.repeat_end) {
    return &parameters[signature.ordinary_count - from_end];
  }
  const std::size_t group = signature.repeat_end - signature.repeat_begin;
  return &parameters[signature.repeat_begin + (argument - signature.repeat_begin) % group];
}

bool Match::attempt(const Signature& signature, std::size_t first_unbound_lambda) {
  if (!has_shape_of(signature)) return false;
  if (has_bindings_) {
    variables_.fill({});
    given_.fill({});
    has_bindings_ = false;
  }
  cost_ = 0;
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    const Parameter* const parameter = parameter_for(signature, index);
    const Operand& argument = arguments_[index];
    const std::optional<Fit> fit =
        parameter == nullptr ? Fit() : fit_argument(*parameter, argument, index < first_unbound_lambda);
    if (!fit) {
      failed_argument_ = index;
      return false;
    }
    has_bindings_ = true;
    cost_ += fit->cost;
    if (index < fits_.size()) fits_[index] = *fit;
    if (parameter == nullptr) continue;
    const auto position = static_cast<std::size_t>(parameter - signature.parameters.data());
    if (position < given_.size() && given_[position].argument == nullptr)
      given_[position] = {&argument, fit->type};
  }
  return true;
}

std::optional<Match::Fit> Match::fit_argument(const Parameter& parameter, const Operand& argument,
                                              bool is_bound) {
  const Pattern& pattern = parameter.pattern;
  const Form form = argument.form;
  const auto fits_if = [&](bool fits) {
    return fits ? std::optional(Fit{.type = argument.type.nullable()}) : std::nullopt;
  };
  const bool is_opaque = pattern.kind != Pattern::Kind::kType && is_opaque_literal(argument);
  switch (pattern.kind) {
    case Pattern::Kind::kStar: return fits_if(form == Form::kStar);
    case Pattern::Kind::kWord:
      return fits_if(is_opaque ||
                     ((form == Form::kWord || form == Form::kString) && pattern.has_word(argument.text)));
    case Pattern::Kind::kQuoted:
      return fits_if(is_opaque || argument.type.kind() == TypeKind::kNull ||
                     (form == Form::kString && pattern.has_word(argument.text)));
    case Pattern::Kind::kUnit:
      return fits_if(is_opaque ||
                     (form == Form::kInterval && (argument.text.empty() || pattern.has_word(argument.text))));
    case Pattern::Kind::kLambda:
      if (form != Form::kLambda || argument.lambda_parameters != pattern.lambda_parameters.size()) {
        return fits_if(is_opaque);
      }
      return is_bound ? fit_type(pattern.children.front(), {.type = argument.type}, nullptr) : Fit();
    case Pattern::Kind::kType: break;
  }
  if (form == Form::kStar || form == Form::kLambda) return std::nullopt;
  if (parameter.constant && argument.varies()) return std::nullopt;
  if (parameter.refuses_null && argument.type.kind() == TypeKind::kNull) return std::nullopt;
  return fit_type(pattern, argument, &argument);
}

std::optional<Match::Fit> Match::fit_type(const Pattern& pattern, const Operand& operand,
                                          const Operand* own) {
  const Type type = operand.type.nullable();
  if (type.is_unknown()) {
    bind_unknown(pattern, type);
    return Fit{.type = type};
  }
  // Within a container, a little is enough to let a more specific overload win.
  std::optional<Fit> fit = Fit{.cost = own != nullptr ? types_.settings.any_cost : 1, .type = type};
  if (!pattern.members.empty()) fit = choose_member(pattern, operand);
  if (!fit || !has_trait(pattern.trait, type)) return std::nullopt;
  has_bindings_ = true;
  if (!pattern.children.empty() && !fit_parts(pattern, operand, *fit)) return std::nullopt;
  bind_parameters(pattern, fit->type);
  if (pattern.variable < 0) return fit;

  Merger& merger = variables_[static_cast<std::size_t>(pattern.variable)].merger;
  // `NULL` leaves the variable to the other arguments, if there are any.
  const bool is_unchanged = own != nullptr && (fit->type == type || type.kind() == TypeKind::kNull);
  const bool meets = is_unchanged ? merger.add(dialect_, pattern.merge, *own)
                                  : merger.add(dialect_, pattern.merge, fit->type);
  return meets ? fit : std::nullopt;
}

std::optional<Match::Fit> Match::choose_member(const Pattern& pattern, const Operand& operand) const {
  const Type type = operand.type.nullable();
  const std::optional<std::uint8_t> literal = literal_base(operand);
  const bool is_member = pattern.bases[type.base()->id];
  const bool may_coerce =
      coercion_ == Coercion::kAllowed && (!pattern.exact || type.kind() == TypeKind::kNull);
  if ((literal && pattern.bases[*literal]) || (is_member && (literal != kStringLiteralId || !may_coerce))) {
    return Fit{.target = type.base(), .type = type};
  }
  if (!may_coerce) return std::nullopt;
  std::optional<Fit> best;
  for (const BaseType* const member : pattern.members) {
    const std::optional<Coerced> coerced = coerce(types_, types_.call_coercions, operand, *member);
    if (coerced && (!best || coerced->cost < best->cost)) best = Fit{coerced->cost, member, coerced->type};
  }
  return best;
}

bool Match::fit_parts(const Pattern& pattern, const Operand& operand, Fit& fit) {
  if (operand.type.kind() != fit.target->kind) {
    // Text or a variant only becomes a container at run time. `NULL` and literals leave its parts to the
    // other arguments.
    if (operand.type.kind() == TypeKind::kNull || operand.form == Form::kString) return true;
    for (const Pattern& child : pattern.children)
      bind_unknown(child, Type::unknown(UnknownReason::kWarehouseCall));
    return true;
  }
  const std::span<const Field> parts = operand.type.fields();
  return std::ranges::equal(pattern.children, parts, [&](const Pattern& child, const Field& part) {
    const std::optional<Fit> part_fit = fit_type(child, {.type = part.type}, nullptr);
    if (part_fit) fit.cost += part_fit->cost;
    return part_fit.has_value();
  });
}

void Match::bind_parameters(const Pattern& pattern, Type type) {
  for (std::size_t index = 0; index < pattern.parameter_variables.size(); ++index) {
    Variable& variable = variables_[static_cast<std::size_t>(pattern.parameter_variables[index])];
    if (index >= type.parameters().size()) {
      variable.number = std::nullopt;
    } else if (!variable.is_number || variable.number) {
      variable.number = std::max(variable.number.value_or(INT32_MIN), type.parameters()[index]);
    }
    variable.is_number = true;
  }
}

void Match::bind_unknown(const Pattern& pattern, Type unknown) {
  has_bindings_ = true;
  bind_parameters(pattern, unknown);
  if (pattern.variable >= 0) {
    variables_[static_cast<std::size_t>(pattern.variable)].merger.add(dialect_, pattern.merge, unknown);
  }
  for (const Pattern& child : pattern.children) bind_unknown(child, unknown);
}

Checked Match::check_literals(const Signature& signature) const {
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    const Parameter* const parameter =
        arguments_[index].form == Form::kString ? parameter_for(signature, index) : nullptr;
    if (parameter == nullptr) continue;
    const int shared = parameter->pattern.variable;
    if (shared < 0 && index >= fits_.size()) continue;
    Checked valid = check_literal_text(arguments_[index],
                                       shared >= 0 ? variable(shared).merger.type() : fits_[index].type);
    if (valid) continue;
    valid.error().operand = index;
    return valid;
  }
  return {};
}

}  // namespace headwater::semantic
