#include "frontends/dbt/render/external_location.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/unknown.h"

namespace headwater::dbt {
namespace {

/// The root project's config comes before the source's own, and a config before its `meta`.
const Json* find_setting(const Node& source, std::string_view key) {
  for (const bool in_meta : {false, true}) {
    for (const Json* config : {source.config_overrides.get(), source.config.get()}) {
      if (in_meta) config = find_member(*config, "meta");
      if (const Json* const value = config == nullptr ? nullptr : find_member(*config, key)) return value;
    }
  }
  return nullptr;
}

std::string source_setting(const Node& source, std::string_view key) {
  const std::string unknown = hole_text(UnknownReason::kUnsupported);
  if (const Json* const value = find_setting(source, key)) return scalar_text(*value).value_or(unknown);
  if (key == "name") return source.name.str();
  if (key == "identifier") return source.source->identifier;
  if (key == "schema") return source.source->schema;
  return key == "database" ? source.source->database : unknown;
}

struct Placeholder {
  std::string_view key;
  std::size_t size = 0;
};

/// The `{key}`, `%(key)s`, `${key}` or `$key` that `text` starts with.
Placeholder placeholder_at(std::string_view text) {
  const auto between = [&](std::size_t start, std::string_view close) {
    const std::size_t end = std::min(text.find(close), text.size());
    return Placeholder{text.substr(0, end).substr(std::min(start, end)), end + close.size()};
  };
  if (text.starts_with('{')) return between(1, "}");
  if (text.starts_with('%')) return between(2, ")s");
  if (text.starts_with("${")) return between(2, "}");
  std::size_t end = 1;
  while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]) || text[end] == '_')) ++end;
  return {text.substr(1, end - 1), end};
}

/// `marks` are those that have a meaning to the formatter. Doubled, each stands for itself.
std::string filled_in(std::string_view rest, std::string_view marks, const Node& source) {
  constexpr std::size_t kLongest = 1 << 16;
  std::string text;
  for (std::size_t at = rest.find_first_of(marks); at != std::string_view::npos;
       at = rest.find_first_of(marks)) {
    text += rest.substr(0, at);
    rest.remove_prefix(at);
    const bool is_doubled = rest.size() > 1 && rest[0] == rest[1];
    const Placeholder placeholder = is_doubled ? Placeholder{.size = 2} : placeholder_at(rest);
    text += is_doubled ? std::string(1, rest[0]) : source_setting(source, placeholder.key);
    rest.remove_prefix(std::min(placeholder.size, rest.size()));
    if (text.size() > kLongest) return hole_text(UnknownReason::kUnsupported);
  }
  return text.append(rest);
}

}  // namespace

std::string external_location(const Node& source) {
  const Json* const pattern = find_setting(source, "external_location");
  if (pattern == nullptr || !pattern->is_string() || find_setting(source, "plugin") != nullptr) return "";
  const Json* const formatter = find_setting(source, "formatter");
  const std::string style = formatter == nullptr ? "" : scalar_text(*formatter).value_or("");
  const std::string_view marks = style == "oldstyle" ? "%" : style == "template" ? "$" : "{}";
  std::string location = filled_in(pattern->get_ref<const std::string&>(), marks, source);
  if (location.contains('(') || location.starts_with('\'')) return location;
  std::string quoted = "'";
  for (const char c : location) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

}  // namespace headwater::dbt
