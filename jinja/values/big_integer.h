#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "jinja/object.h"

namespace headwater::jinja {

// Python's integers have no bounds, and templates for token amounts do compute `10 ** 30`. One that does not
// fit a word is an object.

bool is_big_integer(const Value& value);
/// Of either size. A bool counts.
inline bool is_integer(const Value& value) { return value.is_integral() || is_big_integer(value); }
/// Python's `isinstance(value, Number)`.
inline bool is_numeric(const Value& value) { return value.is_number() || is_big_integer(value); }
/// Of any number.
double float_of(const Value& number);

/// Of two integers of either size. The operation is not `kDivide`, a divisor is not zero, and an exponent is
/// not negative.
Value calculate_big(Arithmetic operation, const Value& left, const Value& right);

/// Python's `int(text, base)`, where base 0 reads the prefix. Nothing where that raises.
std::optional<Value> parse_integer(std::string_view text, std::int64_t base = 10);
/// Python's `float(text)`.
std::optional<double> parse_float(std::string_view text);
/// Drops the fraction. Fails for what is not finite.
Value integer_of(double number);
/// The digits of an integer's magnitude, in lower case.
std::string digits_of(const Value& integer, int base);

}  // namespace headwater::jinja
