#include <algorithm>
#include <nlohmann/json.hpp>

#include "frontends/sqlmesh/constants.h"
#include "frontends/sqlmesh/expander.h"
#include "jinja/builtins/builtins.h"
#include "jinja/json.h"
#include "jinja/object.h"
#include "jinja/renderer.h"

namespace headwater::sqlmesh {
namespace {

using jinja::Value;

class Globals final : public jinja::Host {
 public:
  explicit Globals(const Expander& expander) : expander_(expander) {}

  Value global(Name name, const jinja::Macro* /*within*/) override {
    const Library& library = expander_.library();
    if (const auto macro = std::ranges::find(library.jinja_macros, name, &jinja::Macro::name);
        macro != library.jinja_macros.end())
      return Value(*macro);
    if (name == "var" || name == "blueprint_var") {
      return jinja::make_function(name.text(), [this](const jinja::Call& call) {
        const Value value = variable(to_lower(call.string(0, "var_name")));
        return value.is_undefined() ? call.get_or(1, "default", Value::none()) : value;
      });
    }
    if (name == "gateway")
      return jinja::make_function(
          "gateway", [&library](const jinja::Call& /*call*/) { return Value(library.config.gateway); });
    if (name == "runtime_stage") return "evaluating";
    if (const std::optional<TimeVariable> time = time_variable(name.text()); time && time->type.empty())
      return jinja::from_json(*time->value);
    if (!jinja::language_global(name).is_undefined()) return {};
    // SQLMesh has more, such as the objects of dates, and Python macros.
    const Value own =
        expander_.find_variable(name.lower().str()) == nullptr ? Value() : variable(name.lower().str());
    return own.is_undefined() ? Value::unknown(UnknownReason::kUnsupported) : own;
  }

 private:
  Value variable(const std::string& name) const {
    if (const Tokens* const own = expander_.find_variable(name)) {
      const std::optional<project::Json> constant = evaluate_constant(*own);
      return constant ? jinja::from_json(*constant) : Value(text_of(*own));
    }
    const project::Json& variables = *expander_.library().config.variables;
    return variables.contains(name) ? jinja::from_json(variables[name]) : Value();
  }

  const Expander& expander_;
};

}  // namespace

std::optional<engine::Rendering> render_jinja(const Location& code, Expander& expander) {
  Globals host(expander);
  jinja::Renderer renderer(host);
  jinja::Rendering rendered = renderer.render(jinja::Template(code));
  if (!rendered.error) return engine::Rendering{std::move(rendered.text), std::move(rendered.map)};
  Diagnostic fault = rendered.error->to_diagnostic();
  if (!expander.stop)
    expander.stop = {rendered.error->unknown.value_or(UnknownReason::kEarlierError), fault.location};
  if (!rendered.error->unknown) expander.diagnostics.push_back(std::move(fault));
  return std::nullopt;
}

}  // namespace headwater::sqlmesh
