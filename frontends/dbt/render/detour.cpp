#include "frontends/dbt/render/detour.h"

#include <algorithm>

#include "jinja/renderer.h"
#include "jinja/values/operators.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// Answers for some keys of a mapping such as `target`, or some arguments of a function such as `var`.
class Overlay final : public jinja::Object {
 public:
  Overlay(Name name, Value global, std::span<const Setting> settings)
      : name_(name), global_(std::move(global)), settings_(settings) {}

  std::string_view type_name() const override { return global_.type_name(); }
  std::string repr() const override { return global_.repr(); }
  bool is_mapping() const override { return jinja::is_mapping(global_); }
  bool is_callable() const override { return jinja::is_callable(global_); }
  Value items() const override { return is_mapping() ? jinja::iterate(global_) : Value(); }

  Value item(const Value& key) const override {
    const Setting* const setting = find(key);
    return setting != nullptr ? setting->value : jinja::get_item(global_, key);
  }

  Value call(const jinja::Call& call) const override {
    const Setting* const setting = call.positional.empty() ? nullptr : find(call.positional.front());
    return setting != nullptr ? setting->value.private_copy() : call.renderer.call(global_, call);
  }

 private:
  const Setting* find(const Value& key) const {
    const auto found = std::ranges::find_if(settings_, [&](const Setting& setting) {
      return setting.owner == name_ && key.is_string() && key.as_string() == setting.key;
    });
    return found == settings_.end() ? nullptr : &*found;
  }

  Name name_;
  Value global_;
  std::span<const Setting> settings_;
};

}  // namespace

Value with_settings(Name name, Value global, std::span<const Setting> settings) {
  if (!std::ranges::contains(settings, name, &Setting::owner)) return global;
  return Value::make<Overlay>(name, std::move(global), settings);
}

}  // namespace headwater::dbt
