#pragma once

#include <optional>
#include <string_view>

#include "semantic/types/operand.h"

namespace headwater::semantic {

class Dialect;

// The operands keep a view of the text that they are given.

/// `text` may have a `0x` or an exponent. Pass `negative` for `-1` rather than apply the operator, since
/// engines take that for one literal. `suffix` is in lower case.
Operand number_literal(const Dialect& dialect, std::string_view text, bool negative = false,
                       std::string_view suffix = {});
/// The decimal that a format such as `'999.99'` describes. One that we cannot read gives no parameters.
Typed type_of_picture(const Dialect& dialect, std::optional<std::string_view> picture);
/// `value` has no quotes or escapes. One that holds a hole passes for any text.
Operand string_literal(const Dialect& dialect, std::string_view value);
Operand boolean_literal(const Dialect& dialect);
Operand null_literal(const Dialect& dialect);
/// `x'ff'` or `b'...'`, by the letter before the quote.
Operand binary_literal(const Dialect& dialect, char prefix);
/// `DATE '2024-01-31'`.
Typed typed_literal(const Dialect& dialect, Type type, std::string_view value);
/// `INTERVAL value first_unit TO last_unit`. Either unit may be empty, as in `INTERVAL '1 day'`.
std::expected<Operand, TypeError> interval_literal(const Dialect& dialect, const Operand& value,
                                                   std::string_view first_unit, std::string_view last_unit);

}  // namespace headwater::semantic
