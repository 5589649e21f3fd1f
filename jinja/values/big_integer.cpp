#include "jinja/values/big_integer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

/// Decimal digits, lowest first, with no zero at the high end. Such numbers are rare and short.
using Digits = std::vector<int>;

struct Number {
  bool is_negative = false;
  Digits digits;
};

Digits carried(Digits digits) {
  int carry = 0;
  for (std::size_t place = 0; place < digits.size() || carry > 0; ++place) {
    if (place == digits.size()) digits.push_back(0);
    const int sum = digits[place] + carry;
    digits[place] = (sum % 10 + 10) % 10;
    carry = (sum - digits[place]) / 10;
  }
  while (!digits.empty() && digits.back() == 0) digits.pop_back();
  if (digits.size() > kMaxIntegerDigits)
    fail_limit(formatted("an integer grows past {} digits", kMaxIntegerDigits));
  spend_on_items(digits.size());
  step();
  return digits;
}

std::strong_ordering order_of_digits(const Digits& left, const Digits& right) {
  if (left.size() != right.size()) return left.size() <=> right.size();
  return std::lexicographical_compare_three_way(left.rbegin(), left.rend(), right.rbegin(), right.rend());
}

/// `left + sign * right`, which must not be negative.
Digits added(Digits left, const Digits& right, int sign) {
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t place = 0; place < right.size(); ++place) left[place] += sign * right[place];
  return carried(std::move(left));
}

Number sum(const Number& left, const Number& right) {
  const bool left_leads = order_of_digits(left.digits, right.digits) >= 0;
  const Number& large = left_leads ? left : right;
  const Number& small = left_leads ? right : left;
  return {large.is_negative,
          added(large.digits, small.digits, left.is_negative == right.is_negative ? 1 : -1)};
}

Number product(const Number& left, const Number& right) {
  Digits digits(left.digits.size() + right.digits.size());
  for (std::size_t i = 0; i < left.digits.size(); ++i) {
    for (std::size_t j = 0; j < right.digits.size(); ++j) digits[i + j] += left.digits[i] * right.digits[j];
  }
  spend_on_bytes(left.digits.size() * right.digits.size());
  return {left.is_negative != right.is_negative, carried(std::move(digits))};
}

/// The quotient, rounded down, and the remainder.
std::pair<Number, Number> divided(const Number& left, const Number& right) {
  Digits quotient(left.digits.size());
  Digits rest;
  for (std::size_t place = left.digits.size(); place-- > 0;) {
    if (!rest.empty() || left.digits[place] != 0) rest.insert(rest.begin(), left.digits[place]);
    for (; order_of_digits(rest, right.digits) >= 0; ++quotient[place])
      rest = added(std::move(rest), right.digits, -1);
  }
  const Number truncated{left.is_negative != right.is_negative, carried(std::move(quotient))};
  const Number remainder{left.is_negative, std::move(rest)};
  if (!truncated.is_negative || remainder.digits.empty()) return {truncated, remainder};
  return {sum(truncated, {true, {1}}), sum(remainder, right)};
}

Number power(Number base, std::int64_t exponent) {
  Number result{false, {1}};
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = product(result, base);
    if (exponent > 1) base = product(base, base);
  }
  return result;
}

Number number_of(const Value& integer) {
  const std::string text = integer.is_bool() ? std::to_string(integer.as_int()) : integer.str();
  Number number{text.starts_with('-'), {}};
  for (auto digit = text.rbegin(); digit != text.rend() && *digit != '-'; ++digit)
    number.digits.push_back(*digit - '0');
  number.digits = carried(std::move(number.digits));
  return number;
}

class BigInteger final : public Object {
 public:
  explicit BigInteger(std::string text) : text_(std::move(text)) {}

  std::string_view type_name() const override { return "int"; }
  std::string repr() const override { return text_; }
  bool equals(const Value& other) const override {
    return compare(other) == std::partial_ordering::equivalent;
  }

  std::optional<std::partial_ordering> compare(const Value& other) const override {
    if (other.is_float()) return *parse_float(text_) <=> other.as_float();
    if (!is_integer(other)) return std::nullopt;
    const Number left = number_of(Value::of(*this));
    const Number right = number_of(other);
    if (left.is_negative != right.is_negative) return right.is_negative <=> left.is_negative;
    return left.is_negative ? order_of_digits(right.digits, left.digits)
                            : order_of_digits(left.digits, right.digits);
  }

