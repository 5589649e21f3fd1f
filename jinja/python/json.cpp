#include "jinja/json.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <vector>

#include "base/format.h"
#include "jinja/builtins/builtins.h"
#include "jinja/json_marks.h"
#include "jinja/modules.h"
#include "jinja/python/calendar.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/unicode.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

Value from_text(std::string_view text) {
  const auto reason = text.size() == kHoleBytes ? hole_at(text) : std::nullopt;
  return reason ? Value::unknown(*reason) : Value(text);
}

/// Text that is no date stays as it is.
Value from_iso_text(std::string_view text) {
  const std::optional<ZonedCivil> time = parse_iso_time(text);
  if (!time) return text;
  const Civil& civil = time->civil;
  if (!text.contains('T'))
    return make_date(static_cast<int>(civil.year), static_cast<int>(civil.month),
                     static_cast<int>(civil.day));
  return make_datetime(civil.since_1970(), time->offset ? fixed_zone(time->offset->from_utc) : Value::none());
}

Value key_from(std::string_view key) {
  if (!key.starts_with(kTypedKeyMark)) return key;
  key.remove_prefix(1);
  const std::optional<Value> scalar =
      key.starts_with('[') || key.starts_with('{') ? std::nullopt : parse_json(key);
  return scalar ? *scalar : from_iso_text(key);
}

/// Only the JSON that keeps the order of keys is turned into values again, so only that keeps their types.
template <typename Json>
std::string key_text(const Value& key) {
  const bool is_typed = std::is_same_v<Json, nlohmann::ordered_json> && (key.is_number() || key.is_none());
  return is_typed ? kTypedKeyMark + dump_json(key).value_or("") : key.str();
}

template <typename Json>
Value value_of(const Json& json, std::size_t depth) {
  if (json.is_binary()) return from_iso_text(std::string(json.get_binary().begin(), json.get_binary().end()));
  if (json.is_string()) return from_text(json.template get_ref<const std::string&>());
  if (json.is_boolean()) return json.template get<bool>();
  if (json.is_number_float()) return json.template get<double>();
  if (json.is_number_unsigned() &&
      json.template get<std::uint64_t>() > std::numeric_limits<std::int64_t>::max())
    return *parse_integer(std::to_string(json.template get<std::uint64_t>()));
  if (json.is_number()) return json.template get<std::int64_t>();
  if (!json.is_structured()) return Value::none();
  if (depth > kMaxNesting) return Value::unknown(UnknownReason::kUnsupported);
  if (json.is_array()) {
    std::vector<Value> items;
    items.reserve(json.size());
    for (const Json& item : json) items.push_back(value_of(item, depth + 1));
    return Value::list(std::move(items));
  }
  Dict entries;
  for (const auto& [key, member] : json.template get_ref<const typename Json::object_t&>())
    entries.set(key_from(key), value_of(member, depth + 1));
  return Value::dict(std::move(entries));
}

template <typename Json>
Json json_of(const Value& value, std::size_t depth) {
  if (value.is_undefined() || value.is_none()) return nullptr;
  if (value.is_bool()) return value.as_bool();
  if (value.is_int()) return value.as_int();
  if (value.is_float()) return value.as_float();
  if (depth > kMaxNesting) return hole_text(UnknownReason::kUnsupported);
  step();
  if (value.is_list_or_tuple() || value.is_set()) {
    Json items = Json::array();
    for (const Value members = iterate(value); const Value& item : members.as_list())
      items.push_back(json_of<Json>(item, depth + 1));
    return items;
  }
  if (!is_mapping(value)) return value.str();
  const Value entries = entries_of(value);
  if (entries.is_unknown()) return entries.str();
  Json members = Json::object();
  for (const auto& [key, member] : entries.as_dict())
    members[key_text<Json>(key)] = json_of<Json>(member, depth + 1);
  return members;
}

/// Builds values directly, which keeps integers of any size and needs no tree in between.
class Reader final : public nlohmann::json::json_sax_t {
 public:
  Value result;

