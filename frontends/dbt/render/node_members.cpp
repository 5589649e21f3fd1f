#include "frontends/dbt/render/node_members.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dbt/render/config_object.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/embedded_json.h"
#include "jinja/json.h"
#include "project/config_defaults.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// A key of the file lists the kinds that have its members.
Json read_fixed_members() {
  const Json groups = embedded_json("node_members.json");
  Json by_kind = Json::object();
  for (const auto& [kinds, members] : groups.items()) {
    for (const std::string_view kind : split_words(kinds)) by_kind[kind].update(members);
  }
  return by_kind;
}

/// A dict, with the two members that dbt's class of config adds.
Value config_instance(const NodeView& view) {
  const Value config = config_dict(view);
  jinja::Dict extra;
  for (const auto& [key, value] : config.as_dict()) {
    if (!config_defaults(view.node.kind).contains(key.as_string())) extra.set(key, value);
  }
  config.as_dict().set("extra", Value::dict(std::move(extra)));
  const auto meta_get = [meta = config_member(view, "meta")](const jinja::Call& call) {
    if (meta.is_unknown()) return meta;
    const Value* const found = meta.is_dict() ? meta.as_dict().find(call.get(0, "key")) : nullptr;
    return found == nullptr ? call.get_or(1, "default", Value::none()) : *found;
  };
  config.as_dict().set("meta_get", jinja::make_function("meta_get", meta_get));
  return config;
}

}  // namespace

const Json& fixed_members(std::string_view kind) {
  static const Json by_kind = read_fixed_members();
  const Json* const members = find_member(by_kind, kind);
  return members == nullptr ? *empty_object() : *members;
}

Value with_fixed_members(jinja::Dict entries, std::string_view kind) {
  for (const auto& [key, json] : fixed_members(kind).get_ref<const Json::object_t&>()) {
    if (entries.find_text(key) == nullptr) entries.set(key, jinja::from_json(json));
  }
  return Value::dict(std::move(entries));
}

Value without_none(std::string_view key, const Value& value) {
  if (value.is_none()) return {};
  if (!value.is_dict() || key == "meta" || key == "unrendered_config") return value;
  jinja::Dict entries;
  for (const auto& [name, member] : value.as_dict()) {
    // A setting that is a dict may be the user's own.
    Value kept = key == "config" && !member.is_none() ? member : without_none(name.str(), member);
    if (!kept.is_undefined()) entries.set(name, std::move(kept));
  }
  return Value::dict(std::move(entries));
}

Value instance_member(const NodeView& view, std::string_view name) {
  const Node& node = view.node;
  if (name == "config") return config_instance(view);
  if (name == "is_versioned") return !node.version.empty();
  if (name == "is_latest_version") return !node.version.empty() && node.version == node.latest_version;
  if (name == "is_ephemeral" || name == "is_ephemeral_model")
    return text_member(view.config, "materialized") == "ephemeral";
  const Json* const fixed = find_member(fixed_members("instance"), name);
  return fixed == nullptr ? Value() : jinja::from_json(*fixed);
}

}  // namespace headwater::dbt
