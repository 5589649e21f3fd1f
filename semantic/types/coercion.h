#pragma once

#include <optional>

#include "semantic/types/operand.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {

// These take known types only.

struct Coerced {
  int cost = 0;
  /// A container keeps the elements that it had: it is for the caller to see whether those fit.
  Type type;
};

/// The base type that stands for the operand's sort of literal.
std::optional<std::uint8_t> literal_base(const Operand& operand);

/// Takes an operand to any type of that base. `NULL` goes anywhere.
std::optional<Coerced> coerce(const TypeSystem& types, const Conversions& table, const Operand& operand,
                              const BaseType& target);

/// Whether `table` or a coercion takes the operand to `target`, and its elements to those of `target`.
/// Either type may be unknown.
bool converts(const TypeSystem& types, const Conversions& table, const Operand& operand, Type target);

/// Whether values can be tested for equality, or sorted. True of an unknown type.
bool is_comparable(Type type);
bool is_orderable(Type type);

/// Whether both are arrays, and certainly of different elements.
bool are_unlike_arrays(Type left, Type right);

}  // namespace headwater::semantic
