#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/modules.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/unicode.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

/// A method that is not called at once, as in `{% set add = items.append %}`.
class BoundMethod final : public Object {
 public:
  BoundMethod(Value receiver, Name name, Builtin method)
      : receiver_(std::move(receiver)), name_(name), method_(method) {}

  std::string_view type_name() const override { return "builtin_function_or_method"; }
  std::string repr() const override {
    return formatted("<built-in method {} of {} object>", name_.text(), receiver_.type_name());
  }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override { return method_({call, call.renderer, receiver_}); }

 private:
  Value receiver_;
  Name name_;
  Builtin method_;
};

/// The positions that a slice picks.
struct SliceBounds {
  std::int64_t start;
  std::int64_t stop;
  std::int64_t step;

  SliceBounds(std::size_t count, const Value& first, const Value& last, const Value& stride) {
    const auto size = static_cast<std::int64_t>(count);
    step = stride.is_none() ? 1 : std::clamp(stride.as_int(), -size - 1, size + 1);
    if (step == 0) fail("the step of a slice cannot be zero");
    const std::int64_t low = step > 0 ? 0 : -1;
    const std::int64_t high = low + size;
    const auto place = [&](const Value& bound, std::int64_t fallback) {
      if (bound.is_none()) return fallback;
      return std::clamp(bound.as_int() < 0 ? bound.as_int() + size : bound.as_int(), low, high);
    };
    start = place(first, step > 0 ? low : high);
    stop = place(last, step > 0 ? high : low);
  }

  template <typename Result, typename Items>
  Result pick(const Items& items) const {
    Result picked;
    for (std::int64_t index = start; step > 0 ? index < stop : index > stop; index += step)
      picked.push_back(items[static_cast<std::size_t>(index)]);
    return picked;
  }
};

Value slice_string(std::string_view text, const Value& start, const Value& stop, const Value& step) {
  spend_on_bytes(text.size());
  if (is_ascii(text)) return SliceBounds(text.size(), start, stop, step).pick<std::string>(text);
  spend_on_items(text.size());
  const std::vector<std::string_view> characters = characters_of(text);
  std::string result;
  for (const std::string_view character :
       SliceBounds(characters.size(), start, stop, step).pick<std::vector<std::string_view>>(characters))
    result += character;
  return result;
}

std::optional<std::size_t> position_in(std::size_t count, const Value& key) {
  const auto size = static_cast<std::int64_t>(count);
  if (!key.is_integral() || key.as_int() < -size || key.as_int() >= size) return std::nullopt;
  return key.as_int() < 0 ? key.as_int() + size : key.as_int();
}

/// `find` looks the key up in a `Dict`.
template <typename Find>
Value member_of(const Value& dict, Find find) {
  const Dict& entries = dict.peek_dict();
  const Value* const found = find(entries);
  if (found == nullptr) return entries.unknown_key() ? Value::unknown(*entries.unknown_key()) : Value();
  const bool is_container = found->is_list_or_tuple() || found->is_dict() || found->is_set();
  return is_container ? *find(dict.as_dict()) : *found;
}

/// `value[key]`, without falling back on an attribute.
Value get_own_item(const Value& value, const Value& key) {
  if (value.is_dict()) return member_of(value, [&](const Dict& entries) { return entries.find(key); });
  if (value.is_list_or_tuple()) {
    const auto position = position_in(value.as_list().size(), key);
    return position ? value.as_list()[*position] : Value();
  }
  if (value.is_string() && key.is_integral()) {
    if (const auto reason = value.unknown_reason()) return Value::unknown(*reason);
    const auto position = position_in(static_cast<std::size_t>(length_of(value).as_int()), key);
    if (!position) return {};
    const std::string_view rest = value.as_string().substr(byte_offset(value.as_string(), *position));
    return rest.substr(0, byte_offset(rest, 1));
  }
  return value.is_object() ? value.as_object().item(key) : Value();
}

Value pairs_to_dict(const Value& pairs) {
  Value items = iterate(pairs);
  if (items.is_unknown()) return items;
  Dict entries;
  for (const Value& item : items.as_list()) {
    Value pair = iterate(item);
    if (pair.is_unknown()) return pair;
    if (pair.as_list().size() != 2)
      fail(formatted("a dict is made of pairs, and `{}` is not one", item.repr()));
    entries.set(pair.as_list()[0], pair.as_list()[1]);
  }
  return Value::dict(std::move(entries));
}

}  // namespace

Value get_own_attribute(const Value& value, Name name) {
  if (const Builtin method = find_method(value, name)) return Value::make<BoundMethod>(value, name, method);
  if (value.is_object()) return value.as_object().attribute(name);
  if (value.is_number() && (name == "real" || name == "imag"))
    return name == "real" ? value : calculate(Arithmetic::kSubtract, value, value);
  if (value.is_int() && (name == "numerator" || name == "denominator"))
    return name == "numerator" ? value : 1;
  return {};
}

