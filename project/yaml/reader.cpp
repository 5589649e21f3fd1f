#include "project/yaml/reader.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "jinja/template.h"
#include "project/yaml/timestamps.h"
#include "project/yaml/values.h"

namespace headwater::project {
namespace {

constexpr YamlNode kAbsent;

bool is_rendered_late(std::string_view key) {
  if (key.starts_with('+')) key.remove_prefix(1);
  return key == "pre-hook" || key == "post-hook" || key == "pre_hook" || key == "post_hook" ||
         key == "loaded_at_query" || key == "description";
}

std::string_view shape_of(const YamlNode& node) {
  if (node.is_map()) return "a mapping";
  return node.is_list() ? "a list" : "a single value";
}

std::string quoted_key(std::string_view key) { return formatted("`{}`", key); }

}  // namespace

void YamlReader::report(const YamlNode& node, std::string message, std::string help) {
  findings_.add_broken({.rule = rules::kInvalidProject,
                        .location = locate(node),
                        .message = std::move(message),
                        .help = std::move(help)});
}

bool YamlReader::is_template(const YamlNode& node) const {
  return render_ && jinja::has_template_syntax(node.text());
}

void YamlReader::report_shape(const YamlNode& node, std::string_view subject, std::string_view expected) {
  if (node.is_null()) return;
  report(node, formatted("{} must be {}, not {}", subject, expected, shape_of(node)),
         find_misplaced_no_break_space(node.text()) ? std::string(kReplaceNoBreakSpace)
         : expected == "a list"                     ? "start each item with `- `"
                                                    : "");
}

const YamlNode& YamlReader::root() {
  if (!document_.root.is_map()) report_shape(document_.root, "the file", "a mapping");
  return document_.root;
}

Json YamlReader::value(const YamlNode& node) {
  if (is_template(node)) return render_(node.text(), locate(node), findings_);
  if (node.is_list()) {
    Json items = Json::array();
    for (const YamlNode& item : node.items()) items.push_back(value(item));
    return items;
  }
  if (node.kind() == YamlNode::Kind::kPlain) {
    // dbt turns a timestamp into text when it renders a file.
    if (std::optional<std::string> timestamp = iso_timestamp(node.text())) return std::move(*timestamp);
  }
  if (!node.is_map()) return yaml_to_json(node);
  Json members = Json::object();
  for (const auto& [key, member] : node.entries()) {
    Json read = is_rendered_late(key.text()) ? yaml_to_json(member) : value(member);
    if (key.text() == "meta" || key.text() == "+meta") read = with_typed_keys(std::move(read), member);
    append_member(members, key.text(), std::move(read));
  }
  return members;
}

const YamlNode& YamlReader::mapping(const YamlNode& map, std::string_view key) {
  const YamlNode& member = map[key];
  if (member.is_map() || member.is_null()) return member;
  report_shape(member, quoted_key(key), "a mapping");
  return kAbsent;
}

std::span<const YamlNode> YamlReader::list(const YamlNode& map, std::string_view key) {
  const YamlNode& member = map[key];
  if (!member.is_list() && !member.is_null() && !is_template(member))
    report_shape(member, quoted_key(key), "a list");
  return member.items();
}

Json YamlReader::object(const YamlNode& map, std::string_view key) {
  Json members = value(is_template(map[key]) ? map[key] : mapping(map, key));
  return members.is_object() ? std::move(members) : Json::object();
}

std::optional<std::string> YamlReader::text(const YamlNode& map, std::string_view key) {
  const YamlNode& member = map[key];
  if (is_template(member)) return scalar_text(value(member));
  // What is written counts, so that a column named `no` or `010` keeps its name.
  if (member.is_scalar()) return std::string(member.text());
  if (!member.is_null()) report_shape(member, quoted_key(key), "a single value");
  return std::nullopt;
}

std::optional<bool> YamlReader::flag(const YamlNode& map, std::string_view key) {
  const Json member = value(map[key]);
  return member.is_boolean() ? std::optional(member.get<bool>()) : std::nullopt;
}

std::vector<std::string> YamlReader::texts(const YamlNode& map, std::string_view key) {
  const YamlNode& member = map[key];
  if (member.is_null()) return {};
  if (member.is_map()) report_shape(member, quoted_key(key), "a list");
  return scalar_texts(value(member));
}

std::vector<YamlReader::NamedEntry> YamlReader::named_entries(const YamlNode& map, std::string_view key) {
  std::vector<NamedEntry> entries;
  for (const YamlNode& item : list(map, key)) {
    if (!item.is_map()) {
      report_shape(item, formatted("an item of `{}`", key), "a mapping with a `name`");
    } else if (item["name"].is_null()) {
      report(item.entries().empty() ? item : item.entries().front().key,
             formatted("this item of `{}` has no `name`", key));
    } else if (std::optional<std::string> name = text(item, "name")) {
      entries.push_back({std::move(*name), item});
    }
  }
  return entries;
}

}  // namespace headwater::project
