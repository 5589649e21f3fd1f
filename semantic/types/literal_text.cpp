#include "semantic/types/literal_text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <span>
#include <string>
#include <system_error>

#include "base/format.h"
#include "base/text.h"
#include "semantic/types/base_type.h"
#include "semantic/types/json_text.h"

namespace headwater::semantic {
namespace {

constexpr int kHexBase = 16;
constexpr int kTooManyBits = 999;

bool is_hex_digit(char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); }
bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

template <typename Number>
std::optional<Number> read_whole(std::string_view text) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// `digits` has no leading zeros.
int bits_needed(std::string_view digits, bool negative) {
  if (digits.empty()) return 0;
  if (const auto value = read_whole<std::uint64_t>(digits)) {
    return static_cast<int>(std::bit_width(*value - (negative ? 1 : 0)));
  }
  constexpr std::string_view kTwoToThe127 = "170141183460469231731687303715884105728";
  constexpr std::string_view kTwoToThe128 = "340282366920938463463374607431768211456";
  if (digits.size() != kTwoToThe127.size()) return digits.size() < kTwoToThe127.size() ? 127 : kTooManyBits;
  if (digits < kTwoToThe127 || (negative && digits == kTwoToThe127)) return 127;
  return digits < kTwoToThe128 && !negative ? 128 : kTooManyBits;
}

std::string_view without_sign(std::string_view text) {
  return text.starts_with('-') || text.starts_with('+') ? text.substr(1) : text;
}

bool is_one_of(std::string_view text, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return equals_ignoring_case(word, text); });
}

bool could_be_integer(std::string_view text) {
  const bool has_base =
      text.size() > 2 && text[0] == '0' && std::string_view("xob").contains(to_lower(text[1]));
  if (has_base) text.remove_prefix(2);
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return c == '_' || (has_base ? is_hex_digit(c) : is_digit(c));
  });
}

bool could_be_number(std::string_view text) {
  static constexpr auto kWords = std::to_array<std::string_view>({"nan", "inf", "infinity"});
  const auto fits = [](char c) { return is_digit(c) || std::string_view("._eE+-").contains(c); };
  return is_one_of(text, kWords) || could_be_integer(text) ||
         (has_digit(text) && std::ranges::all_of(text, fits));
}

bool could_be_boolean(std::string_view text) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"true", "false", "yes", "no", "on", "off", "0", "1"});
  return !text.empty() && std::ranges::any_of(kWords, [&](std::string_view word) {
    return equals_ignoring_case(word.substr(0, text.size()), text);
  });
}

/// Only the form `2024-01-31` is judged; engines read many others.
bool could_be_calendar_date(std::string_view text) {
  if (text.size() < 10 || text[4] != '-' || text[7] != '-' || (text.size() > 10 && is_digit(text[10])))
    return true;
  const auto year = read_whole<unsigned>(text.substr(0, 4));
  const auto month = read_whole<unsigned>(text.substr(5, 2));
  const auto day = read_whole<unsigned>(text.substr(8, 2));
  if (!year || !month || !day) return true;
  static constexpr auto kDays = std::to_array<unsigned>({31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31});
  if (*month < 1 || *month > kDays.size() || *day < 1 || *day > kDays[*month - 1]) return false;
  const bool before_christ = ends_with_ignoring_case(text, "bc");
  return *month != 2 || *day != 29 || *year % 4 == 0 || before_christ;
}

bool could_be_moment(std::string_view text) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"epoch", "infinity", "now", "today", "tomorrow", "yesterday", "allballs"});
  constexpr std::size_t kFewestDigits = 4;  // A year, or hours and minutes.
  if (text.size() < kFewestDigits && std::ranges::all_of(text, is_digit)) return false;
  if (has_digit(text)) return could_be_calendar_date(text);
  return is_one_of(without_sign(text.substr(0, text.find(' '))), kWords);
}

/// Takes three numbers with `separator` between them off the start of the text.
std::optional<std::array<unsigned, 3>> take_three(std::string_view& text, char separator) {
  std::array<unsigned, 3> numbers{};
  for (unsigned& number : numbers) {
    if (&number != numbers.data() && !text.starts_with(separator)) return std::nullopt;
    if (&number != numbers.data()) text.remove_prefix(1);
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const std::optional<unsigned> value = read_whole<unsigned>(digits);
    if (!value) return std::nullopt;
    number = *value;
    text.remove_prefix(digits.size());
  }
  return numbers;
}

