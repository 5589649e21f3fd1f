#include "frontends/dbt/render/config_object.h"

#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "base/format.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/members.h"
#include "frontends/dbt/render/node_values.h"
#include "frontends/dbt/render/render_hook.h"
#include "jinja/json.h"
#include "project/config_defaults.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

Value entry_value(std::string_view key, const Json& json) {
  Value value = jinja::from_json(json);
  if ((key != "pre-hook" && key != "post-hook") || !value.is_list()) return value;
  for (Value& hook : value.as_list()) {
    if (hook.is_string())
      hook = Value::dict({{"sql", hook}, {"transaction", true}, {"index", Value::none()}});
  }
  return value;
}

/// A setting with fixed members, such as `contract`, keeps the defaults of those that are left out.
Value value_over(const Json& defaults, std::string_view key, const Json& json) {
  const Json* const members = json.is_object() ? find_member(defaults, key) : nullptr;
  if (members == nullptr || !members->is_object() || members->empty()) return entry_value(key, json);
  Json whole = *members;
  whole.update(json);
  return jinja::from_json(whole);
}

void note_call(const Call& call, const jinja::Dict& settings) {
  const Parsing* parsing = Context::of(call).parsing;
  if (parsing == nullptr) return;
  const std::optional<UnknownReason> condition = call.renderer.unknown_condition();
  Json overlay = Json::object();
  for (const auto& [key, value] : settings) {
    overlay[key.str()] = condition ? Json(hole_text(*condition)) : jinja::to_ordered_json(value);
  }
  merge_config(parsing->config_calls, overlay);
}

Value set(const Call& call) {
  if (call.get(0, "name") == Value("sql_header")) note_header(call, call.get(1, "value"));
  note_call(call, {{call.get(0, "name"), call.get(1, "value")}});
  return "";
}

template <bool kInMeta, bool kRequired>
Value get_setting(const Call& call) {
  const Context& context = Context::of(call);
  // While dbt parses, the config is not known yet.
  if (context.parsing != nullptr) return "";
  const std::string_view name = call.string(0, "name");
  Value found;
  if (context.execution != nullptr) {
    found = kInMeta ? jinja::get_item(config_member(context.view, "meta"), name)
                    : config_member(context.view, name);
  }
  if (!found.is_undefined()) return found;
  if (kRequired) jinja::fail(formatted("the config `{}` is required, but is not set", name));
  return call.get_or(1, "default", Value::none());
}

Value persists_docs(const Call& call, std::string_view of) {
  const Value asked = jinja::get_item(config_member(Context::of(call).view, "persist_docs"), of);
  return asked.is_undefined() ? Value(false) : asked;
}

class Config final : public jinja::Object {
 public:
  explicit Config(Context& context) : context_(context) {}

  std::string_view type_name() const override { return "config"; }
  jinja::Native method(Name name) const override {
    static const Members<jinja::Native> methods = {
        {"get", get_setting<false, false>},
        {"require", get_setting<false, true>},
        {"meta_get", get_setting<true, false>},
        {"meta_require", get_setting<true, true>},
        {"set", set},
        {"persist_column_docs", [](const Call& call) { return persists_docs(call, "columns"); }},
        {"persist_relation_docs", [](const Call& call) { return persists_docs(call, "relation"); }},
    };
    return methods.find(name);
  }
  Value attribute(Name name) const override {
    return name == "model" ? node_instance(context_.library, context_.view) : Value();
  }

  bool is_callable() const override { return true; }
  Value call(const Call& call) const override {
    if (context_.parsing == nullptr) return "";
    const bool has_one_dict = call.positional.size() == 1 && call.keyword_names.empty();
    if (has_one_dict && call.positional.front().is_unknown()) {
      // It may hold any setting, and so a hook with a `ref`.
      context_.parsing->result.knows_all_dependencies = false;
      return "";
    }
    if (has_one_dict && call.positional.front().is_dict()) {
      note_call(call, call.positional.front().as_dict());
      return "";
    }
    if (!call.positional.empty() || call.keyword_names.empty()) {
      jinja::fail("`config` takes either keyword arguments or one dict");
    }
    jinja::Dict settings;
    for (std::size_t index = 0; index < call.keyword_names.size(); ++index) {
      settings.set(call.keyword_names[index].text(), call.keyword_values[index]);
    }
    note_call(call, settings);
    return "";
  }

 private:
  Context& context_;
};

}  // namespace

Value config_value(Context& context) { return Value::make<Config>(context); }

Value config_dict(const NodeView& view) {
  const Json& defaults = config_defaults(view.node.kind);
  jinja::Dict entries;
  for (const auto& [key, json] : defaults.get_ref<const Json::object_t&>())
    entries.set(key, entry_value(key, json));
  for (const auto& [key, json] : view.config.get_ref<const Json::object_t&>())
    entries.set(key, value_over(defaults, key, json));
  return Value::dict(std::move(entries));
}

Value config_member(const NodeView& view, std::string_view key) {
  key = canonical_key(key);
  const Json& defaults = config_defaults(view.node.kind);
  if (const auto own = view.config.find(key); own != view.config.end())
    return value_over(defaults, key, *own);
  const auto found = defaults.find(key);
  return found == defaults.end() ? Value() : entry_value(key, *found);
}

}  // namespace headwater::dbt
