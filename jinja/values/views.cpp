#include "jinja/values/views.h"

#include "base/format.h"
#include "jinja/modules.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"

namespace headwater::jinja {

Value Generator::items() const {
  if (failure_) throw Error(*failure_);
  items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(std::exchange(position_, 0)));
  return Value::list(std::exchange(items_, {}));
}

std::optional<Value> Generator::next() {
  if (position_ < items_.size()) return items_[position_++];
  if (failure_) throw Error(*failure_);
  return std::nullopt;
}

Value Generator::advance_to(const Value& wanted) {
  Value found = false;
  while (const std::optional<Value> item = next()) {
    Value matches = equal(*item, wanted);
    if (matches.is_bool() && matches.as_bool()) return true;
    if (matches.is_unknown()) found = std::move(matches);
  }
  return found;
}

std::string_view DictView::type_name() const {
  if (part_ == Part::kKeys) return "dict_keys";
  return part_ == Part::kValues ? "dict_values" : "dict_items";
}

const Value& DictView::known_dict() const { return known(dict_); }

Value DictView::items() const {
  if (dict_.is_unknown()) return dict_;
  std::vector<Value> items;
  items.reserve(dict_.as_dict().size());
  for (const Dict::Entry& entry : dict_.as_dict()) {
    if (part_ == Part::kItems) {
      std::vector<Value> pair(2);
      pair[0] = entry.key;
      pair[1] = entry.value;
      items.push_back(Value::tuple(std::move(pair)));
    } else {
      items.push_back(part_ == Part::kKeys ? entry.key : entry.value);
    }
  }
  return Value::list(std::move(items));
}

std::string DictView::repr() const { return formatted("{}({})", type_name(), items().repr()); }

bool DictView::equals(const Value& other) const {
  const auto* const view = other.as<DictView>();
  if (part_ == Part::kValues || (view == nullptr ? !other.is_set() : view->part_ == Part::kValues))
    return false;
  return make_set(items()) == make_set(other);
}

Value DictView::calculate(Arithmetic operation, const Value& left, const Value& right) const {
  if (operation != Arithmetic::kSubtract || part_ == Part::kValues) return {};
  return jinja::calculate(operation, make_set(left), make_set(right));
}

Range::Range(std::int64_t start, std::int64_t stop, std::int64_t step)
    : start_(start), stop_(stop), step_(step) {
  if (step == 0) fail("the step of a range cannot be zero");
  if (step > 0 ? start >= stop : start <= stop) return;
  // Unsigned, so that the distance between any two integers fits.
  const auto distance = [](std::int64_t low, std::int64_t high) {
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  };
  const std::uint64_t last = step > 0 ? (distance(start, stop) - 1) / distance(0, step)
                                      : (distance(stop, start) - 1) / distance(step, 0);
  if (last >= kMaxRange) fail(formatted("a range cannot hold more than {} numbers", kMaxRange));
  size_ = static_cast<std::int64_t>(last) + 1;
}

std::int64_t Range::at(std::int64_t index) const {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(start_) +
                                   static_cast<std::uint64_t>(index) * static_cast<std::uint64_t>(step_));
}

Value Range::attribute(Name name) const {
  if (name == "start") return start_;
  if (name == "stop") return stop_;
  return name == "step" ? Value(step_) : Value();
}

Value Range::item(const Value& key) const {
  if (!key.is_integral() || key.as_int() < -size_ || key.as_int() >= size_) return {};
  return at(key.as_int() < 0 ? key.as_int() + size_ : key.as_int());
}

Value Range::items() const {
  std::vector<Value> numbers;
  numbers.reserve(static_cast<std::size_t>(size_));
  for (std::int64_t index = 0; index < size_; ++index) numbers.emplace_back(at(index));
  return Value::list(std::move(numbers));
}

std::string Range::repr() const {
  return step_ == 1 ? formatted("range({}, {})", start_, stop_)
                    : formatted("range({}, {}, {})", start_, stop_, step_);
}

bool Range::equals(const Value& other) const {
  return other.as<Range>() != nullptr && items() == other.as_object().items();
}

Value NamedTuple::attribute(Name name) const {
  for (std::size_t index = 0; index < names_.size(); ++index) {
    if (name == names_[index]) return tuple_.as_list()[index];
  }
  return {};
}

}  // namespace headwater::jinja