Value get_attribute(const Value& value, Name name) {
  if (value.is_unknown()) return value;
  if (Value attribute = get_own_attribute(value, name); !attribute.is_undefined()) return attribute;
  if (value.is_dict())
    return member_of(value, [&](const Dict& entries) { return entries.find_text(name.text()); });
  return value.is_object() ? value.as_object().item(name.text()) : Value();
}

Value get_item(const Value& value, const Value& key) {
  constexpr std::size_t kLongestAttribute = 40;
  if (value.is_unknown()) return value;
  if (const auto reason = key.unknown_reason()) return Value::unknown(*reason);
  Value item = get_own_item(value, key);
  if (!item.is_undefined() || !key.is_string() || key.as_string().size() > kLongestAttribute) return item;
  return get_own_attribute(value, Name(key.as_string()));
}

Value get_slice(const Value& value, const Value& start, const Value& stop, const Value& step) {
  for (const Value* const operand : {&value, &start, &stop, &step}) {
    if (const auto reason = operand->unknown_reason()) return Value::unknown(*reason);
    if (operand != &value && !operand->is_none() && !operand->is_integral())
      fail(formatted("the bounds of a slice are integers, not `{}`", operand->type_name()));
  }
  if (value.is_string()) return slice_string(value.as_string(), start, stop, step);
  if (const auto* const range = value.as<Range>()) {
    const SliceBounds bounds(static_cast<std::size_t>(range->size()), start, stop, step);
    const Value stride = calculate(Arithmetic::kMultiply, bounds.step, range->stride());
    if (stride.is_int())
      return Value::make<Range>(range->at(bounds.start), range->at(bounds.stop), stride.as_int());
  }
  Value items = value.is_object() && !is_mapping(value) && value.as<Generator>() == nullptr
                    ? value.as_object().items()
                    : value;
  if (items.is_unknown()) return items;
  if (!items.is_list_or_tuple()) fail(formatted("cannot slice `{}`", value.type_name()));
  auto picked =
      SliceBounds(items.as_list().size(), start, stop, step).pick<std::vector<Value>>(items.as_list());
  return items.is_list() ? Value::list(std::move(picked)) : Value::tuple(std::move(picked));
}

Value iterate(const Value& value) {
  if (value.is_list_or_tuple()) return value;
  if (const auto reason = value.unknown_reason()) return Value::unknown(*reason);
  std::vector<Value> items;
  if (value.is_dict() || value.is_set()) {
    items.reserve(value.as_dict().size());
    for (const Dict::Entry& entry : value.as_dict()) items.push_back(entry.key);
  } else if (value.is_string()) {
    check_item_count(count_code_points(value.as_string()));
    for (const std::string_view character : characters_of(value.as_string())) items.emplace_back(character);
  } else if (!value.is_undefined()) {
    Value own = value.is_object() ? value.as_object().items() : Value();
    if (own.is_undefined()) fail(formatted("cannot iterate over `{}`", value.type_name()));
    return own;
  }
  return Value::list(std::move(items));
}

Value known_items(const Value& value) { return known(iterate(value)); }

Value length_of(const Value& value) {
  if (const auto reason = value.unknown_reason()) return Value::unknown(*reason);
  if (value.is_string()) {
    spend_on_bytes(value.as_string().size());
    return count_code_points(value.as_string());
  }
  if (value.is_dict() || value.is_set()) return value.peek_dict().size();
  if (value.as<Generator>() != nullptr) fail("a generator has no length", "pass it through `| list` first");
  if (!is_iterable(value)) fail(formatted("`{}` has no length", value.type_name()));
  const Value items = iterate(value);
  return items.is_unknown() ? items : Value(items.as_list().size());
}

bool is_iterable(const Value& value) {
  if (!value.is_object()) return value.is_undefined() || value.kind() >= Value::Kind::kString;
  return is_mapping(value) || value.as<Generator>() != nullptr || !value.as_object().items().is_undefined();
}

bool is_mapping(const Value& value) {
  return value.is_dict() || (value.is_object() && value.as_object().is_mapping());
}

Value entries_of(const Value& value) {
  if (value.is_dict()) return value;
  if (!is_mapping(value)) return pairs_to_dict(value);
  Value keys = value.as_object().items();
  if (keys.is_unknown()) return keys;
  Dict entries;
  if (keys.is_list_or_tuple()) {
    for (const Value& key : keys.as_list()) entries.set(key, value.as_object().item(key));
  }
  return Value::dict(std::move(entries));
}

Value make_set(const Value& items) {
  Value members = iterate(items);
  if (members.is_unknown()) return members;
  Dict set;
  for (const Value& member : members.as_list()) set.set(member, Value::none());
  return Value::set(std::move(set));
}

}  // namespace headwater::jinja
