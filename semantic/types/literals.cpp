#include "semantic/types/literals.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/text.h"
#include "semantic/dialect.h"
#include "semantic/types/evaluate.h"
#include "semantic/types/literal_text.h"
#include "semantic/types/type_names.h"
#include "semantic/types/type_system.h"
#include "semantic/types/typing.h"

namespace headwater::semantic {
namespace {

/// By the dialect's `[literals]`.
Type literal_type(const Dialect& dialect, std::string_view sort,
                  std::initializer_list<std::int32_t> numbers = {}) {
  const Definition* const definition = dialect.types().literals.find(sort);
  if (definition == nullptr) return Type::unknown(UnknownReason::kUnsupported).with_never_null(true);
  return evaluate(dialect, *definition, numbers).with_never_null(true);
}

std::string singular(std::string_view unit) {
  return to_lower(ends_with_ignoring_case(unit, "s") ? unit.substr(0, unit.size() - 1) : unit);
}

/// The digits after the seconds, and whether a time zone follows.
std::array<std::int32_t, 2> describe_moment(std::string_view text) {
  const std::size_t colon = text.find(':');
  // Without a time, only a zone can follow the date.
  if (colon == std::string_view::npos) return {0, std::ranges::any_of(text, is_letter) ? 1 : 0};
  const std::size_t end = std::min(text.find_first_not_of("0123456789:.", colon), text.size());
  const std::size_t point = text.find('.', colon);
  return {point < end ? static_cast<std::int32_t>(end - point - 1) : 0, end < text.size() ? 1 : 0};
}

}  // namespace

Operand number_literal(const Dialect& dialect, std::string_view text, bool negative,
                       std::string_view suffix) {
  const NumberText number = read_number_text(text, negative);
  const std::initializer_list<std::int32_t> fraction{number.digits, number.scale, number.significant};
  const std::initializer_list<std::int32_t> whole{number.bits, std::max(number.significant, 1)};
  Operand literal{.form = Operand::Form::kNumber, .negative = negative, .text = text};
  if (!suffix.empty()) {
    literal.type = literal_type(dialect, "suffix_" + std::string(suffix), fraction);
    return literal;
  }
  switch (number.sort) {
    case NumberText::Sort::kInteger: literal.type = literal_type(dialect, "integer", whole); break;
    case NumberText::Sort::kHex: literal.type = literal_type(dialect, "hex", whole); break;
    case NumberText::Sort::kDecimal: literal.type = literal_type(dialect, "decimal", fraction); break;
    case NumberText::Sort::kFloat: literal.type = literal_type(dialect, "float", fraction); break;
  }
  return literal;
}

Typed type_of_picture(const Dialect& dialect, std::optional<std::string_view> picture) {
  const BaseType& decimal = *dialect.types().first_of(TypeKind::kDecimal);
  if (!picture) return decimal.plain;
  const auto digits_in = [](std::string_view text) {
    return static_cast<std::int32_t>(
        std::ranges::count_if(text, [](char c) { return c == '0' || c == '9'; }));
  };
  if (digits_in(*picture) == 0) {
    return std::unexpected(TypeError{.message = "a number's format needs a `9` or a `0` for each digit"});
  }
  const std::string_view fraction = picture->substr(std::min(picture->find_first_of(".dD"), picture->size()));
  return with_parameters(decimal, std::array{digits_in(*picture), digits_in(fraction)});
}

Operand string_literal(const Dialect& dialect, std::string_view value) {
  const auto length = static_cast<std::int32_t>(count_code_points(value));
  const Type type =
      has_hole(value) ? literal_type(dialect, "string") : literal_type(dialect, "string", {length});
  return {.type = type, .form = Operand::Form::kString, .text = value};
}

Operand boolean_literal(const Dialect& dialect) {
  return {.type = boolean_type(dialect).with_never_null(true), .form = Operand::Form::kConstant};
}

Operand null_literal(const Dialect& dialect) {
  return {.type = dialect.types().null_type(), .form = Operand::Form::kConstant};
}

Operand binary_literal(const Dialect& dialect, char prefix) {
  return {.type = literal_type(dialect, to_lower(prefix) == 'x' ? "x" : "b"),
          .form = Operand::Form::kConstant};
}

Typed typed_literal(const Dialect& dialect, Type type, std::string_view value) {
  if (type.is_unknown()) return type.with_never_null(true);
  if (dialect.types().settings.checks_typed_literals) {
    const Checked valid = check_literal_text({.form = Operand::Form::kString, .text = value}, type);
    if (!valid) return std::unexpected(valid.error());
  }
  const Definition* const definition =
      dialect.types().literals.find("typed_" + std::string(type.base()->name));
  if (definition == nullptr) return type.with_never_null(true);
  if (has_hole(value)) return evaluate(dialect, *definition).with_never_null(true);
  if (type.kind() != TypeKind::kDecimal) {
    return evaluate(dialect, *definition, describe_moment(trim(value))).with_never_null(true);
  }
  const NumberText number = read_number_text(value, false);
  return evaluate(dialect, *definition, std::array{number.digits, number.scale, number.significant})
      .with_never_null(true);
}

std::expected<Operand, TypeError> interval_literal(const Dialect& dialect, const Operand& value,
                                                   std::string_view first_unit, std::string_view last_unit) {
  const TypeSystem& types = dialect.types();
  const BaseType* const base = types.first_of(TypeKind::kInterval);
  Operand interval{.type = base == nullptr ? Type::unknown(UnknownReason::kUnsupported) : base->standard,
                   .form = Operand::Form::kInterval,
                   .text = last_unit.empty() ? first_unit : last_unit};
  if (value.form == Operand::Form::kString) {
    if (types.settings.checks_typed_literals) {
      if (const Checked valid = check_literal_text(value, interval.type); !valid)
        return std::unexpected(valid.error());
    }
    // In `'1 day 2 hours'`, the units are in the text.
    const std::vector<std::string_view> words =
        first_unit.empty() ? split_words(value.text) : std::vector<std::string_view>();
    if (words.size() >= 2) {
      first_unit = words[1];
      last_unit = words.size() > 2 ? words.back() : "";
    }
  } else if (const Typed amount = type_operator(dialect, "interval", std::array{value}); !amount) {
    return std::unexpected(amount.error());
  }

  const std::string name = "interval " + singular(first_unit);
  for (const std::string& candidate : {name + " to " + singular(last_unit), name}) {
    if (const BaseType* const* const named = types.synonyms.find(candidate)) {
      interval.type = (*named)->standard;
      break;
    }
  }
  interval.type = interval.type.with_never_null(value.type.never_null());
  return interval;
}

}  // namespace headwater::semantic
