// Dates and times to and from text. C's functions would depend on the locale and the platform.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "base/format.h"
#include "base/text.h"
#include "jinja/python/calendar.h"
#include "jinja/values/budget.h"

namespace headwater::jinja {
namespace {

constexpr std::array<std::string_view, 12> kMonths = {"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};
constexpr std::array<std::string_view, 7> kWeekdays = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                       "Friday", "Saturday", "Sunday"};
constexpr std::array<std::string_view, 2> kHalves = {"AM", "PM"};
constexpr std::size_t kShortName = 3;

/// For a directive that stands for several others.
std::string_view expansion_of(char directive) {
  switch (directive) {
    case 'c': return "%a %b %e %H:%M:%S %Y";
    case 'x':
    case 'D': return "%m/%d/%y";
    case 'X':
    case 'T': return "%H:%M:%S";
    case 'F': return "%Y-%m-%d";
    case 'R': return "%H:%M";
    case 'r': return "%I:%M:%S %p";
    default: return {};
  }
}

struct Number {
  std::int64_t value;
  std::size_t width = 2;
  char fill = '0';
};

std::optional<Number> number_for(char directive, const Civil& civil) {
  const std::int64_t clock_hour = (civil.hour + 11) % 12 + 1;
  const std::int64_t from_sunday = (civil.weekday() + 1) % 7;
  switch (directive) {
    case 'Y': return Number{civil.year, 1};
    case 'y': return Number{civil.year % 100};
    case 'C': return Number{civil.year / 100};
    case 'm': return Number{civil.month};
    case 'd': return Number{civil.day};
    case 'e': return Number{civil.day, 2, ' '};
    case 'H': return Number{civil.hour};
    case 'k': return Number{civil.hour, 2, ' '};
    case 'I': return Number{clock_hour};
    case 'l': return Number{clock_hour, 2, ' '};
    case 'M': return Number{civil.minute};
    case 'S': return Number{civil.second};
    case 'f': return Number{civil.microsecond, 6};
    case 'j': return Number{civil.day_of_year(), 3};
    case 'w': return Number{from_sunday, 1};
    case 'u': return Number{civil.weekday() + 1, 1};
    case 'U': return Number{(civil.day_of_year() + 6 - from_sunday) / 7};
    case 'W': return Number{(civil.day_of_year() + 6 - civil.weekday()) / 7};
    case 'V': return Number{iso_week_of(civil).week};
    case 'G': return Number{iso_week_of(civil).year, 1};
    case 'g': return Number{iso_week_of(civil).year % 100};
    case 's': return Number{floor_divide(civil.since_1970(), kSecond), 1};
    default: return std::nullopt;
  }
}

std::optional<std::string> text_for(char directive, char flag, const ZonedCivil& time) {
  if (const std::optional<Number> number = number_for(directive, time.civil)) {
    const std::string digits = std::to_string(number->value);
    const std::size_t padding = flag == '-' ? 0 : number->width - std::min(number->width, digits.size());
    return std::string(padding, flag == '_' ? ' ' : flag == '0' ? '0' : number->fill) + digits;
  }
  if (!expansion_of(directive).empty()) return format_time(time, expansion_of(directive));
  const std::string_view month = kMonths.at(static_cast<std::size_t>(time.civil.month - 1));
  const std::string_view weekday = kWeekdays.at(static_cast<std::size_t>(time.civil.weekday()));
  switch (directive) {
    case 'B': return std::string(month);
    case 'b':
    case 'h': return std::string(month.substr(0, kShortName));
    case 'A': return std::string(weekday);
    case 'a': return std::string(weekday.substr(0, kShortName));
    case 'p': return std::string(kHalves.at(static_cast<std::size_t>(time.civil.hour / 12)));
    case 'P': return to_lower(*text_for('p', 0, time));
    case 'z': return time.offset ? format_offset(time.offset->from_utc, flag == ':' ? ":" : "") : "";
    case 'Z': return time.offset ? time.offset->abbreviation : "";
    case 'n': return "\n";
    case 't': return "\t";
    case '%': return "%";
    default: return std::nullopt;
  }
}

class TimeReader {
 public:
  explicit TimeReader(std::string_view text) : rest_(text) {}

  bool read(std::string_view format) {
    for (std::size_t at = 0; at < format.size(); ++at) {
      if (is_space(format[at])) {
        if (!rest_.empty() && !is_space(rest_.front()) && (at == 0 || !is_space(format[at - 1])))
          return false;
        while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
      } else if (format[at] == '%' && at + 1 < format.size() ? !read_directive(format[++at])
                                                             : !take(format.substr(at, 1))) {
        return false;
      }
    }
    return true;
  }

  bool read_iso() {
    if (!read("%Y")) return false;
    const bool is_extended = take("-");
    if (!take_number(time_.civil.month, 2, 2) || (is_extended && !take("-")) ||
        !take_number(time_.civil.day, 2, 2))
      return false;
    if (rest_.empty()) return true;
    rest_.remove_prefix(1);
    if (!take_number(time_.civil.hour, 2, 2)) return false;
    for (std::int64_t* const field : {&time_.civil.minute, &time_.civil.second}) {
      if ((take(":") || at_digit()) && !take_number(*field, 2, 2)) return false;
    }
    if ((take(".") || take(",")) && !read("%f")) return false;
    while (at_digit()) rest_.remove_prefix(1);
    return rest_.empty() || read("%z");
  }

