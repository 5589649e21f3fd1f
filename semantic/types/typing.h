#pragma once

#include <optional>
#include <string_view>

#include "semantic/types/operand.h"

namespace headwater::semantic {

class Dialect;

// The types of expressions other than calls, which are in catalog/function.h. These are pure functions.

/// Operators go by their spelling, in lower case with single spaces and without `NOT`: `+`, `-` (one operand
/// or two), `||`, `->>`, `=`, `<>`, `and`, `not`, `like` (the escape is a third operand), `similar to`, `is
/// null`, `is true`, `is distinct from`, `between`, `in` (the value, then each item or the subquery's
/// column), `at time zone`, `collate`, `[]` (subscript), `[:]` (slice; pass the bounds that are written), `:`
/// (path). One that the dialect's catalog lacks gives an unknown type.
Typed type_operator(const Dialect& dialect, std::string_view spelling, Operands operands);

/// `value.field`, of a struct or a variant. A missing field is an `unknown-column`.
Typed type_field(const Dialect& dialect, Type value, Name field);

/// `is_try` is for `TRY_CAST` and `SAFE_CAST`.
Typed type_cast(const Dialect& dialect, const Operand& value, Type target, bool is_try = false);

/// Where several values have to meet in one type. Engines have different rules for each.
enum class Merge {
  kBranches,      ///< The results of a `CASE`. The last is that of `ELSE`, or `NULL`.
  kSetOperation,  ///< One column of `UNION`, `INTERSECT` or `EXCEPT`.
  kValues,        ///< One column of `VALUES` or `UNPIVOT`.
  kElements,      ///< The elements of an array literal, or the keys or values of a map literal.
  kJoin,          ///< The two columns of `USING`.
};
/// The result is never null if no operand is. With no operands, it is the type of `NULL`.
Typed common_type(const Dialect& dialect, Operands operands, Merge merge);

/// The type that an operand has as a query's column, or as a field: some engines give a bare `NULL` one.
/// Apply it after set operations have merged their sides.
Type column_type(const Dialect& dialect, Type type);

/// The element that `x = ANY (collection)` compares with.
Typed element_type(const Dialect& dialect, const Operand& collection);

/// `clause` is for the message, as in "WHERE".
Checked check_condition(const Dialect& dialect, const Operand& condition, std::string_view clause);
/// For a key of `GROUP BY` or `PARTITION BY`, and a column under `DISTINCT` or a distinct set operation.
Checked check_groupable(const Dialect& dialect, Type type, std::string_view clause);
Checked check_orderable(const Dialect& dialect, Type type, std::string_view clause);
/// Whether the value can stand, with no cast, where that type is declared.
Checked check_coercion(const Dialect& dialect, const Operand& value, Type target);
/// For `INSERT`, `UPDATE` and `MERGE`.
Checked check_assignment(const Dialect& dialect, const Operand& value, Type column);

}  // namespace headwater::semantic