 private:
  std::string text_;
};

Value value_of_text(std::string text) {
  std::int64_t small = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), small).ec == std::errc()) return small;
  return Value::make<BigInteger>(std::move(text));
}

Value value_of(const Number& number) {
  if (number.digits.empty()) return 0;
  std::string text = number.is_negative ? "-" : "";
  for (std::size_t place = number.digits.size(); place-- > 0;)
    text += static_cast<char>('0' + number.digits[place]);
  return value_of_text(std::move(text));
}

bool take_sign(std::string_view& text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  return is_negative;
}

int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return is_letter(c) ? to_lower(c) - 'a' + 10 : std::numeric_limits<int>::max();
}

}  // namespace

bool is_big_integer(const Value& value) { return value.as<BigInteger>() != nullptr; }

double float_of(const Value& number) {
  return number.is_number() ? number.as_float() : *parse_float(number.str());
}

Value calculate_big(Arithmetic operation, const Value& left, const Value& right) {
  const Number a = number_of(left);
  const Number b = number_of(right);
  switch (operation) {
    case Arithmetic::kAdd: return value_of(sum(a, b));
    case Arithmetic::kSubtract: return value_of(sum(a, {!b.is_negative, b.digits}));
    case Arithmetic::kMultiply: return value_of(product(a, b));
    case Arithmetic::kDivide:
    case Arithmetic::kFloorDivide: return value_of(divided(a, b).first);
    case Arithmetic::kModulo: return value_of(divided(a, b).second);
    case Arithmetic::kPower: break;
  }
  return value_of(power(a, right.is_integral() ? right.as_int() : std::numeric_limits<std::int64_t>::max()));
}

std::optional<Value> parse_integer(std::string_view text, std::int64_t base) {
  text = strip(text);
  const bool is_negative = take_sign(text);
  for (const auto& [letter, prefixed] : {std::pair('x', 16), std::pair('o', 8), std::pair('b', 2)}) {
    if (text.size() > 2 && text[0] == '0' && to_lower(text[1]) == letter && (base == 0 || base == prefixed)) {
      base = prefixed;
      text.remove_prefix(text[2] == '_' ? 3 : 2);
      break;
    }
  }
  if (base == 0) base = 10;
  if (text.empty() || text.size() > kMaxIntegerDigits || base < 2 || base > 36) return std::nullopt;
  if (text.starts_with('_') || text.ends_with('_') || text.contains("__")) return std::nullopt;
  Value result = 0;
  for (const char c : text) {
    if (c == '_') continue;
    if (digit_value(c) >= base) return std::nullopt;
    result = calculate(Arithmetic::kAdd, calculate(Arithmetic::kMultiply, result, base), digit_value(c));
  }
  return is_negative ? negate(result) : result;
}

std::optional<double> parse_float(std::string_view text) {
  text = strip(text);
  const double sign = take_sign(text) ? -1 : 1;
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool joins_digits = text[index] == '_' && index > 0 && index + 1 < text.size() &&
                              is_digit(text[index - 1]) && is_digit(text[index + 1]);
    if (!joins_digits) plain += to_lower(text[index]);
  }
  double number = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  if (plain.empty() || plain.starts_with('-') || end != plain.data() + plain.size()) return std::nullopt;
  if (error == std::errc::result_out_of_range)
    number = plain.contains("e-") ? 0 : std::numeric_limits<double>::infinity();
  return sign * number;
}

Value integer_of(double number) {
  if (!std::isfinite(number)) fail(formatted("`{}` cannot be an integer", Value(number).str()));
  return value_of_text(formatted("{:.0f}", std::trunc(number)));
}

std::string digits_of(const Value& integer, int base) {
  Value rest = is_less(integer, 0) ? negate(integer) : calculate(Arithmetic::kAdd, integer, 0);
  if (base == 10) return rest.str();
  std::string digits;
  do {
    digits += "0123456789abcdef"[calculate(Arithmetic::kModulo, rest, base).as_int()];
    rest = calculate(Arithmetic::kFloorDivide, rest, base);
  } while (rest.truthy());
  std::ranges::reverse(digits);
  return digits;
}

}  // namespace headwater::jinja