  std::optional<ZonedCivil> result() {
    if (!rest_.empty()) return std::nullopt;
    Civil& civil = time_.civil;
    if (has_clock_hour_) civil.hour = civil.hour % 12 + 12 * half_;
    if (day_of_year_ > 0) {
      civil.month = civil.day = 1;
      civil = Civil::at(civil.since_1970() + (day_of_year_ - 1) * kDay);
    }
    return time_;
  }

 private:
  bool at_digit() const { return !rest_.empty() && is_digit(rest_.front()); }

  bool take(std::string_view wanted) {
    if (!equals_ignoring_case(rest_.substr(0, wanted.size()), wanted)) return false;
    rest_.remove_prefix(wanted.size());
    return true;
  }

  /// It stops before a digit that would make the number greater than `greatest`.
  bool take_number(std::int64_t& number, int least_digits, int most_digits, std::int64_t greatest = kSecond) {
    int digits = 0;
    for (number = 0; digits < most_digits && at_digit() && number * 10 + (rest_.front() - '0') <= greatest;
         ++digits) {
      number = number * 10 + (rest_.front() - '0');
      rest_.remove_prefix(1);
    }
    return digits >= least_digits;
  }

  bool take_name(std::span<const std::string_view> names, bool is_short, std::int64_t& number,
                 std::int64_t first) {
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return take(is_short ? name.substr(0, kShortName) : name); });
    number = first + (found - names.begin());
    return found != names.end();
  }

  bool take_fraction() {
    const std::size_t before = rest_.size();
    if (!take_number(time_.civil.microsecond, 1, 6)) return false;
    for (std::size_t digits = before - rest_.size(); digits < 6; ++digits) time_.civil.microsecond *= 10;
    return true;
  }

  bool take_offset() {
    time_.offset.emplace();
    if (take("Z")) return true;
    const bool is_behind = take("-");
    std::int64_t hours = 0;
    std::int64_t minutes = 0;
    if ((!is_behind && !take("+")) || !take_number(hours, 2, 2)) return false;
    if ((take(":") || at_digit()) && !take_number(minutes, 2, 2)) return false;
    time_.offset->from_utc = (is_behind ? -1 : 1) * (hours * kHour + minutes * kMinute);
    return true;
  }

  bool read_directive(char directive) {
    Civil& civil = time_.civil;
    std::int64_t ignored = 0;
    switch (directive) {
      case 'Y': return take_number(civil.year, 4, 4);
      case 'y':
        if (!take_number(civil.year, 2, 2)) return false;
        civil.year += civil.year < 69 ? 2000 : 1900;
        return true;
      case 'm': return take_number(civil.month, 1, 2, 12);
      case 'd':
      case 'e': return take_number(civil.day, 1, 2, 31);
      case 'H': return take_number(civil.hour, 1, 2, 23);
      case 'I': has_clock_hour_ = true; return take_number(civil.hour, 1, 2, 12);
      case 'M': return take_number(civil.minute, 1, 2, 59);
      case 'S': return take_number(civil.second, 1, 2, 59);
      case 'f': return take_fraction();
      case 'j': return take_number(day_of_year_, 1, 3, 366);
      case 'B':
      case 'b': return take_name(kMonths, directive == 'b', civil.month, 1);
      case 'A':
      case 'a': return take_name(kWeekdays, directive == 'a', ignored, 0);
      case 'p': return take_name(kHalves, false, half_, 0);
      case 'z': return take_offset();
      case 'Z': return take("UTC") || take("GMT");
      case '%': return take("%");
      default:
        if (std::string_view("UWVGuw").contains(directive)) fail_unknown(UnknownReason::kUnsupported);
        return !expansion_of(directive).empty() && read(expansion_of(directive));
    }
  }

  std::string_view rest_;
  ZonedCivil time_{{1900}};
  std::int64_t day_of_year_ = 0;
  std::int64_t half_ = 0;
  bool has_clock_hour_ = false;
};

}  // namespace

std::string format_time(const ZonedCivil& time, std::string_view format) {
  std::string result;
  for (std::size_t mark = format.find('%'); mark != std::string_view::npos && mark + 1 < format.size();
       mark = format.find('%')) {
    step();
    const bool has_flag = std::string_view("-_0^:").contains(format[mark + 1]) && mark + 2 < format.size();
    const std::string_view field = format.substr(mark, has_flag ? 3 : 2);
    const std::string text =
        text_for(field.back(), has_flag ? field[1] : '\0', time).value_or(std::string(field));
    result.append(format.substr(0, mark)).append(field[1] == '^' ? to_upper(text) : text);
    check_string_size(result.size());
    format.remove_prefix(mark + field.size());
  }
  return result += format;
}

std::string format_offset(std::int64_t from_utc, std::string_view separator) {
  const std::int64_t minutes = std::abs(from_utc) / kMinute;
  return formatted("{}{:02}{}{:02}", from_utc < 0 ? '-' : '+', minutes / 60, separator, minutes % 60);
}

std::optional<ZonedCivil> parse_time(std::string_view text, std::string_view format) {
  TimeReader reader(text);
  return reader.read(format) ? reader.result() : std::nullopt;
}

std::optional<ZonedCivil> parse_iso_time(std::string_view text) {
  TimeReader reader(text);
  return reader.read_iso() ? reader.result() : std::nullopt;
}

}  // namespace headwater::jinja
