#pragma once

#include <span>
#include <string_view>

#include <optional>
#include <string>
#include "semantic/types/type.h"

namespace headwater::ast {
struct TypeName;
}

namespace headwater::semantic {

class Dialect;

// A name that the dialect lacks may be the user's own, so it gives an unknown type and no error.

Type resolve_type(const Dialect& dialect, const ast::TypeName& name);
/// For YAML's `data_type`, a catalog and the like. Text that does not parse gives an unknown type.
Type parse_type(const Dialect& dialect, std::string_view text);

/// A name that is no type's, but one slip away from one.
struct MisspeltType {
  std::string message;
  std::string help;
  /// False if the name is short, and so may be that of a type which the user has defined.
  bool is_certain = true;
};
/// Any parameters after the name are passed over.
std::optional<MisspeltType> find_misspelt_type(const Dialect& dialect, std::string_view written);
/// Under `no_other_types`, any name that `[types]` lacks.
std::optional<MisspeltType> find_foreign_type(const Dialect& dialect, std::string_view name);

Type boolean_type(const Dialect& dialect);
/// Of `count(*)` and `WITH ORDINALITY`.
Type bigint_type(const Dialect& dialect);
/// Text of any length.
Type text_type(const Dialect& dialect);
Type array_type(const Dialect& dialect, Type element);
Type map_type(const Dialect& dialect, Type key, Type value);
Type struct_type(const Dialect& dialect, std::span<const Field> fields);

/// What a column of a seed, which is a CSV file, is found to hold.
enum class SeedKind { kInteger, kNumber, kBoolean, kDate, kDateTime, kText };
/// The type with which the dialect's adapter creates such a column.
Type seed_type(const Dialect& dialect, SeedKind kind);

}  // namespace headwater::semantic
