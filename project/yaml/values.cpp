#include "project/yaml/values.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/text.h"
#include "jinja/json_marks.h"
#include "project/yaml/timestamps.h"

namespace headwater::project {
namespace {

/// YAML spells a word in three ways: `yes`, `Yes` and `YES`.
bool spells(std::string_view text, std::string_view word) {
  return equals_ignoring_case(text, word) && (text.substr(1) == word.substr(1) || text == to_upper(word));
}

template <typename Number>
std::optional<Number> parse_whole(std::string_view text, auto... base) {
  std::string digits(text);
  std::erase(digits, '_');
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base...);
  if (error != std::errc() || end != digits.data() + digits.size() || digits.starts_with('-'))
    return std::nullopt;
  return number;
}

/// `12:30:45` counts in sixties.
std::optional<std::int64_t> parse_sexagesimal(std::string_view text) {
  std::optional<std::int64_t> total;
  for (const std::string_view part : split(text, ':')) {
    const std::optional<std::int64_t> number = parse_whole<std::int64_t>(part, 10);
    if (!number) return std::nullopt;
    if (total &&
        (part.size() > 2 || *number >= 60 || *total >= std::numeric_limits<std::int64_t>::max() / 60)) {
      return std::nullopt;
    }
    total = total.value_or(0) * 60 + *number;
  }
  return total;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with("0x")) return parse_whole<std::int64_t>(text.substr(2), 16);
  if (text.starts_with("0b")) return parse_whole<std::int64_t>(text.substr(2), 2);
  if (text.starts_with('0')) return parse_whole<std::int64_t>(text, 8);
  return is_digit(text.front()) ? parse_sexagesimal(text) : std::nullopt;
}

/// A float needs a point, and a sign in its exponent.
std::optional<double> parse_float(std::string_view text, bool has_sign) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos) return std::nullopt;
  if (spells(text.substr(1), "inf") && point == 0) return std::numeric_limits<double>::infinity();
  if (!has_sign && (text == ".nan" || text == ".NaN" || text == ".NAN")) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  if (point == 0 ? has_sign || text.size() == 1 || !is_digit(text[1]) : !is_digit(text.front()))
    return std::nullopt;
  const std::size_t exponent = text.find_first_of("eE");
  if (exponent != std::string_view::npos && text.find_first_of("+-", exponent) != exponent + 1)
    return std::nullopt;
  if (!text.contains(':')) return parse_whole<double>(text);
  const std::optional<std::int64_t> whole = parse_sexagesimal(text.substr(0, point));
  const std::optional<double> fraction = parse_whole<double>("0" + std::string(text.substr(point)));
  if (!whole || !fraction) return std::nullopt;
  return static_cast<double>(*whole) + *fraction;
}

Json plain_scalar_or_date(std::string_view text) {
  const std::optional<std::string> timestamp = iso_timestamp(text);
  return timestamp ? Json::binary({timestamp->begin(), timestamp->end()}) : plain_scalar_value(text);
}

std::string typed_key(const YamlNode& key) {
  if (key.kind() == YamlNode::Kind::kString) return std::string(key.text());
  if (const std::optional<std::string> timestamp = iso_timestamp(key.text()))
    return jinja::kTypedKeyMark + *timestamp;
  const Json value = plain_scalar_value(key.text());
  return value.is_string() ? std::string(key.text()) : jinja::kTypedKeyMark + value.dump();
}

Json convert(const YamlNode& node, Json (*plain)(std::string_view)) {
  Json value;
  switch (node.kind()) {
    case YamlNode::Kind::kNull: break;
    case YamlNode::Kind::kPlain: return plain(node.text());
    case YamlNode::Kind::kString: return node.text();
    case YamlNode::Kind::kList:
      value = Json::array();
      for (const YamlNode& item : node.items()) value.push_back(convert(item, plain));
      break;
    case YamlNode::Kind::kMap:
      value = Json::object();
      for (const auto& [key, member] : node.entries())
        append_member(value, key.text(), convert(member, plain));
      break;
  }
  return value;
}

}  // namespace

Json plain_scalar_value(std::string_view text) {
  if (text.empty() || text == "~" || spells(text, "null")) return nullptr;
  if (spells(text, "true") || spells(text, "yes") || spells(text, "on")) return true;
  if (spells(text, "false") || spells(text, "no") || spells(text, "off")) return false;
  const bool negative = text.front() == '-';
  const bool has_sign = negative || text.front() == '+';
  const std::string_view magnitude = text.substr(has_sign ? 1 : 0);
  if (magnitude.empty() || !(is_digit(magnitude.front()) || magnitude.front() == '.')) return text;
  if (const std::optional<std::int64_t> integer = parse_integer(magnitude))
    return negative ? -*integer : *integer;
  if (const std::optional<double> number = parse_float(magnitude, has_sign))
    return negative ? -*number : *number;
  return text;
}

Json yaml_to_json(const YamlNode& node) { return convert(node, plain_scalar_value); }

Json yaml_to_vars(const YamlNode& node) { return with_typed_keys(convert(node, plain_scalar_or_date), node); }

Json with_typed_keys(Json value, const YamlNode& node) {
  if (node.is_list()) {
    for (std::size_t i = 0; i < node.items().size(); ++i)
      value[i] = with_typed_keys(std::move(value[i]), node.items()[i]);
  }
  if (!node.is_map()) return value;
  Json members = Json::object();
  auto member = value.begin();
  for (const auto& [key, written] : node.entries())
    append_member(members, typed_key(key), with_typed_keys(std::move(*member++), written));
  return members;
}

void append_member(Json& object, std::string_view new_key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(new_key, std::move(value));
}

}  // namespace headwater::project
