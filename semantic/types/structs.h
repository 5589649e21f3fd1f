#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "semantic/types/operand.h"

namespace headwater::semantic {

class Dialect;

// The ways in which functions make structs and take them apart.

/// In any letter case; the exact spelling wins.
std::optional<std::size_t> find_field(std::span<const Field> fields, Name name);
/// Of a struct, with a suggestion if it is missing.
Typed field_of(Type type, Name name);

/// With `named`, a field takes its argument's name, or else that of the column.
Type struct_of_arguments(const Dialect& dialect, Operands arguments, bool named);
/// From a name, a value, a name, a value...
Type struct_of_pairs(const Dialect& dialect, Operands arguments);
/// The columns that the arguments make when they are cut into that many rows, at least one. All the rows must
/// have the same types.
Typed struct_of_rows(const Dialect& dialect, Operands arguments, std::size_t rows);
/// Each field that is an array becomes its element.
Type with_element_fields(Type type);
/// Calls the fields that have no name `prefix` and their position, counting from `first`.
Type with_numbered_fields(Type type, std::string_view prefix, int first);
/// Takes off every array round a type; of a struct, lifts the fields of nested structs to the top.
Type flattened(Type type);

}  // namespace headwater::semantic
