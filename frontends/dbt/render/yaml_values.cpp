#include "frontends/dbt/render/yaml_values.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.h"
#include "jinja/json.h"
#include "project/yaml/document.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

bool needs_quotes(const std::string& text) {
  if (text.empty() || trim(text) != text || !plain_scalar_value(text).is_string()) return true;
  const bool starts_with_mark =
      std::string_view("#,[]{}&*!|>'\"%@`").contains(text.front()) ||
      (std::string_view("-?:").contains(text.front()) && (text.size() == 1 || text[1] == ' '));
  const bool is_date = text.size() >= 10 && is_digit(text[0]) && text[4] == '-' && text[7] == '-';
  return starts_with_mark || is_date || text.contains(": ") || text.contains(" #") || text.ends_with(':');
}

std::string scalar_yaml(const Json& value) {
  if (!value.is_string()) return value.dump();
  const auto& text = value.get_ref<const std::string&>();
  if (std::ranges::any_of(text, [](char c) { return c < ' ' || c > '~'; })) return value.dump(-1, ' ', true);
  if (!needs_quotes(text)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

bool is_block(const Json& value) { return value.is_structured() && !value.empty(); }

/// The first line's indentation has been written.
void write(const Json& value, std::size_t indent, std::string& out) {
  if (!is_block(value)) {
    out.append(scalar_yaml(value)).append("\n");
    return;
  }
  bool is_first = true;
  for (const auto& [key, member] : value.items()) {
    if (!std::exchange(is_first, false)) out.append(indent, ' ');
    if (value.is_array()) {
      write(member, indent + 2, out.append("- "));
      continue;
    }
    const std::size_t inner = member.is_array() ? indent : indent + 2;
    out.append(scalar_yaml(key)).append(is_block(member) ? ":\n" + std::string(inner, ' ') : ": ");
    write(member, inner, out);
  }
}

}  // namespace

std::optional<jinja::Value> parse_yaml_value(std::string_view text) {
  const auto document = parse_yaml(make_source_file("", std::string(text)));
  if (!document) return std::nullopt;
  return jinja::from_json(yaml_to_vars((*document)->root));
}

std::optional<std::string> dump_yaml_value(const jinja::Value& value, bool sort_keys) {
  const std::optional<std::string> text = jinja::dump_json(value, {.sort_keys = sort_keys});
  const Json json = Json::parse(text.value_or(""), nullptr, false);
  if (json.is_discarded()) return std::nullopt;
  std::string out;
  write(json, 0, out);
  return json.is_structured() || out.starts_with('\'') ? out : out + "...\n";
}

}  // namespace headwater::dbt
