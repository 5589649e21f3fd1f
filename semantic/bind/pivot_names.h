#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "parser/ast_query.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// What a pivoted value adds to its columns' names.
struct PivotLabel {
  std::string text;
  Span span;
  Fingerprint meaning = 0;
  bool starts_with_number = false;  ///< A number or a date, as opposed to a string of digits.
};

/// The elements of a row, or else the expression alone.
ast::ExprList elements_of(const ast::Expr* const& expr);
/// One for each combination of the keys' values. Nothing if they are not all written out.
std::optional<std::vector<PivotLabel>> labels_of(const Context& context, const ast::Pivot& pivot);
/// `value` is the aggregate at `index`.
Name pivot_column_name(const Context& context, const ast::Pivot& pivot, const PivotLabel& label,
                       std::size_t index, const Value& value);

}  // namespace headwater::semantic::binder
