#include <array>
#include <cmath>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/python/calendar.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/operators.h"

namespace headwater::jinja {
namespace {

/// From any number of microseconds.
Value rounded_timedelta(const Value& number) {
  // Over 100,000 years, and small enough for sums to fit.
  constexpr double kLongest = 4e18;
  if (!(std::abs(float_of(number)) < kLongest)) fail("the `timedelta` is out of range");
  return make_timedelta(number.is_float() ? std::llrint(number.as_float()) : number.as_int());
}

class Timedelta final : public Object {
 public:
  explicit Timedelta(std::int64_t length) : length_(length) {}

  std::int64_t length() const { return length_; }

  std::string_view type_name() const override { return "timedelta"; }
  bool truthy() const override { return length_ != 0; }
  bool equals(const Value& other) const override { return length_of_timedelta(other) == length_; }
  std::optional<std::partial_ordering> compare(const Value& other) const override {
    const auto other_length = length_of_timedelta(other);
    return other_length ? std::optional<std::partial_ordering>(length_ <=> *other_length) : std::nullopt;
  }

  Native method(Name name) const override {
    if (name != "total_seconds") return nullptr;
    return [](const Call& call) -> Value {
      return static_cast<double>(call.receiver<Timedelta>().length_) / kSecond;
    };
  }

  Value attribute(Name name) const override {
    for (const auto& [part, value] : parts()) {
      if (name == part) return value;
    }
    return {};
  }

  std::string str() const override {
    const std::int64_t days = floor_divide(length_, kDay);
    const Civil time = Civil::at(floor_modulo(length_, kDay));
    std::string text = days == 0 ? "" : formatted("{} day{}, ", days, std::abs(days) == 1 ? "" : "s");
    return text + format_time({time}, time.microsecond == 0 ? "%-H:%M:%S" : "%-H:%M:%S.%f");
  }

  std::string repr() const override {
    std::vector<std::string> arguments;
    for (const auto& [part, value] : parts()) {
      if (value != 0) arguments.push_back(formatted("{}={}", part, value));
    }
    return formatted("datetime.timedelta({})", arguments.empty() ? "0" : join(arguments, ", "));
  }

  Value calculate(Arithmetic operation, const Value& left, const Value& right) const override {
    using enum Arithmetic;
    const auto a = length_of_timedelta(left);
    const auto b = length_of_timedelta(right);
    if (a && b) {
      if (operation == kMultiply || operation == kPower) return {};
      Value result = jinja::calculate(operation, *a, *b);
      return operation == kDivide || operation == kFloorDivide ? result : rounded_timedelta(result);
    }
    const Value& factor = a ? right : left;
    const bool scales = operation == kMultiply || (a && (operation == kDivide || operation == kFloorDivide));
    return scales && is_numeric(factor) ? rounded_timedelta(jinja::calculate(operation, length_, factor))
                                        : Value();
  }

 private:
  std::array<std::pair<std::string_view, std::int64_t>, 3> parts() const {
    return {{{"days", floor_divide(length_, kDay)},
             {"seconds", floor_modulo(length_, kDay) / kSecond},
             {"microseconds", floor_modulo(length_, kSecond)}}};
  }

  std::int64_t length_;
};

Value construct(const Call& call) {
  static constexpr std::array<std::pair<std::string_view, std::int64_t>, 7> kUnits = {{{"days", kDay},
                                                                                       {"seconds", kSecond},
                                                                                       {"microseconds", 1},
                                                                                       {"milliseconds", 1000},
                                                                                       {"minutes", kMinute},
                                                                                       {"hours", kHour},
                                                                                       {"weeks", 7 * kDay}}};
  call.accept({"days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"});
  Value total = 0;
  for (std::size_t position = 0; const auto& [name, unit] : kUnits) {
    const Value count = known(call.get_or(position++, name, 0));
    if (!is_numeric(count))
      fail(formatted("the argument `{}` must be a number, not `{}`", name, count.type_name()));
    total = calculate(Arithmetic::kAdd, total, calculate(Arithmetic::kMultiply, count, unit));
  }
  return rounded_timedelta(total);
}

}  // namespace

Value make_timedelta(std::int64_t length) { return Value::make<Timedelta>(length); }

std::optional<std::int64_t> length_of_timedelta(const Value& value) {
  const auto* const timedelta = value.as<Timedelta>();
  return timedelta == nullptr ? std::nullopt : std::optional(timedelta->length());
}

Value timedelta_class() { return make_function("timedelta", construct); }

}  // namespace headwater::jinja
