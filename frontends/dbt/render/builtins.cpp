#include "frontends/dbt/render/builtins.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "base/text.h"
#include "frontends/dbt/consumers/data_test.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/column.h"
#include "frontends/dbt/render/config_object.h"
#include "frontends/dbt/render/constant_macros.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/data_functions.h"
#include "frontends/dbt/render/introspection.h"
#include "frontends/dbt/render/invocation.h"
#include "frontends/dbt/render/members.h"
#include "frontends/dbt/render/namespaces.h"
#include "frontends/dbt/render/node_values.h"
#include "frontends/dbt/render/references.h"
#include "frontends/dbt/render/relation.h"
#include "frontends/dbt/render/shared_values.h"
#include "frontends/dbt/render/variables.h"
#include "jinja/json.h"
#include "jinja/modules.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

constexpr std::string_view kInvocationId = "00000000-0000-4000-8000-000000000000";

Value nothing(const Call& /*call*/) { return ""; }

Value raise(const Call& call) {
  // What a message holds may be why it is raised.
  const std::string text =
      call.positional.empty() && call.keyword_values.empty()
          ? "the template raises an error"
          : (call.positional.empty() ? call.keyword_values : call.positional).front().str();
  if (has_hole(text)) jinja::fail_unknown(*hole_at(std::string_view(text).substr(find_hole(text))));
  std::vector<std::string> words;
  for (const std::string_view word : split_words(text)) words.emplace_back(word);
  jinja::fail(join(words, " "));
}

class Exceptions final : public jinja::Object {
 public:
  std::string_view type_name() const override { return "exceptions"; }
  jinja::Native method(Name name) const override {
    if (name.text().starts_with("warn")) return nothing;
    const bool raises = name.text().starts_with("raise_") || name.text().starts_with("missing_") ||
                        name == "relation_wrong_type" || name == "column_type_missing";
    return raises ? raise : nullptr;
  }
};

Value warehouse_call(const Call& /*call*/) { return Value::unknown(UnknownReason::kWarehouseCall); }

Value adapter_macro(const Call& /*call*/) {
  jinja::fail("dbt no longer has `adapter_macro`", "call what `adapter.dispatch` gives");
}

Value store(const Call& call, const Value& response, const Value& table) {
  const Value data = table.is_unknown() || table.is_object() ? jinja::iterate(table) : Value::list();
  Context::of(call).results.set(call.get(0, "name"),
                                Value::dict({{"response", response}, {"data", data}, {"table", table}}));
  return "";
}

Value store_result(const Call& call) {
  return store(call, call.get(1, "response"), call.get_or(2, "agate_table", Value::list()));
}

Value store_raw_result(const Call& call) {
  return store(call, call.get_or(1, "message", Value::none()), call.get_or(4, "agate_table", Value::list()));
}

Value load_result(const Call& call) {
  const Value& name = call.get(0, "name");
  if (const auto reason = name.unknown_reason()) return Value::unknown(*reason);
  const Value* result = Context::of(call).results.find(name);
  return result == nullptr ? Value::none() : *result;
}

Value render_text(const Call& call) {
  const Value& text = call.get(0, "string");
  if (!text.is_string() || !jinja::has_template_syntax(text.as_string())) return text;
  return call.renderer.expand(jinja::Template::from_text(text.str()));
}

Value try_or_compiler_error(const Call& call) {
  const Value& function = call.get(1, "func");
  const auto result = call.renderer.try_call(
      function, {call.positional.subspan(std::min<std::size_t>(2, call.positional.size())),
                 call.keyword_names, call.keyword_values});
  if (result) return *result;
  if (result.error().is_limit) jinja::fail_limit(result.error().message);
  return result.error().unknown ? Value::unknown(*result.error().unknown) : raise(call);
}

/// `config.get` takes such a validator, and we do not run it.
Value validation(Context& /*context*/) {
  return Value::dict({{"any", Value::unknown(UnknownReason::kUnsupported)}});
}

class Function final : public jinja::Object {
 public:
  explicit Function(jinja::Native body) : body_(body) {}

  std::string_view type_name() const override { return "function"; }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override { return body_(call); }
  /// Packages reach dbt's own Python objects through `builtins.ref.config`.
  Value attribute(Name name) const override {
    return name == "config" || name == "manifest" ? Value::unknown(UnknownReason::kUnsupported) : Value();
  }

 private:
  jinja::Native body_;
};