/// What follows the date of a timestamp is not judged.
bool has_iso_form(TypeKind kind, std::string_view text) {
  constexpr unsigned kHours = 24;
  constexpr unsigned kMonths = 12;
  const auto numbers = take_three(text, kind == TypeKind::kTime ? ':' : '-');
  if (!numbers) return false;
  if (kind == TypeKind::kTime) return numbers->front() < kHours;
  return (*numbers)[1] <= kMonths && (kind == TypeKind::kTimestamp || text.empty());
}

bool could_be_text_of(const BaseType& base, std::string_view text) {
  if (base.holds_json) return could_be_json(text);
  return could_be_value_of(base.kind, text) && (!base.has_iso_text || has_iso_form(base.kind, trim(text)));
}

}  // namespace

NumberText read_number_text(std::string_view text, bool negative) {
  NumberText number;
  if (text.size() >= 2 && text[0] == '0' && is_letter(text[1]) && to_lower(text[1]) != 'e') {
    const int base = to_lower(text[1]) == 'x' ? kHexBase : to_lower(text[1]) == 'o' ? 8 : 2;
    std::uint64_t value = 0;
    const bool fits =
        std::from_chars(text.data() + 2, text.data() + text.size(), value, base).ec == std::errc();
    number.sort = NumberText::Sort::kHex;
    number.bits = fits ? static_cast<int>(std::bit_width(value)) : kTooManyBits;
    number.digits = number.significant = static_cast<int>(std::to_string(value).size());
    return number;
  }
  for (const char c : text) {
    if (to_lower(c) == 'e') {
      number.sort = NumberText::Sort::kFloat;
      break;
    }
    if (c == '.') number.sort = NumberText::Sort::kDecimal;
    if (!is_digit(c)) continue;
    ++number.digits;
    if (number.significant > 0 || c != '0') ++number.significant;
    if (number.sort == NumberText::Sort::kDecimal) ++number.scale;
  }
  if (number.sort == NumberText::Sort::kInteger) {
    number.bits =
        bits_needed(text.substr(text.size() - static_cast<std::size_t>(number.significant)), negative);
  }
  return number;
}

std::optional<std::int64_t> integer_value(const Operand& operand) {
  if (operand.form != Operand::Form::kNumber) return std::nullopt;
  const auto value = read_whole<std::int64_t>(operand.text);
  return value && operand.negative ? std::optional(-*value) : value;
}

bool could_be_value_of(TypeKind kind, std::string_view text) {
  text = trim(text);
  switch (kind) {
    case TypeKind::kInteger: return could_be_integer(without_sign(text));
    case TypeKind::kDecimal:
    case TypeKind::kFloat: return could_be_number(without_sign(text));
    case TypeKind::kBoolean: return could_be_boolean(text);
    case TypeKind::kDate:
    case TypeKind::kTime:
    case TypeKind::kTimestamp: return could_be_moment(text);
    case TypeKind::kInterval: return has_digit(text) || equals_ignoring_case(without_sign(text), "infinity");
    case TypeKind::kUuid: return std::ranges::count_if(text, is_hex_digit) == 32;
    case TypeKind::kArray: return text.starts_with('{') || text.starts_with('[');
    default: return true;
  }
}

Checked check_literal_text(const Operand& operand, Type target) {
  if (operand.form != Operand::Form::kString || target.is_unknown() || has_hole(operand.text)) return {};
  if (could_be_text_of(*target.base(), operand.text)) return {};
  constexpr std::size_t kLongestQuoted = 60;
  const bool can_quote = operand.text.size() <= kLongestQuoted && !operand.text.contains('\n');
  return std::unexpected(TypeError{
      .rule = rules::kInvalidCast,
      .message = formatted("{} is not a valid `{}`",
                           can_quote ? formatted("`'{}'`", operand.text) : "this text", target.spelling())});
}

}  // namespace headwater::semantic
