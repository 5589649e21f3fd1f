// Python's `date`, `time` and `datetime`.

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/format.h"
#include "jinja/builtins/builtins.h"
#include "jinja/modules.h"
#include "jinja/python/calendar.h"
#include "jinja/renderer.h"
#include "jinja/values/operators.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

enum class Shape : std::uint8_t { kDate, kTime, kDatetime };

constexpr std::int64_t kOrdinalOf1970 = 719'163;

struct Field {
  std::string_view name;
  std::int64_t Civil::* member;
};

/// In the order of the constructor's parameters.
std::span<const Field> fields_of(Shape shape) {
  static constexpr std::array<Field, 7> kFields = {{{"year", &Civil::year},
                                                    {"month", &Civil::month},
                                                    {"day", &Civil::day},
                                                    {"hour", &Civil::hour},
                                                    {"minute", &Civil::minute},
                                                    {"second", &Civil::second},
                                                    {"microsecond", &Civil::microsecond}}};
  const std::span<const Field> all = kFields;
  return shape == Shape::kDate ? all.first(3) : shape == Shape::kTime ? all.subspan(3) : all;
}

std::string_view name_of(Shape shape) {
  return shape == Shape::kDate ? "date" : shape == Shape::kTime ? "time" : "datetime";
}

class Temporal final : public Object {
 public:
  /// Keeps what the shape has of `local`.
  Temporal(Shape shape, std::int64_t local, Value zone)
      : shape_(shape),
        local_(shape == Shape::kDate   ? floor_divide(local, kDay) * kDay
               : shape == Shape::kTime ? floor_modulo(local, kDay)
                                       : local),
        zone_(shape == Shape::kDate ? Value::none() : std::move(zone)),
        time_{Civil::at(local_), offset_of(zone_)} {}

  Shape shape() const { return shape_; }
  std::int64_t local() const { return local_; }
  std::int64_t utc() const { return local_ - (time_.offset ? time_.offset->from_utc : 0); }
  const Value& zone() const { return zone_; }
  const ZonedCivil& time() const { return time_; }
  const Civil& civil() const { return time_.civil; }

  std::string iso_text(std::string_view separator, std::string_view timespec) const {
    static constexpr std::array<std::pair<std::string_view, std::size_t>, 5> kSizes = {
        {{"hours", 2}, {"minutes", 5}, {"seconds", 8}, {"milliseconds", 12}, {"microseconds", 15}}};
    std::string date = formatted("{:04}-{:02}-{:02}", civil().year, civil().month, civil().day);
    if (shape_ == Shape::kDate) return date;
    if (timespec == "auto") timespec = civil().microsecond == 0 ? "seconds" : "microseconds";
    const auto* const size =
        std::ranges::find(kSizes, timespec, &std::pair<std::string_view, std::size_t>::first);
    if (size == kSizes.end()) fail(formatted("`{}` is not a `timespec`", timespec));
    return (shape_ == Shape::kTime ? "" : date.append(separator)) +
           format_time(time_, "%T.%f").substr(0, size->second) + format_time(time_, "%:z");
  }

  std::string_view type_name() const override { return name_of(shape_); }
  std::string str() const override { return iso_text(" ", "auto"); }
  Native method(Name name) const override;

  std::string repr() const override {
    std::span<const Field> fields = fields_of(shape_);
    if (shape_ != Shape::kDate && civil().microsecond == 0)
      fields = fields.first(fields.size() - (civil().second == 0 ? 2 : 1));
    std::string arguments;
    for (const Field& field : fields)
      arguments += formatted("{}{}", arguments.empty() ? "" : ", ", civil().*field.member);
    return formatted("datetime.{}({}{})", type_name(), arguments,
                     zone_.is_none() ? "" : ", tzinfo=" + zone_.repr());
  }

  Value attribute(Name name) const override {
    for (const Field& field : fields_of(shape_)) {
      if (name == field.name) return civil().*field.member;
    }
    if (name == "dst" || name == "fold" || name == "resolution" || name == "utctimetuple")
      return Value::unknown(UnknownReason::kUnsupported);
    return name == "tzinfo" && shape_ != Shape::kDate ? zone_ : Value();
  }

