#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "jinja/object.h"
#include "jinja/value.h"

namespace headwater::jinja {

// Python's operators. Each gives an unknown value where the answer depends on one, and fails where Python
// raises.

enum class Comparison : std::uint8_t {
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kIn,
  kNotIn
};

constexpr std::string_view symbol_of(Arithmetic operation) {
  constexpr std::array<std::string_view, 7> kSymbols = {"+", "-", "*", "/", "//", "%", "**"};
  return kSymbols.at(static_cast<std::size_t>(operation));
}

/// A bool, or unknown.
Value truth_of(const Value& value);
/// Of a bool or an unknown value.
inline Value negated(const Value& truth) { return truth.is_bool() ? Value(!truth.as_bool()) : truth; }
Value equal(const Value& left, const Value& right);
Value compare(Comparison comparison, const Value& left, const Value& right);
Value contains(const Value& container, const Value& item);
Value calculate(Arithmetic operation, const Value& left, const Value& right);
Value negate(const Value& operand);

/// `value[start:stop:step]`, with none for a bound that is left out.
Value get_slice(const Value& value, const Value& start, const Value& stop, const Value& step);
/// `value.name`, without falling back on an item.
Value get_own_attribute(const Value& value, Name name);
Value length_of(const Value& value);
bool is_iterable(const Value& value);
bool is_mapping(const Value& value);
inline bool is_callable(const Value& value) {
  return value.is_macro() || (value.is_object() && value.as_object().is_callable());
}
/// The entries of a mapping, or of a sequence of pairs, as a dict (maybe `value` itself) or an unknown value.
Value entries_of(const Value& value);

// For callables, whose result becomes unknown when the answer is.

/// The truth of a value.
bool decided(const Value& value);
bool is_less(const Value& left, const Value& right);
/// `iterate`, to a list or tuple.
Value known_items(const Value& value);
/// Passes on a value that neither is unknown nor holds a hole.
const Value& known(const Value& value);

}  // namespace headwater::jinja
