#include <algorithm>
#include <cmath>

#include "base/format.h"
#include "base/text.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/budget.h"
#include "jinja/values/formatting.h"
#include "jinja/values/operators.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

/// Takes the first character off `text` if it is one of `choices`, and else gives zero.
char take_one_of(std::string_view& text, std::string_view choices) {
  if (text.empty() || !choices.contains(text.front())) return 0;
  const char taken = text.front();
  text.remove_prefix(1);
  return taken;
}

[[noreturn]] void fail_type(const Value& value, char type) {
  fail(formatted("the format `{}` does not apply to `{}`", type, value.type_name()));
}

std::string grouped(std::string_view digits, char separator, std::size_t group) {
  std::string result;
  for (std::size_t index = 0; index < digits.size(); ++index) {
    if (separator != 0 && index > 0 && (digits.size() - index) % group == 0) result += separator;
    result += digits[index];
  }
  return result;
}

struct NumberText {
  bool is_negative;
  std::string prefix;
  std::string whole;
  std::string rest;
  std::size_t group = 3;
};

std::string laid_out(NumberText number, const FormatSpec& spec) {
  std::string head = number.is_negative ? "-" : std::string(spec.sign == '-' ? 0 : 1, spec.sign);
  head += number.prefix;
  const std::size_t room = spec.width - std::min(spec.width, head.size());
  if (spec.align == '=' && spec.fill == "0" && spec.grouping != 0 && !number.whole.empty()) {
    // The zeros are grouped like any digits.
    std::size_t digits = number.whole.size();
    while (digits + (digits - 1) / number.group + number.rest.size() < room) ++digits;
    number.whole.insert(0, digits - number.whole.size(), '0');
  }
  const std::string body = grouped(number.whole, spec.grouping, number.group) + number.rest;
  if (spec.align == '=') return head + padded(body, room, '>', spec.fill);
  return padded(head + body, spec.width, spec.align == 0 ? '>' : spec.align, spec.fill);
}

std::string format_integer(const Value& value, const FormatSpec& spec) {
  if (spec.type == 'c') {
    std::string character;
    append_character(character, static_cast<char32_t>(value.is_integral() ? value.as_int() : -1));
    return padded(character, spec.width, spec.align == 0 ? '>' : spec.align, spec.fill);
  }
  const char type = to_lower(spec.type);
  const int base = type == 'x' ? 16 : type == 'o' ? 8 : type == 'b' ? 2 : 10;
  NumberText number{
      .is_negative = is_less(value, 0), .whole = digits_of(value, base), .group = base == 10 ? 3U : 4U};
  if (spec.alternate && base != 10) number.prefix = {'0', spec.type};
  if (spec.type == 'X') number.whole = to_upper(number.whole);
  number.whole = padded(number.whole, spec.precision.value_or(0), '>', "0");
  return laid_out(std::move(number), spec);
}

/// With no type, a precision counts digits as for `g`, but a plain number keeps its point.
std::string general_float(double size, std::size_t precision) {
  const int digits = static_cast<int>(std::max<std::size_t>(precision, 1));
  std::string scientific = formatted("{:.{}e}", size, digits - 1);
  const std::size_t mark = scientific.find('e');
  if (std::stoi(scientific.substr(mark + 1)) >= digits - 1) {
    std::size_t end = scientific.find_last_not_of('0', mark - 1) + 1;
    if (digits == 1) end = mark;
    if (scientific[end - 1] == '.') --end;
    return scientific.erase(end, mark - end);
  }
  const std::string text = formatted("{:.{}g}", size, digits);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string float_digits(double size, const FormatSpec& spec) {
  if (!std::isfinite(size)) return float_repr(size) + (spec.type == '%' ? "%" : "");
  if (spec.type == 0) return spec.precision ? general_float(size, *spec.precision) : float_repr(size);
  const std::size_t precision = spec.precision.value_or(6);
  if (spec.type == '%') return formatted("{:.{}f}%", size * 100, precision);
  const std::string pattern = formatted("{{:{}.{}{}}}", spec.alternate ? "#" : "", precision,
                                        spec.type == 'n' ? 'g' : to_lower(spec.type));
  return formatted_from(pattern, std::make_format_args(size));
}

std::string format_float(double number, const FormatSpec& spec) {
  std::string text = float_digits(std::abs(number), spec);
  if (spec.type >= 'A' && spec.type <= 'Z') text = to_upper(text);
  const std::size_t whole = std::min(text.find_first_not_of("0123456789"), text.size());
  return laid_out({.is_negative = std::signbit(number) && !std::isnan(number),
                   .whole = text.substr(0, whole),
                   .rest = text.substr(whole)},
                  spec);
}

}  // namespace

std::size_t take_width(std::string_view& text) {
  std::size_t number = 0;
  for (; !text.empty() && is_digit(text.front()); text.remove_prefix(1)) {
    number = number * 10 + static_cast<std::size_t>(text.front() - '0');
    check_string_size(number);
  }
  return number;
}

FormatSpec parse_format_spec(std::string_view text) {
  const std::string_view whole = text;
  FormatSpec spec;
  const std::size_t first_size = byte_offset(text, 1);
  const bool has_fill = first_size < text.size() && std::string_view("<>^=").contains(text[first_size]);
  if (has_fill) {
    spec.fill = text.substr(0, first_size);
    text.remove_prefix(first_size);
  }
  spec.align = take_one_of(text, "<>^=");
  if (const char sign = take_one_of(text, "+- ")) spec.sign = sign;
  spec.alternate = take_one_of(text, "#") != 0;
  if (take_one_of(text, "0") != 0 && !has_fill) {
    spec.fill = "0";
    if (spec.align == 0) spec.align = '=';
  }
  spec.width = take_width(text);
  spec.grouping = take_one_of(text, ",_");
  if (take_one_of(text, ".") != 0) spec.precision = take_width(text);
  spec.type = take_one_of(text, "bcdeEfFgGnosxX%");
  if (!text.empty()) fail(formatted("`{}` is not a format", whole));
  return spec;
}

std::string padded(std::string_view text, std::size_t width, char align, std::string_view fill) {
  check_string_size(width);
  const std::size_t missing = width - std::min(width, count_code_points(text));
  const std::size_t before = align == '>' ? missing : align == '^' ? missing / 2 : 0;
  std::string result;
  for (std::size_t count = 0; count < before; ++count) result += fill;
  result += text;
  for (std::size_t count = before; count < missing; ++count) result += fill;
  return result;
}

std::string format_value(const Value& value, const FormatSpec& spec) {
  if (value.unknown_reason()) return value.str();
  if (value.is_string()) {
    if (spec.type != 0 && spec.type != 's') fail_type(value, spec.type);
    std::string_view text = value.as_string();
    if (spec.precision) text = text.substr(0, byte_offset(text, *spec.precision));
    return padded(text, spec.width, spec.align, spec.fill);
  }
  if (!is_numeric(value)) fail(formatted("`{}` takes no format", value.type_name()));
  if (is_integer(value) && (spec.type == 0 || std::string_view("bcdnoxX").contains(spec.type)))
    return format_integer(value, spec);
  if (spec.type != 0 && !std::string_view("eEfFgGn%").contains(spec.type)) fail_type(value, spec.type);
  return format_float(float_of(value), spec);
}

}  // namespace headwater::jinja