  bool equals(const Value& other) const override {
    return compare(other) == std::partial_ordering::equivalent;
  }

  std::optional<std::partial_ordering> compare(const Value& other) const override {
    const Temporal* const peer = peer_in(other);
    return peer == nullptr ? std::nullopt : std::optional<std::partial_ordering>(utc() <=> peer->utc());
  }

  Value calculate(Arithmetic operation, const Value& left, const Value& right) const override {
    const bool is_left = left.as<Temporal>() == this;
    const Value& other = is_left ? right : left;
    if (shape_ == Shape::kTime ||
        (operation != Arithmetic::kAdd && (operation != Arithmetic::kSubtract || !is_left)))
      return {};
    if (const auto length = length_of_timedelta(other)) {
      const std::int64_t distance = shape_ == Shape::kDate ? floor_divide(*length, kDay) * kDay : *length;
      return Value::make<Temporal>(shape_, local_ + (operation == Arithmetic::kAdd ? distance : -distance),
                                   zone_);
    }
    const Temporal* const peer = operation == Arithmetic::kSubtract ? peer_in(other) : nullptr;
    return peer == nullptr ? Value() : make_timedelta(utc() - peer->utc());
  }

 private:
  /// One with a zone and one without have no distance.
  const Temporal* peer_in(const Value& other) const {
    const auto* const peer = other.as<Temporal>();
    return peer != nullptr && peer->shape_ == shape_ && peer->zone_.is_none() == zone_.is_none() ? peer
                                                                                                 : nullptr;
  }

  Shape shape_;
  std::int64_t local_;
  Value zone_;
  ZonedCivil time_;
};

Value make_temporal(Shape shape, std::int64_t local, Value zone = Value::none()) {
  return Value::make<Temporal>(shape, local, std::move(zone));
}

const Temporal& temporal_in(const Value& value, std::string_view wanted) {
  const auto* const temporal = known(value).as<Temporal>();
  if (temporal == nullptr) fail(formatted("a `{}` is needed, not `{}`", wanted, value.type_name()));
  return *temporal;
}

/// The arguments of a constructor or of `replace`, over the given fields.
Value with_arguments(const Call& call, Shape shape, Civil civil, const Value& zone) {
  std::size_t position = 0;
  for (const Field& field : fields_of(shape))
    civil.*field.member = call.integer_or(position++, field.name, civil.*field.member);
  return make_temporal(shape, civil.since_1970(), call.get_or(position, "tzinfo", zone));
}

const Temporal& self(const Call& call) { return call.receiver<Temporal>(); }

Value isocalendar(const Call& call) {
  static constexpr std::array<std::string_view, 3> kNames = {"year", "week", "weekday"};
  const auto [year, week] = iso_week_of(self(call).civil());
  return Value::make<NamedTuple>(kNames, std::vector<Value>{year, week, self(call).civil().weekday() + 1});
}

Value timetuple(const Call& call) {
  static constexpr std::array<std::string_view, 9> kNames = {
      "tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst"};
  const Civil& civil = self(call).civil();
  return Value::make<NamedTuple>(
      kNames, std::vector<Value>{civil.year, civil.month, civil.day, civil.hour, civil.minute, civil.second,
                                 civil.weekday(), civil.day_of_year(), -1});
}

Value isoformat(const Call& call) {
  const bool has_separator = self(call).shape() == Shape::kDatetime;
  return self(call).iso_text(has_separator ? call.string_or(0, "sep", "T") : "",
                             call.string_or(has_separator ? 1 : 0, "timespec", "auto"));
}

Value astimezone(const Call& call) {
  const Value zone = call.get_or(0, "tz", Value::none());
  return in_zone(call.self, zone.is_none() ? utc_zone() : zone);
}

