// The filters that convert or inspect one value.

#include <algorithm>
#include <cmath>

#include "base/format.h"
#include "jinja/builtins/builtins.h"
#include "jinja/json.h"
#include "jinja/run/interpreter.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/print.h"

namespace headwater::jinja {
namespace {

Value with_default(const Call& call) {
  call.accept({"default_value", "boolean"});
  const bool is_missing =
      call.self.is_undefined() || (call.flag_or(1, "boolean", false) && !decided(call.self));
  return is_missing ? call.get_or(0, "default_value", "") : call.self;
}

std::optional<double> as_float(const Value& value) {
  if (value.is_undefined()) fail("an undefined value cannot be made a number");
  if (is_numeric(value)) return float_of(value);
  return value.is_string() ? parse_float(value.as_string()) : std::nullopt;
}

Value to_int(const Call& call) {
  call.accept({"default", "base"});
  if (is_integer(call.self)) return call.self.is_bool() ? Value(call.self.as_int()) : call.self;
  if (call.self.is_string()) {
    if (auto number = parse_integer(call.self.as_string(), call.integer_or(1, "base", 10)))
      return std::move(*number);
  }
  const std::optional<double> number = as_float(call.self);
  return number && std::isfinite(*number) ? integer_of(*number) : call.get_or(0, "default", 0);
}

Value to_float(const Call& call) {
  const std::optional<double> number = as_float(call.self);
  return number ? Value(*number) : call.get_or(0, "default", 0.0);
}

const Value& number_in(const Call& call) {
  if (!is_numeric(call.self)) fail(formatted("this filter needs a number, not `{}`", call.self.type_name()));
  return call.self;
}

/// To the nearest multiple of `unit`, and to the even one at a tie.
Value round_to_multiple(const Value& number, const Value& unit) {
  using enum Arithmetic;
  Value count = calculate(kFloorDivide, number, unit);
  const Value twice_the_rest = calculate(kMultiply, calculate(kModulo, number, unit), 2);
  if (is_less(unit, twice_the_rest) || (unit == twice_the_rest && calculate(kModulo, count, 2).truthy()))
    count = calculate(kAdd, count, 1);
  return calculate(kMultiply, count, unit);
}

Value round(const Call& call) {
  constexpr std::int64_t kMostDigits = 323;
  call.accept({"precision", "method"});
  const Value& number = number_in(call);
  const std::int64_t digits = std::clamp(call.integer_or(0, "precision", 0), -kMostDigits, kMostDigits);
  const std::string_view method = call.string_or(1, "method", "common");
  if (method == "ceil" || method == "floor") {
    const double scale = std::pow(10.0, static_cast<double>(digits));
    const double scaled = float_of(number) * scale;
    return ((method == "ceil" ? std::ceil(scaled) : std::floor(scaled)) + 0.0) / scale;
  }
  if (method != "common") fail("the method of `round` is `common`, `ceil` or `floor`");
  if (digits < 0) return round_to_multiple(number, calculate(Arithmetic::kPower, 10, -digits));
  if (!number.is_float()) return calculate(Arithmetic::kMultiply, number, 1);
  return *parse_float(formatted("{:.{}f}", number.as_float(), digits));
}

Value absolute(const Call& call) {
  if (call.self.is_float()) return std::abs(call.self.as_float());
  const Value& value = call.self.is_object() ? call.self : number_in(call);
  const Value opposite = negate(value);
  return is_less(opposite, value) ? negate(opposite) : opposite;
}

Value filesizeformat(const Call& call) {
  constexpr std::string_view kPrefixes = "kMGTPEZY";
  const std::optional<double> bytes = as_float(call.self);
  if (!bytes) fail("`filesizeformat` needs a number");
  const bool is_binary = call.flag_or(0, "binary", false);
  const double base = is_binary ? 1024 : 1000;
  if (*bytes == 1) return "1 Byte";
  if (*bytes < base) return integer_of(*bytes).str() + " Bytes";
  std::size_t prefix = 0;
  double unit = base;
  for (; prefix + 1 < kPrefixes.size() && *bytes >= unit * base; ++prefix) unit *= base;
  return formatted("{:.1f} {}{}B", *bytes / unit, is_binary && prefix == 0 ? 'K' : kPrefixes[prefix],
                   is_binary ? "i" : "");
}

Value tojson(const Call& call) {
  call.accept({"indent"});
  if (const auto reason = call.self.unknown_within()) return Value::unknown(*reason);
  JsonStyle style{.sort_keys = true};
  if (const Value indent = call.get_or(0, "indent", Value::none()); !indent.is_none())
    style.indent = (indent.is_string() ? indent : calculate(Arithmetic::kMultiply, " ", indent)).str();
  std::optional<std::string> text = dump_json(call.self, style);
  if (!text) fail("`tojson` was given a value that JSON cannot hold");
  // Jinja makes the text safe for HTML.
  for (const std::string_view unsafe : {"<", ">", "&", "'"})
    text = replaced(*text, unsafe, formatted("\\u{:04x}", static_cast<int>(unsafe.front())), -1);
  return Value(std::move(*text)).marked(Value::Marker::kMarkup);
}

/// dbt's `as_bool` and its like, which do nothing outside YAML.
template <Value::Marker kMarker>
Value mark(const Call& call) {
  return call.renderer.interpreter().is_native() ? stringified(call.self).marked(kMarker) : call.self;
}

}  // namespace

void add_value_filters(BuiltinTable& table) {
  using enum Value::Marker;
  table.add(Needs::kNothing, {{"default", with_default}, {"d", with_default}});
  table.add(Needs::kValues, {{"tojson", tojson},
                             {"as_text", mark<kAsText>},
                             {"as_bool", mark<kAsBool>},
                             {"as_number", mark<kAsNumber>},
                             {"as_native", mark<kAsNative>},
                             {"is_list", [](const Call& call) -> Value { return call.self.is_list(); }}});
  table.add(Needs::kText, {{"int", to_int},
                           {"float", to_float},
                           {"round", round},
                           {"abs", absolute},
                           {"filesizeformat", filesizeformat},
                           {"attr", [](const Call& call) {
                              return get_own_attribute(call.self, Name(call.string(0, "name")));
                            }}});
}

}  // namespace headwater::jinja