const Members<jinja::Native>& functions() {
  static const Members<jinja::Native> table = {
      {DataTest::kArgumentsFunction, test_arguments},
      {"adapter_macro", adapter_macro},
      {"env_var", env_var},
      {"function", function},
      {"load_agate_table", warehouse_call},
      {"load_result", load_result},
      {"metric", [](const Call&) { return Value::unknown(UnknownReason::kUnsupported); }},
      {"ref", ref},
      {"render", render_text},
      {"source", source},
      {"store_raw_result", store_raw_result},
      {"store_result", store_result},
      {"submit_python_job", warehouse_call},
      {"try_or_compiler_error", try_or_compiler_error},
      {"write", nothing},
  };
  return table;
}

Value none(Context& /*context*/) { return Value::none(); }
Value target(Context& context) { return context.library.values().target().private_copy(); }

Value own_relation(Context& context) {
  return Value::make<Relation>(context,
                               relation_fields(context.library, &context.view.node, context.view.path));
}

Value graph(Context& context) {
  // dbt fills the graph in after it has parsed the project.
  if (context.execution == nullptr) return Value::dict();
  return context.execution->manifest.graph().value(context.log);
}

Value selected_resources(Context& context) {
  if (context.execution == nullptr) return Value::list();
  context.log.add(ReadKind::kNodeNames, {}, {});
  return context.execution->manifest.graph().ids();
}

const Members<Value (*)(Context&)>& values() {
  static const Members<Value (*)(Context&)> table = {
      {"adapter", [](Context& context) { return adapter_value(context); }},
      {"api",
       [](Context&) { return Value::dict({{"Relation", relation_class()}, {"Column", column_class()}}); }},
      {"builtins", builtins_value},
      {"column", [](Context&) { return column_class(); }},
      {"compiled_code", none},
      {"config", config_value},
      {"context", context_value},
      {"context_macro_stack", [](Context&) { return Value::unknown(UnknownReason::kUnsupported); }},
      {"database", [](Context& context) { return path_value(context.view.path.database); }},
      {"dbt_metadata_envs",
       [](Context& context) { return jinja::from_json(metadata_variables(context.project())); }},
      {"dbt_version", [](Context& context) { return Value(context.project().release.version); }},
      {"defer_relation", none},
      {"env", target},
      {"exceptions", [](Context&) { return Value::make<Exceptions>(); }},
      {"execute", [](Context& context) { return Value(context.executes()); }},
      {"flags", [](Context& context) { return context.library.values().flags(); }},
      {"graph", graph},
      {"invocation_args_dict",
       [](Context& context) { return jinja::from_json(invocation_arguments(context.project())); }},
      {"invocation_id", [](Context&) { return Value(kInvocationId); }},
      {"model", [](Context& context) { return node_value(context.library, context.view); }},
      {"modules", [](Context& context) { return context.library.values().modules().private_copy(); }},
      {"post_hooks", [](Context& context) { return config_member(context.view, "post-hook"); }},
      {"pre_hooks", [](Context& context) { return config_member(context.view, "pre-hook"); }},
      {"project_name", [](Context& context) { return Value(context.project().root().name.text()); }},
      {"run_started_at", [](Context& context) { return jinja::utc_datetime(context.now()); }},
      {"schema", [](Context& context) { return path_value(context.view.path.schema); }},
      {"selected_resources", selected_resources},
      {"sql", none},
      {"sql_now", [](Context& context) { return Value(context.adapter().now); }},
      {"target", target},
      {"this", own_relation},
      {"thread_id", [](Context&) { return Value("Thread-1"); }},
      {"validation", validation},
      {"var", [](Context&) { return var_value(); }},
  };
  return table;
}

}  // namespace

Value builtin_value(Context& context, Name name) {
  if (context.isolation != nullptr && !ConstantMacros::is_same_for_all_nodes(name) &&
      (functions().find(name) != nullptr || values().find(name) != nullptr)) {
    context.isolation->is_broken = true;
    jinja::fail_limit("the macro depends on its node");
  }
  if (const jinja::Native body = functions().find(name)) return Value::make<Function>(body);
  if (const jinja::Native body = data_functions().find(name)) return Value::make<Function>(body);
  const auto make = values().find(name);
  return make == nullptr ? Value() : make(context);
}

std::vector<Name> builtin_names() {
  std::vector<Name> names;
  for (const auto& [name, body] : functions()) names.push_back(name);
  for (const auto& [name, body] : data_functions()) names.push_back(name);
  for (const auto& [name, make] : values()) names.push_back(name);
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace headwater::dbt
