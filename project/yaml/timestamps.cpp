#include "project/yaml/timestamps.h"

#include <chrono>

#include "base/format.h"
#include "base/text.h"

namespace headwater::project {
namespace {

/// Reads a timestamp from left to right. After a mismatch it goes on, and gives nothing in the end.
class TimestampReader {
 public:
  explicit TimestampReader(std::string_view text) : rest_(text) {}

  std::optional<std::string> read() && {
    const std::size_t size = rest_.size();
    std::string text = date();
    if (rest_.empty()) {
      // A date without a time has all its digits.
      require(size == text.size());
    } else {
      require(take('T') || take('t') || take_blanks());
      text += time();
      text += fraction();
      text += zone();
    }
    return is_valid_ && rest_.empty() ? std::optional(std::move(text)) : std::nullopt;
  }

 private:
  void require(bool condition) { is_valid_ = is_valid_ && condition; }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_all(std::string_view marks) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(marks));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool take_blanks() { return !take_all(" \t").empty(); }

  int number(std::size_t fewest_digits, std::size_t most_digits, int largest) {
    const std::string_view digits = take_all(kDigits);
    int value = 0;
    for (const char digit : digits.substr(0, most_digits)) value = value * 10 + (digit - '0');
    require(digits.size() >= fewest_digits && digits.size() <= most_digits && value <= largest);
    return value;
  }

  int sixtieths() {
    require(take(':'));
    return number(2, 2, 59);
  }

  std::string date() {
    const int year = number(4, 4, 9999);
    require(take('-'));
    const int month = number(1, 2, 12);
    require(take('-'));
    const int day = number(1, 2, 31);
    require(year > 0 && (std::chrono::year(year) / month / day).ok());
    return formatted("{:04}-{:02}-{:02}", year, month, day);
  }

  std::string time() {
    const int hour = number(1, 2, 23);
    const int minute = sixtieths();
    return formatted("T{:02}:{:02}:{:02}", hour, minute, sixtieths());
  }

  std::string fraction() {
    if (!take('.')) return "";
    const std::string microseconds = formatted("{:0<6}", take_all(kDigits).substr(0, 6));
    return microseconds == "000000" ? "" : "." + microseconds;
  }

  std::string zone() {
    take_blanks();
    if (take('Z')) return "+00:00";
    const bool is_west = take('-');
    if (!is_west && !take('+')) return "";
    const int hours = number(1, 2, 23);
    const int minutes = rest_.empty() ? 0 : sixtieths();
    return formatted("{}{:02}:{:02}", is_west && hours + minutes > 0 ? '-' : '+', hours, minutes);
  }

  static constexpr std::string_view kDigits = "0123456789";

  std::string_view rest_;
  bool is_valid_ = true;
};

}  // namespace

std::optional<std::string> iso_timestamp(std::string_view text) {
  if (text.size() < 10 || text[4] != '-' || !is_digit(text.front())) return std::nullopt;
  return TimestampReader(text).read();
}

}  // namespace headwater::project
