#pragma once

#include <algorithm>
#include <expected>

#include "semantic/dialect.h"
#include "semantic/types/operand.h"

namespace headwater::semantic {

/// Turns the refusal into a warning that names the setting.
TypeError only_in_ansi_mode(TypeError error);

/// What holds of a value that has one of the two types.
Type type_in_either_mode(Type strict, Type lenient);

/// Asks `judge(dialect)` in each mode that the project may run in. An error is what both refuse, and a type
/// on which they differ is unknown. `type_of` gives the type within a result, to be changed.
template <typename Judge, typename TypeOf>
auto in_possible_modes(const Dialect& dialect, Operands operands, const Judge& judge, const TypeOf& type_of) {
  if (dialect.ansi_mode() != AnsiMode::kEither) return judge(dialect);
  auto strict = judge(dialect.with_ansi_mode(true));
  // The modes differ only in how they bring unlike types together, and in what they do with text.
  const auto is_like_first = [&](const Operand& it) { return it.type.same_as(operands.front().type); };
  if (strict && operands.size() > 1 && std::ranges::all_of(operands, is_like_first)) return strict;

  auto lenient = judge(dialect.with_ansi_mode(false));
  if (!lenient) return strict;
  if (strict) {
    type_of(*strict) = type_in_either_mode(type_of(*strict), type_of(*lenient));
  } else {
    strict.error() = only_in_ansi_mode(std::move(strict.error()));
    strict.error().type = type_of(*lenient);
  }
  return strict;
}

}  // namespace headwater::semantic
