#include <algorithm>
#include <chrono>
#include <memory>

#include "base/format.h"
#include "base/text.h"
#include "jinja/modules.h"
#include "jinja/python/calendar.h"
#include "jinja/values/operators.h"

namespace headwater::jinja {
namespace {

/// When a named zone has which offset. Times are in seconds since 1970.
class ZoneRules {
 public:
  virtual ~ZoneRules() = default;
  virtual Offset at_utc(std::chrono::seconds time) const = 0;
  /// A time that the clocks show twice, or skip, is read as standard time unless `is_dst` is set.
  virtual Offset at_local(std::chrono::seconds time, bool is_dst) const = 0;
};

using Rules = std::shared_ptr<const ZoneRules>;

/// As in pytz, a zone has one offset, and `localize` and `astimezone` pick its variant for a moment.
class Zone final : public Object {
 public:
  Zone(std::string name, Offset offset, Rules rules = nullptr)
      : name_(std::move(name)), offset_(std::move(offset)), rules_(std::move(rules)) {}

  const Offset& offset() const { return offset_; }

  Value at(std::int64_t utc) const {
    if (rules_ == nullptr) return Value::of(*this);
    return variant(rules_->at_utc(std::chrono::seconds(floor_divide(utc, kSecond))));
  }

  std::string_view type_name() const override { return "tzinfo"; }
  std::string str() const override { return name_; }
  std::string repr() const override { return formatted("<{}>", name_); }
  bool equals(const Value& other) const override {
    return other.as<Zone>() != nullptr && other.str() == name_;
  }
  Value attribute(Name name) const override { return name == "zone" ? Value(name_) : Value(); }

  Native method(Name name) const override {
    if (name == "localize") return localize;
    if (name == "normalize") return [](const Call& call) { return in_zone(call.get(0, "dt"), call.self); };
    if (name == "tzname")
      return [](const Call& call) -> Value { return offset_of(variant_for(call))->abbreviation; };
    if (name == "utcoffset")
      return [](const Call& call) { return make_timedelta(offset_of(variant_for(call))->from_utc); };
    return nullptr;
  }

 private:
  Value variant(Offset offset) const { return Value::make<Zone>(name_, std::move(offset), rules_); }

  static Value variant_for(const Call& call) {
    const auto& zone = call.receiver<Zone>();
    if (zone.rules_ == nullptr) return call.self;
    const std::chrono::seconds local(floor_divide(local_time_of(call.get(0, "dt")), kSecond));
    return zone.variant(zone.rules_->at_local(local, call.flag_or(1, "is_dst", false)));
  }

  static Value localize(const Call& call) {
    return make_datetime(local_time_of(call.get(0, "dt")), variant_for(call));
  }

  std::string name_;
  Offset offset_;
  Rules rules_;
};

const Zone& zone_in(const Value& value) {
  const auto* const zone = known(value).as<Zone>();
  if (zone == nullptr)
    fail(formatted("a time zone is needed, not `{}`", value.type_name()),
         "`modules.pytz.timezone(name)` gives one");
  return *zone;
}

#if __cpp_lib_chrono >= 201907L

class DatabaseRules final : public ZoneRules {
 public:
  explicit DatabaseRules(const std::chrono::time_zone& zone) : zone_(zone) {}

  Offset at_utc(std::chrono::seconds time) const override {
    return offset_in(zone_.get_info(std::chrono::sys_seconds(time)));
  }

  Offset at_local(std::chrono::seconds time, bool is_dst) const override {
    const std::chrono::local_info info = zone_.get_info(std::chrono::local_seconds(time));
    const bool first_fits = (info.first.save.count() != 0) == is_dst;
    return offset_in(info.result == std::chrono::local_info::unique || first_fits ? info.first : info.second);
  }

 private:
  static Offset offset_in(const std::chrono::sys_info& info) {
    return {std::chrono::round<std::chrono::minutes>(info.offset).count() * kMinute, info.abbrev};
  }

  const std::chrono::time_zone& zone_;
};

Value named_zone(std::string_view wanted) {
  const std::chrono::tzdb& database = std::chrono::get_tzdb();
  const auto is_wanted = [&](const auto& entry) { return equals_ignoring_case(entry.name(), wanted); };
  std::string_view name;
  if (const auto zone = std::ranges::find_if(database.zones, is_wanted); zone != database.zones.end())
    name = zone->name();
  if (const auto link = std::ranges::find_if(database.links, is_wanted); link != database.links.end())
    name = link->name();
  if (name.empty()) fail(formatted("there is no time zone `{}`", wanted));
  // Until it is given a moment, pytz uses the zone's earliest offset.
  return Zone(std::string(name), {}, std::make_shared<DatabaseRules>(*database.locate_zone(name)))
      .at(Civil{1800}.since_1970());
}

#else

/// libc++, which macOS uses, has no database of time zones.
Value named_zone(std::string_view /*wanted*/) { return Value::unknown(UnknownReason::kUnsupported); }

#endif

Value timezone(const Call& call) {
  known(call.get(0, "zone"));
  const std::string_view wanted = call.string(0, "zone");
  return equals_ignoring_case(wanted, "UTC") ? utc_zone() : named_zone(wanted);
}

Value fixed_offset(const Call& call) {
  const std::int64_t minutes = call.integer(0, "offset");
  if (minutes <= -kDay / kMinute || minutes >= kDay / kMinute) fail("an offset has to be less than a day");
  return Value::make<Zone>(formatted("pytz.FixedOffset({})", minutes), Offset{minutes * kMinute});
}

}  // namespace

Value utc_zone() { return fixed_zone(0); }

Value fixed_zone(std::int64_t from_utc) {
  const std::string name = from_utc == 0 ? "UTC" : "UTC" + format_offset(from_utc, ":");
  return Value::make<Zone>(name, Offset{from_utc, name});
}

std::optional<Offset> offset_of(const Value& zone) {
  return zone.is_none() ? std::nullopt : std::optional(zone_in(zone).offset());
}

Value zone_at(const Value& zone, std::int64_t utc) { return zone_in(zone).at(utc); }

Value pytz_module() {
  const Value unsupported = Value::unknown(UnknownReason::kUnsupported);
  return make_module("pytz", {{"timezone", make_function("timezone", timezone)},
                              {"FixedOffset", make_function("FixedOffset", fixed_offset)},
                              {"utc", utc_zone()},
                              {"UTC", utc_zone()},
                              {"all_timezones", unsupported},
                              {"all_timezones_set", unsupported},
                              {"common_timezones", unsupported},
                              {"common_timezones_set", unsupported},
                              {"country_names", unsupported},
                              {"country_timezones", unsupported}});
}

}  // namespace headwater::jinja