BuiltinTable methods_of(Shape shape) {
  BuiltinTable table;
  table.add(
      Needs::kNothing,
      {{"strftime",
        [](const Call& call) -> Value { return format_time(self(call).time(), call.string(0, "format")); }},
       {"isoformat", isoformat},
       {"replace", [](const Call& call) {
          return with_arguments(call, self(call).shape(), self(call).civil(), self(call).zone());
        }}});
  if (shape == Shape::kTime) return table;
  table.add(
      Needs::kNothing,
      {{"weekday", [](const Call& call) -> Value { return self(call).civil().weekday(); }},
       {"isoweekday", [](const Call& call) -> Value { return self(call).civil().weekday() + 1; }},
       {"toordinal",
        [](const Call& call) -> Value { return floor_divide(self(call).local(), kDay) + kOrdinalOf1970; }},
       {"ctime", [](const Call& call) -> Value { return format_time(self(call).time(), "%c"); }},
       {"isocalendar", isocalendar},
       {"timetuple", timetuple}});
  if (shape == Shape::kDate) return table;
  table.add(
      Needs::kNothing,
      {{"date", [](const Call& call) { return make_temporal(Shape::kDate, self(call).local()); }},
       {"time", [](const Call& call) { return make_temporal(Shape::kTime, self(call).local()); }},
       {"timetz",
        [](const Call& call) { return make_temporal(Shape::kTime, self(call).local(), self(call).zone()); }},
       {"timestamp",
        [](const Call& call) -> Value { return static_cast<double>(self(call).utc()) / kSecond; }},
       {"astimezone", astimezone},
       {"utcoffset",
        [](const Call& call) {
          return self(call).zone().is_none() ? Value::none()
                                             : make_timedelta(self(call).time().offset->from_utc);
        }},
       {"tzname", [](const Call& call) {
          return self(call).zone().is_none() ? Value::none() : Value(self(call).time().offset->abbreviation);
        }}});
  return table;
}

Native Temporal::method(Name name) const {
  static const std::array tables = {methods_of(Shape::kDate), methods_of(Shape::kTime),
                                    methods_of(Shape::kDatetime)};
  return tables.at(static_cast<std::size_t>(shape_)).find(name).function;
}

/// A clock that is set outside the years 1970 to 9999 reads the nearest end.
std::int64_t clock_reading(std::int64_t seconds) {
  return std::clamp<std::int64_t>(seconds, 0, Civil{9999, 12, 31}.since_1970() / kSecond) * kSecond;
}

/// `date`, `time` or `datetime` itself.
class TemporalClass final : public Object {
 public:
  explicit TemporalClass(Shape shape) : shape_(shape) {}

  std::string_view type_name() const override { return "type"; }
  std::string repr() const override { return formatted("<class 'datetime.{}'>", name_of(shape_)); }
  bool is_callable() const override { return true; }

  Value call(const Call& call) const override {
    if (shape_ != Shape::kTime) call.get(2, "day");
    return with_arguments(call, shape_, {}, Value::none());
  }

  Value attribute(Name name) const override {
    if (name == "min") return make_temporal(shape_, Civil{1}.since_1970());
    return name == "max" ? make_temporal(shape_, Civil{9999, 12, 31}.since_1970() + kDay - 1) : Value();
  }

  Native method(Name name) const override {
    if (name == "now" || name == "utcnow" || name == "today")
      return [](const Call& call) {
        return of(call).at(clock_reading(call.renderer.host().now()), call.get_or(0, "tz", Value::none()));
      };
    if (name == "fromtimestamp" || name == "utcfromtimestamp") return fromtimestamp;
    if (name == "fromordinal") return fromordinal;
    if (name == "fromisoformat") return fromisoformat;
    if (name == "fromisocalendar") return fromisocalendar;
    if (name == "strptime") return strptime;
    if (name == "combine") return combine;
    // As in `datetime.strftime(value, format)`.
    if (name == "strftime")
      return [](const Call& call) -> Value {
        return format_time(temporal_in(call.get(0, "self"), "date").time(), call.string(1, "format"));
      };
    return nullptr;
  }

 private:
  static const TemporalClass& of(const Call& call) { return call.receiver<TemporalClass>(); }

  Value at(std::int64_t utc, const Value& zone) const {
    return zone.is_none() ? make_temporal(shape_, utc) : in_zone(make_temporal(Shape::kDatetime, utc), zone);
  }

