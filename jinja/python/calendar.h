#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "jinja/object.h"

namespace headwater::jinja {

// What the files of Python's `datetime` and `pytz` share. Times are in microseconds.

inline constexpr std::int64_t kSecond = 1'000'000;
inline constexpr std::int64_t kMinute = 60 * kSecond;
inline constexpr std::int64_t kHour = 60 * kMinute;
inline constexpr std::int64_t kDay = 24 * kHour;

constexpr std::int64_t floor_divide(std::int64_t left, std::int64_t positive) {
  return left / positive - (left % positive < 0 ? 1 : 0);
}
constexpr std::int64_t floor_modulo(std::int64_t left, std::int64_t positive) {
  return (left % positive + positive) % positive;
}

/// What a clock and a calendar on the wall show.
struct Civil {
  std::int64_t year = 1970;
  std::int64_t month = 1;
  std::int64_t day = 1;
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  std::int64_t second = 0;
  std::int64_t microsecond = 0;

  /// Fails outside the years 1 to 9999.
  static Civil at(std::int64_t since_1970);
  /// Fails if a field is out of range.
  std::int64_t since_1970() const;
  /// Monday is 0.
  std::int64_t weekday() const;
  /// The first of January is 1.
  std::int64_t day_of_year() const;
};

struct IsoWeek {
  std::int64_t year;
  std::int64_t week;
};
IsoWeek iso_week_of(const Civil& civil);

/// A time zone as it stands at one moment.
struct Offset {
  std::int64_t from_utc = 0;
  std::string abbreviation;
};

struct ZonedCivil {
  Civil civil;
  std::optional<Offset> offset;
};

// Text: calendar_text.cpp.

std::string format_time(const ZonedCivil& time, std::string_view format);
/// `+01:00`, with that separator.
std::string format_offset(std::int64_t from_utc, std::string_view separator);
/// Python's `strptime`. Nothing if the text does not match.
std::optional<ZonedCivil> parse_time(std::string_view text, std::string_view format);
std::optional<ZonedCivil> parse_iso_time(std::string_view text);

// Values.

/// `format(value, spec)` of a date or time, and nothing for any other value.
std::optional<std::string> format_if_temporal(const Value& value, std::string_view spec);

Value make_timedelta(std::int64_t length);
/// Nothing for any other value.
std::optional<std::int64_t> length_of_timedelta(const Value& value);
Value timedelta_class();

Value utc_zone();
Value fixed_zone(std::int64_t from_utc);
/// Nothing for none. Fails for any other value that is no time zone.
std::optional<Offset> offset_of(const Value& zone);
/// The zone as it stands at a moment in UTC.
Value zone_at(const Value& zone, std::int64_t utc);

/// `zone` may be none.
Value make_datetime(std::int64_t local, Value zone);
/// These fail for a value that is no `datetime`. One without a zone is taken to be in UTC.
std::int64_t local_time_of(const Value& datetime);
Value in_zone(const Value& datetime, const Value& zone);

}  // namespace headwater::jinja
