#include "frontends/dbt/render/data_functions.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/hash.h"
#include "base/text.h"
#include "frontends/dbt/render/md5.h"
#include "frontends/dbt/render/yaml_values.h"
#include "jinja/json.h"
#include "jinja/modules.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

Value fallback(const Call& call) { return call.get_or(1, "default", Value::none()); }

bool is_iterable(const Value& value) { return !value.is_none() && !value.is_number() && !value.is_macro(); }

Value fromjson(const Call& call) {
  if (const auto reason = call.get(0, "string").unknown_reason()) return Value::unknown(*reason);
  return jinja::parse_json(call.string(0, "string")).value_or(fallback(call));
}

Value tojson(const Call& call) {
  const Value& value = call.get(0, "value");
  if (const auto reason = value.unknown_within()) return Value::unknown(*reason);
  std::optional<std::string> text =
      jinja::dump_json(value, {.sort_keys = call.flag_or(2, "sort_keys", false)});
  if (!text) jinja::fail("`tojson` was given a value that JSON cannot hold");
  return std::move(*text);
}

Value fromyaml(const Call& call) {
  const Value& text = call.get(0, "value");
  if (const auto reason = text.unknown_reason()) return Value::unknown(*reason);
  return text.is_string() ? parse_yaml_value(text.as_string()).value_or(fallback(call)) : fallback(call);
}

Value toyaml(const Call& call) {
  const Value& value = call.get(0, "value");
  if (const auto reason = value.unknown_within()) return Value::unknown(*reason);
  std::optional<std::string> text = dump_yaml_value(value, call.flag_or(2, "sort_keys", false));
  return text ? Value(std::move(*text)) : fallback(call);
}

Value local_md5(const Call& call) {
  if (const auto reason = call.unknown_argument()) return Value::unknown(*reason);
  return md5_hex(call.string(0, "value"));
}

Value set_strict(const Call& call) { return jinja::make_set(call.get(0, "value")); }

Value set_or_default(const Call& call) {
  return is_iterable(call.get(0, "value")) ? set_strict(call) : fallback(call);
}

Value zip_strict(const Call& call) {
  std::vector<Value> inputs;
  std::size_t size = call.positional.empty() ? 0 : std::numeric_limits<std::size_t>::max();
  for (const Value& argument : call.positional) {
    const Value& items = inputs.emplace_back(jinja::iterate(argument));
    if (items.is_unknown()) return items;
    size = std::min(size, items.as_list().size());
  }
  std::vector<Value> rows;
  for (std::size_t index = 0; index < size; ++index) {
    std::vector<Value> row;
    row.reserve(inputs.size());
    for (const Value& items : inputs) row.push_back(items.as_list()[index]);
    rows.push_back(Value::tuple(std::move(row)));
  }
  return Value::list(std::move(rows));
}

Value zip_or_default(const Call& call) {
  if (std::ranges::all_of(call.positional, is_iterable)) return zip_strict(call);
  return call.get_or(Call::kKeywordOnly, "default", Value::none());
}

Value diff_of_two_dicts(const Call& call) {
  if (const auto reason = call.unknown_argument()) return Value::unknown(*reason);
  const Value& wanted = call.get(0, "dict_a");
  const Value& present = call.get(1, "dict_b");
  if (!wanted.is_dict() || !present.is_dict()) jinja::fail("`diff_of_two_dicts` takes two dicts of lists");
  StringMap<StringSet> had;
  for (const auto& [key, members] : present.as_dict()) {
    const Value items = jinja::iterate(members);
    StringSet& names = had[to_lower(key.str())];
    for (const Value& item : items.as_list()) names.insert(to_lower(item.str()));
  }
  jinja::Dict difference;
  for (const auto& [key, members] : wanted.as_dict()) {
    const auto known = had.find(to_lower(key.str()));
    std::vector<Value> rest = jinja::iterate(members).as_list();
    if (known != had.end())
      std::erase_if(rest, [&](const Value& item) { return known->second.contains(to_lower(item.str())); });
    if (known == had.end() || !rest.empty()) difference.set(key, Value::list(std::move(rest)));
  }
  return Value::dict(std::move(difference));
}

Value print_nothing(const Call& /*call*/) { return ""; }

}  // namespace

const Members<jinja::Native>& data_functions() {
  static const Members<jinja::Native> table = {
      {"diff_of_two_dicts", diff_of_two_dicts},
      {"fromjson", fromjson},
      {"fromyaml", fromyaml},
      {"local_md5", local_md5},
      {"log", print_nothing},
      // These are all zeros unless dbt is told to trace its run.
      {"otel_span_id", [](const Call&) { return Value(std::string(16, '0')); }},
      {"otel_trace_id", [](const Call&) { return Value(std::string(32, '0')); }},
      {"print", print_nothing},
      {"set", set_or_default},
      {"set_strict", set_strict},
      {"tojson", tojson},
      {"toyaml", toyaml},
      {"zip", zip_or_default},
      {"zip_strict", zip_strict},
  };
  return table;
}

}  // namespace headwater::dbt
