#include "jinja/python/calendar.h"

#include <chrono>

#include "base/format.h"

namespace headwater::jinja {
namespace {

constexpr std::int64_t kLastYear = 9999;
constexpr std::int64_t kFirstDay = -719'162;
constexpr std::int64_t kLastDay = 2'932'896;

void check_field(std::string_view name, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value < least || value > most)
    fail(formatted("the {} must be between {} and {}, not {}", name, least, most, value));
}

}  // namespace

Civil Civil::at(std::int64_t since_1970) {
  const std::int64_t days = floor_divide(since_1970, kDay);
  if (days < kFirstDay || days > kLastDay) fail("the date is out of range");
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days))};
  const std::int64_t time = since_1970 - days * kDay;
  return {static_cast<int>(date.year()),
          static_cast<unsigned>(date.month()),
          static_cast<unsigned>(date.day()),
          time / kHour,
          time % kHour / kMinute,
          time % kMinute / kSecond,
          time % kSecond};
}

std::int64_t Civil::since_1970() const {
  check_field("year", year, 1, kLastYear);
  check_field("month", month, 1, 12);
  const auto year_and_month = std::chrono::year(static_cast<int>(year)) / static_cast<int>(month);
  check_field("day", day, 1, static_cast<unsigned>((year_and_month / std::chrono::last).day()));
  check_field("hour", hour, 0, 23);
  check_field("minute", minute, 0, 59);
  check_field("second", second, 0, 59);
  check_field("microsecond", microsecond, 0, kSecond - 1);
  const std::int64_t days =
      std::chrono::sys_days(year_and_month / static_cast<int>(day)).time_since_epoch().count();
  return days * kDay + hour * kHour + minute * kMinute + second * kSecond + microsecond;
}

// 1970 began on a Thursday.
std::int64_t Civil::weekday() const { return floor_modulo(floor_divide(since_1970(), kDay) + 3, 7); }

std::int64_t Civil::day_of_year() const { return (since_1970() - Civil{year}.since_1970()) / kDay + 1; }

IsoWeek iso_week_of(const Civil& civil) {
  const Civil thursday = Civil::at(civil.since_1970() + (3 - civil.weekday()) * kDay);
  return {thursday.year, (thursday.day_of_year() + 6) / 7};
}

}  // namespace headwater::jinja
