#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "jinja/value.h"

namespace headwater::jinja {

/// A fresh value. A string that is nothing but a hole becomes an unknown value.
Value from_json(const nlohmann::json& json);
Value from_json(const nlohmann::ordered_json& json);

/// Takes any value: undefined becomes null, an unknown value a hole, and an object that is no mapping its
/// text.
nlohmann::json to_json(const Value& value);
nlohmann::ordered_json to_ordered_json(const Value& value);

/// Python's `json.loads`. Nothing if `text` is not JSON.
std::optional<Value> parse_json(std::string_view text);

struct JsonStyle {
  bool sort_keys = false;
  std::optional<std::string> indent;
};

/// Python's `json.dumps`. Nothing for a value that Python cannot serialise.
std::optional<std::string> dump_json(const Value& value, const JsonStyle& style = {});

}  // namespace headwater::jinja
