#include "frontends/dbt/load/yaml_templates.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/load/docs_blocks.h"
#include "frontends/dbt/render/data_functions.h"
#include "frontends/dbt/render/shared_values.h"
#include "jinja/json.h"
#include "jinja/renderer.h"
#include "project/clock.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

/// The names that need nothing of the project.
Value helper(Name name) {
  if (const jinja::Native body = data_functions().find(name)) return jinja::make_function(name.text(), body);
  if (name == "modules") return python_modules();
  // What differs from one run of dbt to the next may be anything.
  for (const std::string_view varying : {"flags", "invocation_id", "run_started_at", "thread_id",
                                         "invocation_args_dict", "builtins", "context"}) {
    if (name == varying) return Value::unknown(UnknownReason::kUnsupported);
  }
  return {};
}

/// Whether `text` calls `name`, or takes a member of it, and Jinja itself has no such function.
bool may_call_macro(std::string_view text, std::string_view name) {
  constexpr auto kOfJinja =
      std::to_array<std::string_view>({"cycler", "dict", "joiner", "lipsum", "namespace", "range"});
  if (std::ranges::contains(kOfJinja, name)) return false;
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view rest = trim(text.substr(at + name.size()));
    if (rest.starts_with('(') || rest.starts_with('.')) return true;
  }
  return false;
}

class YamlHost final : public jinja::Host {
 public:
  YamlHost(std::string_view text, const Location& location, const TemplateScope& scope, Findings& findings,
           std::int64_t now)
      : text_(text), location_(location), scope_(scope), findings_(findings), now_(now) {}

  Value global(Name name, const jinja::Macro* /*within*/) override {
    if (name == "var") return jinja::make_function("var", [this](const Call& call) { return var(call); });
    if (name == "env_var")
      return jinja::make_function("env_var", [this](const Call& call) { return env_var(call); });
    if (name == "doc" && scope_.docs != nullptr)
      return jinja::make_function("doc", [this](const Call& call) { return doc(call); });
    if (name == "target") return jinja::from_json(*scope_.target);
    if (name == "project_name") return scope_.project_name.text();
    if (name == "dbt_version") return release().version;
    const Value value = helper(name);
    return value.is_undefined() ? macro(name) : value;
  }

  std::int64_t now() override { return now_; }

  std::string help_for_undefined(Name /*name*/, const jinja::Macro* /*within*/) override {
    if (scope_.docs != nullptr)
      return "a description can use `doc`, `var`, `env_var` and `target`; put other Jinja in `{% raw %}`";
    return "YAML can use `var`, `env_var` and `target`, but no macros";
  }

 private:
  Release release() const { return scope_.release == nullptr ? Release() : *scope_.release; }

  /// We do not run it, since the macros are read at the same time as the YAML.
  Value macro(Name name) {
    if (!release().may_be_v2 || !scope_.is_macro || !may_call_macro(text_, name.text()) ||
        !scope_.is_macro(name))
      return {};
    if (!release().is_v2) {
      findings_.diagnostics.push_back(
          {.rule = as_warning(rules::kTemplateError),
           .location = location_,
           .message =
               formatted("dbt Core refuses `{}` here, since only dbt 2 lets YAML call macros", name.text()),
           .help = "if the project runs on dbt 2, set `require-dbt-version: \">=2.0.0\"`"});
    }
    return Value::unknown(UnknownReason::kUnsupported);
  }

  /// Only whether it fails is of interest.
  Value doc(const Call& call) {
    const bool has_package = call.find(1, "") != nullptr;
    const std::string_view package = has_package ? call.string(0, "") : "";
    const std::string_view name = call.string(has_package ? 1 : 0, "name");
    std::optional<Diagnostic> refusal = scope_.docs->refusal_of(Name(package), Name(name));
    if (refusal && !has_hole(package) && !has_hole(name) && !call.renderer.unknown_condition()) {
      refusal->location = location_;
      const std::vector<Span> words = find_word(location_.file->text(), location_.span, name);
      if (!words.empty()) refusal->location.span = words.front();
      findings_.diagnostics.push_back(std::move(*refusal));
    }
    return Value::unknown(UnknownReason::kUnsupported);
  }

  Value var(const Call& call) {
    const std::string_view name = call.string(0, "var_name");
    const auto found = scope_.vars->find(name);
    if (found == scope_.vars->end()) return default_or_unknown(call, name, false);
    const Value value = jinja::from_json(*found);
    // Only in the files of settings is the text of a variable rendered in its turn.
    const bool is_rendered =
        scope_.project_name.empty() && value.is_string() && jinja::has_template_syntax(value.as_string());
    return is_rendered ? call.renderer.expand(jinja::Template::from_text(value.str())) : value;
  }

  Value env_var(const Call& call) {
    const std::string_view name = call.string(0, "var");
    const auto found = scope_.environment->find(name);
    if (found == scope_.environment->end()) return default_or_unknown(call, name, true);
    return environment_value(found->second);
  }

  Value default_or_unknown(const Call& call, std::string_view name, bool is_env_var) {
    if (!has_hole(name)) {
      if (const Value* const fallback = call.find(1, "default")) return *fallback;
      findings_.unset_variables.push_back({Name(name), is_env_var, location_});
    }
    return Value::unknown(UnknownReason::kUnsetVariable);
  }

  std::string_view text_;
  const Location& location_;
  const TemplateScope& scope_;
  Findings& findings_;
  std::int64_t now_;
};

}  // namespace

Json TemplateScope::operator()(std::string_view text, const Location& location, Findings& findings) const {
  const jinja::Template source = jinja::Template::from_text(std::string(text));
  std::optional<jinja::Error> first_error;
  for (const std::int64_t now : clock_readings(*environment)) {
    YamlHost host(text, location, *this, findings, now);
    jinja::Renderer renderer(host);
    std::expected<Value, jinja::Error> result = renderer.evaluate(source);
    if (result) return jinja::to_ordered_json(*result);
    if (!first_error) first_error = std::move(result.error());
    if (!text.contains("modules")) break;  // The only way to the clock.
  }
  const jinja::Error& error = first_error.value();
  if (!error.unknown) {
    findings.diagnostics.push_back(
        {.rule = rules::kTemplateError, .location = location, .message = error.message, .help = error.help});
  }
  return hole_text(error.unknown.value_or(UnknownReason::kEarlierError));
}

}  // namespace headwater::dbt