  bool null() override { return add(Value::none()); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(*parse_integer(std::to_string(value))); }
  bool number_float(double value, const std::string& text) override {
    return add(parse_integer(text).value_or(value));
  }
  bool string(std::string& text) override { return add(std::string_view(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Value::dict()); }
  bool start_array(std::size_t /*size*/) override { return open(Value::list()); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool key(std::string& text) override {
    key_ = std::string_view(text);
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    return false;
  }

 private:
  bool add(Value value) {
    step();
    if (open_.empty()) {
      result = std::move(value);
    } else if (open_.back().is_list()) {
      open_.back().as_list().push_back(std::move(value));
    } else {
      open_.back().as_dict().set(key_, std::move(value));
    }
    return true;
  }
  bool open(const Value& container) {
    add(container);
    open_.push_back(container);
    return open_.size() <= kMaxNesting;
  }

  std::vector<Value> open_;
  Value key_;
};

class Writer {
 public:
  explicit Writer(const JsonStyle& style) : style_(style) {}

  /// False for a value that JSON cannot hold.
  bool write(const Value& value, std::size_t depth) {
    check_string_size(text.size());
    if (value.is_string()) {
      write_string(value.as_string());
    } else if (const auto scalar = scalar_text(value)) {
      text += *scalar;
    } else if (value.is_dict() || value.is_list_or_tuple() || value.as<NamedTuple>() != nullptr) {
      return write_container(value, depth);
    } else {
      return false;
    }
    return true;
  }

  std::string text;

 private:
  static std::optional<std::string> scalar_text(const Value& value) {
    if (value.is_none()) return "null";
    if (value.is_bool()) return value.as_bool() ? "true" : "false";
    if (value.is_float() && std::isnan(value.as_float())) return "NaN";
    if (value.is_float() && std::isinf(value.as_float()))
      return value.as_float() < 0 ? "-Infinity" : "Infinity";
    return is_numeric(value) || value.is_unknown() ? std::optional(value.str()) : std::nullopt;
  }

  void write_string(std::string_view rest) {
    constexpr std::u32string_view kSpecial = U"\"\\\n\r\t\b\f";
    constexpr std::string_view kLetters = "\"\\nrtbf";
    spend_on_bytes(rest.size());
    text += '"';
    while (!rest.empty()) {
      const bool is_hole = hole_at(rest).has_value();
      const std::uint32_t code = pop_front(rest);
      if (const std::size_t index = kSpecial.find(code); index != std::string_view::npos) {
        text += {'\\', kLetters[index]};
      } else if (is_hole || (code >= ' ' && code <= '~')) {
        append_character(text, code);
      } else if (code <= 0xFFFF) {
        text += formatted("\\u{:04x}", code);
      } else {
        text += formatted("\\u{:04x}\\u{:04x}", 0xD800 + ((code - 0x10000) >> 10U), 0xDC00 + (code & 0x3FFU));
      }
    }
    text += '"';
  }

  void break_line(std::size_t depth) {
    if (!style_.indent) return;
    check_string_size(text.size() + depth * style_.indent->size());
    text += '\n';
    for (std::size_t level = 0; level < depth; ++level) text += *style_.indent;
  }

  bool write_container(const Value& value, std::size_t depth) {
    check_value_depth(depth);
    std::vector<Value> items = iterate(value).as_list();
    spend_on_items(items.size());
    if (value.is_dict() && style_.sort_keys) sort_by_keys(items, std::vector(items), false);
    text += value.is_dict() ? '{' : '[';
    for (const Value& item : items) {
      if (&item != items.data()) text += style_.indent ? "," : ", ";
      break_line(depth + 1);
      if (value.is_dict()) {
        const std::optional<std::string> key = item.is_string() ? item.str() : scalar_text(item);
        if (!key) return false;
        write_string(*key);
        text += ": ";
      }
      const Value* const member = value.is_dict() ? value.as_dict().find(item) : &item;
      if (member == nullptr || !write(*member, depth + 1)) return false;
    }
    if (!items.empty()) break_line(depth);
    text += value.is_dict() ? '}' : ']';
    return true;
  }

  const JsonStyle& style_;
};

}  // namespace

Value from_json(const nlohmann::json& json) { return value_of(json, 0); }
Value from_json(const nlohmann::ordered_json& json) { return value_of(json, 0); }
nlohmann::json to_json(const Value& value) { return json_of<nlohmann::json>(value, 0); }
nlohmann::ordered_json to_ordered_json(const Value& value) {
  return json_of<nlohmann::ordered_json>(value, 0);
}

std::optional<Value> parse_json(std::string_view text) {
  Reader reader;
  return nlohmann::json::sax_parse(text, &reader) ? std::optional(std::move(reader.result)) : std::nullopt;
}

std::optional<std::string> dump_json(const Value& value, const JsonStyle& style) {
  Writer writer(style);
  return writer.write(value, 0) ? std::optional(std::move(writer.text)) : std::nullopt;
}

}  // namespace headwater::jinja
