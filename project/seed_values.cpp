#include "project/seed_values.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>

#include "base/text.h"

namespace headwater::project {
namespace {

/// Reads a value from left to right. A method that fails takes nothing.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  bool at_end() const { return rest_.empty(); }

  bool take(std::string_view any_of) {
    if (rest_.empty() || !any_of.contains(rest_.front())) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view digits(std::size_t most = std::string_view::npos) {
    std::size_t count = 0;
    while (count < rest_.size() && count < most && is_digit(rest_[count])) ++count;
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::optional<int> number(std::size_t fewest_digits, std::size_t most_digits) {
    Cursor ahead = *this;
    const std::string_view taken = ahead.digits(most_digits);
    if (taken.size() < fewest_digits) return std::nullopt;
    *this = ahead;
    int value = 0;
    for (const char digit : taken) value = value * 10 + (digit - '0');
    return value;
  }

 private:
  std::string_view rest_;
};

std::string_view strip(std::string_view text, std::string_view affix) {
  while (text.starts_with(affix)) text.remove_prefix(affix.size());
  while (text.ends_with(affix)) text.remove_suffix(affix.size());
  return text;
}

/// A number may have a percent sign, a currency symbol and separators of thousands.
std::string bare_number(std::string_view text) {
  static constexpr std::array<std::string_view, 19> kCurrencySymbols = {
      "\u060B", "$", "ƒ", "៛", "¥", "₡", "₱", "£", "€", "¢",
      "\uFDFC", "₪", "₩", "₭", "₮", "₦", "฿", "₤", "₫"};
  text = strip(text, "%");
  if (text.starts_with('-')) text.remove_prefix(1);
  if (!text.empty() && !(is_digit(text.front()) && is_digit(text.back()))) {
    for (const std::string_view symbol : kCurrencySymbols) text = strip(text, symbol);
  }
  std::string bare(trim(text));
  std::erase_if(bare, [](char c) { return c == ',' || c == '_'; });
  return bare;
}

/// Whether the number has a fraction other than zero; nothing if the text is no number.
std::optional<bool> read_number(std::string_view text) {
  if (!text.empty() && std::ranges::all_of(text, is_digit)) return false;
  const std::string bare = bare_number(text);
  std::string_view magnitude = bare;
  if (bare.starts_with('-') || bare.starts_with('+')) magnitude.remove_prefix(1);
  for (const std::string_view special : {"nan", "inf", "infinity"}) {
    if (equals_ignoring_case(magnitude, special)) return false;
  }
  Cursor cursor(magnitude);
  const std::string_view whole = cursor.digits();
  const std::string_view fraction = cursor.take(".") ? cursor.digits() : "";
  if (whole.empty() && fraction.empty()) return std::nullopt;
  std::ptrdiff_t exponent = 0;
  if (cursor.take("eE")) {
    const bool negative = !cursor.take("+") && cursor.take("-");
    const std::optional<int> written = cursor.number(1, 6);
    if (!written) return std::nullopt;
    exponent = negative ? -*written : *written;
  }
  if (!cursor.at_end()) return std::nullopt;
  // The place of the last digit other than zero, counted rightwards from the point.
  if (const std::size_t last = fraction.find_last_not_of('0'); last != std::string_view::npos) {
    return static_cast<std::ptrdiff_t>(last) + 1 > exponent;
  }
  const std::size_t last = whole.find_last_not_of('0');
  return last != std::string_view::npos &&
         static_cast<std::ptrdiff_t>(last) + 1 - std::ssize(whole) > exponent;
}

bool is_calendar_date(std::optional<int> year, std::optional<int> month, std::optional<int> day) {
  return year > 0 && month && day && (std::chrono::year(*year) / *month / *day).ok();
}

bool take_date(Cursor& cursor) {
  const std::optional<int> year = cursor.number(4, 4);
  const std::optional<int> month = cursor.take("-") ? cursor.number(1, 2) : std::nullopt;
  const std::optional<int> day = cursor.take("-") ? cursor.number(1, 2) : std::nullopt;
  return is_calendar_date(year, month, day);
}

bool is_date(Cursor cursor) { return take_date(cursor) && cursor.at_end(); }

/// `2024-01-31 08:00:00`, with no fraction and no zone.
bool is_spaced_timestamp(Cursor cursor) {
  if (!take_date(cursor) || !cursor.take(" \t")) return false;
  while (cursor.take(" \t")) {
  }
  const auto take_below = [&](int limit) { return cursor.number(1, 2).value_or(limit) < limit; };
  return take_below(24) && cursor.take(":") && take_below(60) && cursor.take(":") && take_below(60) &&
         cursor.at_end();
}

/// `2024-01-31T08:00:00.5+01:00`, where the separators and all after the hour may be left out.
bool is_iso_timestamp(Cursor cursor) {
  const std::optional<int> year = cursor.number(4, 4);
  const bool extended = cursor.take("-");
  const std::optional<int> month = cursor.number(2, 2);
  if (extended != cursor.take("-") || !is_calendar_date(year, month, cursor.number(2, 2))) return false;
  if (!cursor.take("T") || cursor.number(2, 2).value_or(24) >= 24) return false;
  for (int part = 0; part < 2; ++part) {
    const bool separated = cursor.take(":");
    if (cursor.number(2, 2).value_or(separated ? 60 : 0) >= 60) return false;
  }
  if (cursor.take(".,") && cursor.digits().empty()) return false;
  if (!cursor.take("Z") && cursor.take("+-")) {
    if (!cursor.number(2, 2)) return false;
    const bool separated = cursor.take(":");
    if (!cursor.number(2, 2) && separated) return false;
  }
  return cursor.at_end();
}

}  // namespace

NumberForm number_form_of(std::string_view value) {
  value = trim(value);
  const std::string_view magnitude = value.substr(value.starts_with('-') ? 1 : 0);
  if (!magnitude.empty() && std::ranges::all_of(magnitude, is_digit)) return NumberForm::kInteger;
  if (read_number(value)) {
    const bool is_plain = std::ranges::all_of(
        value, [](char c) { return is_digit(c) || is_letter(c) || std::string_view("+-._").contains(c); });
    return is_plain ? NumberForm::kOther : NumberForm::kDecorated;
  }
  // Some engine reads each of these as a number, or as none.
  for (const std::string_view word : {"", "null", "true", "false"}) {
    if (equals_ignoring_case(value, word)) return NumberForm::kOther;
  }
  return magnitude.starts_with('0') && magnitude.size() > 2 && is_letter(magnitude[1]) ? NumberForm::kOther
                                                                                       : NumberForm::kText;
}

void SeedValueClassifier::add(std::string_view value) {
  value = trim(value);
  if (value.empty() || equals_ignoring_case(value, "null")) return;
  has_value_ = true;
  if (number_) {
    const std::optional<bool> has_fraction = read_number(value);
    number_ = has_fraction.has_value();
    has_fraction_ = has_fraction_ || has_fraction.value_or(false);
  }
  date_ = date_ && is_date(Cursor(value));
  spaced_timestamp_ = spaced_timestamp_ && is_spaced_timestamp(Cursor(value));
  iso_timestamp_ = iso_timestamp_ && is_iso_timestamp(Cursor(value));
  boolean_ = boolean_ && (equals_ignoring_case(value, "true") || equals_ignoring_case(value, "false"));
}

SeedValues SeedValueClassifier::result() const {
  if (!has_value_) return SeedValues::kNone;
  if (number_) return has_fraction_ ? SeedValues::kFraction : SeedValues::kInteger;
  if (date_) return SeedValues::kDate;
  if (spaced_timestamp_ || iso_timestamp_) return SeedValues::kDateTime;
  return boolean_ ? SeedValues::kBoolean : SeedValues::kText;
}

}  // namespace headwater::project