  Value from(const ZonedCivil& time) const {
    return make_temporal(shape_, time.civil.since_1970(),
                         time.offset ? fixed_zone(time.offset->from_utc) : Value::none());
  }

  static std::int64_t scaled(const Value& count, std::int64_t unit) {
    constexpr double kPastTheLastYear = 1e18;
    if (!known(count).is_number()) fail(formatted("a number is needed, not `{}`", count.type_name()));
    const double product = count.as_float() * static_cast<double>(unit);
    if (!(std::abs(product) < kPastTheLastYear)) fail("the date is out of range");
    return count.is_float() ? std::llrint(product) : count.as_int() * unit;
  }

  static Value fromtimestamp(const Call& call) {
    return of(call).at(scaled(call.get(0, "timestamp"), kSecond), call.get_or(1, "tz", Value::none()));
  }

  static Value fromordinal(const Call& call) {
    return make_temporal(of(call).shape_, scaled(call.get(0, "ordinal"), kDay) - kOrdinalOf1970 * kDay);
  }

  static Value fromisocalendar(const Call& call) {
    // The fourth of January is always in the first week.
    const Civil fourth{call.integer(0, "year"), 1, 4};
    const std::int64_t day_zero = fourth.since_1970() - (fourth.weekday() + 8) * kDay;
    return make_temporal(of(call).shape_,
                         day_zero + scaled(call.get(1, "week"), 7 * kDay) + scaled(call.get(2, "day"), kDay));
  }

  static Value fromisoformat(const Call& call) {
    known(call.get(0, "date_string"));
    const std::string_view text = call.string(0, "date_string");
    const auto time =
        parse_iso_time(formatted("{}{}", of(call).shape_ == Shape::kTime ? "1970-01-01T" : "", text));
    if (!time) fail(formatted("`{}` is not a {} in ISO format", text, name_of(of(call).shape_)));
    return of(call).from(*time);
  }

  static Value strptime(const Call& call) {
    if (const auto reason = call.unknown_argument()) return Value::unknown(*reason);
    const std::string_view text = call.string(0, "date_string");
    const std::string_view format = call.string(1, "format");
    const auto time = parse_time(text, format);
    if (!time) fail(formatted("`{}` does not match the format `{}`", text, format));
    return of(call).from(*time);
  }

  static Value combine(const Call& call) {
    const Temporal& time = temporal_in(call.get(1, "time"), "time");
    const std::int64_t day = floor_divide(temporal_in(call.get(0, "date"), "date").local(), kDay);
    return make_datetime(day * kDay + floor_modulo(time.local(), kDay),
                         call.get_or(2, "tzinfo", time.zone()));
  }

  Shape shape_;
};

}  // namespace

std::optional<std::string> format_if_temporal(const Value& value, std::string_view spec) {
  const auto* const temporal = value.as<Temporal>();
  return temporal == nullptr ? std::nullopt : std::optional(format_time(temporal->time(), spec));
}

Value make_datetime(std::int64_t local, Value zone) {
  return make_temporal(Shape::kDatetime, local, std::move(zone));
}

std::int64_t local_time_of(const Value& datetime) { return temporal_in(datetime, "datetime").local(); }

Value in_zone(const Value& datetime, const Value& zone) {
  const std::int64_t utc = temporal_in(datetime, "datetime").utc();
  const Value variant = zone_at(zone, utc);
  return make_datetime(utc + offset_of(variant)->from_utc, variant);
}

Value utc_datetime(std::int64_t seconds) { return make_datetime(clock_reading(seconds), utc_zone()); }

Value make_date(int year, int month, int day) {
  return make_temporal(Shape::kDate, Civil{year, month, day}.since_1970());
}

Value datetime_module() {
  Dict members = {{"timedelta", timedelta_class()}, {"tzinfo", Value::unknown(UnknownReason::kUnsupported)}};
  for (const Shape shape : {Shape::kDate, Shape::kTime, Shape::kDatetime})
    members.set(name_of(shape), Value::make<TemporalClass>(shape));
  return make_module("datetime", std::move(members));
}

}  // namespace headwater::jinja
