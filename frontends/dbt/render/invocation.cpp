#include "frontends/dbt/render/invocation.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/embedded_json.h"
#include "jinja/json.h"
#include "jinja/object.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

const Json& facts() {
  static const Json table = embedded_json("invocation.json");
  return table;
}

Json with_project_flags(Json defaults, const Project& project) {
  for (const auto& [name, value] : project.flags->items()) {
    if (defaults.contains(name) && !value.is_structured()) defaults[name] = value;
  }
  return defaults;
}

class BehaviorFlag final : public jinja::Object {
 public:
  explicit BehaviorFlag(bool is_on) : is_on_(is_on) {}

  std::string_view type_name() const override { return "BehaviorFlagRendered"; }
  bool truthy() const override { return is_on_; }
  Value attribute(Name name) const override {
    return name == "no_warn" || name == "setting" ? Value(is_on_) : Value();
  }

 private:
  bool is_on_;
};

class Behavior final : public jinja::Object {
 public:
  Behavior(const Project& project, const Adapter& adapter) : project_(project), adapter_(adapter) {}

  std::string_view type_name() const override { return "Behavior"; }
  /// Each release of an adapter has flags of its own, so no name is refused.
  Value attribute(Name name) const override {
    const Json& flags = project_.flags->contains(name.text()) ? *project_.flags : *adapter_.behavior_flags;
    const std::optional<bool> is_on = flag_member(flags, name.text());
    return is_on ? Value::make<BehaviorFlag>(*is_on) : Value::unknown(UnknownReason::kUnsupported);
  }

 private:
  const Project& project_;
  const Adapter& adapter_;
};

}  // namespace

Value flags_value(const Project& project) {
  const Json flags = with_project_flags(facts().at("flags"), project);
  jinja::Dict members;
  for (const auto& [name, value] : flags.items()) members.set(to_upper(name), jinja::from_json(value));
  return jinja::make_module("flags", std::move(members));
}

Json invocation_arguments(const Project& project) {
  Json arguments = facts().at("flags");
  arguments.update(facts().at("more_arguments"));
  arguments = with_project_flags(std::move(arguments), project);
  for (const std::string& name : text_list_member(facts(), "left_out_of_arguments_unless_set")) {
    if (arguments[name].is_null() || arguments[name] == false) arguments.erase(name);
  }
  arguments["vars"] = *project.flag_vars;
  const Target& target = project.target;
  if (target.choice == Target::Choice::kFlag || target.choice == Target::Choice::kEnvironment)
    arguments["target"] = target.name;
  return arguments;
}

Json metadata_variables(const Project& project) {
  constexpr std::string_view kPrefix = "DBT_ENV_CUSTOM_ENV_";
  Json variables = Json::object();
  for (const auto& [name, value] : project.environment) {
    if (name.starts_with(kPrefix)) variables[name.substr(kPrefix.size())] = value;
  }
  return variables;
}

Value behavior_value(const Project& project, const Adapter& adapter) {
  return Value::make<Behavior>(project, adapter);
}

}  // namespace headwater::dbt
