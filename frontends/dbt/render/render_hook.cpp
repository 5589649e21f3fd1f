#include "frontends/dbt/render/render_hook.h"

#include <array>

#include "frontends/dbt/config_places.h"
#include "frontends/dbt/hooks.h"
#include "jinja/origins.h"
#include "project/hook_note.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

engine::Rendering rendering_of(const jinja::Call& call, const Value& sql) {
  jinja::Rendering traced = jinja::with_origins(call.renderer, sql);
  return {std::move(traced.text), std::move(traced.map)};
}

/// What only the run can tell. The graph is among it, since a hook that walks it would make each of its
/// thousands of nodes depend on all the others.
void define_run_values(Context& context) {
  static const std::array of_all = {Name("graph"), Name("selected_resources"), Name("sql"),
                                    Name("compiled_code")};
  static const std::array of_run_end = {Name("results"), Name("schemas"), Name("database_schemas")};
  const Value unknown = Value::unknown(UnknownReason::kWarehouseCall);
  for (const Name name : of_all) context.define(name, unknown);
  if (context.view.node.kind != NodeKind::kOperation) return;
  context.define(Name("this"), Value::none());
  if (find_member(context.view.config, hook_key(Moment::kAfter)) == nullptr) return;
  for (const Name name : of_run_end) context.define(name, unknown);
}

}  // namespace

void note_query(const jinja::Call& call, const Value& sql) {
  const Execution* const execution = Context::of(call).execution;
  if (execution == nullptr || execution->result.queries.size() >= kMaxQueries) return;
  if (sql.is_string() || sql.is_unknown())
    execution->result.queries.push_back({rendering_of(call, sql), !call.renderer.unknown_condition()});
}

void note_header(const jinja::Call& call, const Value& sql) {
  const Execution* const execution = Context::of(call).execution;
  if (execution != nullptr && !call.renderer.unknown_condition())
    execution->result.header = rendering_of(call, sql);
}

Diagnostic hook_diagnostic(jinja::Error error, const Project& project, const NodeView& view) {
  Location& outermost = error.calls.empty() ? error.location : error.calls.back().location;
  const bool is_in_hook = is_in_config_value(outermost) && view.node.kind != NodeKind::kOperation;
  outermost = place_in_file(project, view.node, view.sql, outermost);
  Diagnostic diagnostic = template_diagnostic(std::move(error), view.node.definition);
  if (is_in_hook) diagnostic.related.push_back({std::string(kHookNote), view.node.definition});
  return diagnostic;
}

RenderedHook render_hook(const Manifest& manifest, const ManifestNode& node, std::string hook,
                         semantic::SchemaPtr own_schema, engine::View& view) {
  const Project& project = manifest.library().project();
  const Discovery& discovery = *node.discovery;
  RenderedHook result;
  result.sql.own_schema = std::move(own_schema);

  ReadLog log(view.reader(), discovery.now);
  const NodeView own{*node.node, *discovery.config, discovery.path, discovery.sql, &manifest, &node};
  Execution execution{manifest, node, discovery, view, result.sql, result.dead_references};
  Context context(manifest.library(), own, node.node->package, log);
  context.execution = &execution;
  context.named_macros = &result.macros;
  define_run_values(context);
  jinja::Rendering rendering = jinja::Renderer(context).render(jinja::Template::from_text(std::move(hook)));
  result.sql.text = std::move(rendering.text);
  result.sql.map = std::move(rendering.map);
  result.unset_variables = log.unset_variables();
  if (!rendering.error) return result;

  // A package's macro leans on more of a run than we model, and a date may be one that never comes.
  jinja::Error& error = *rendering.error;
  const auto is_in_package = [&](const Location& place) {
    return place.file && project.installed_package_of(place.file->path()) != nullptr;
  };
  const bool may_be_right =
      error.unknown || error.is_limit || log.has_read_clock() || is_in_package(error.location) ||
      std::ranges::any_of(error.calls, is_in_package, &jinja::Error::MacroCall::location);
  result.stop =
      error.unknown.value_or(may_be_right ? UnknownReason::kUnsupported : UnknownReason::kEarlierError);
  if (!may_be_right) result.error = hook_diagnostic(std::move(error), project, own);
  return result;
}

}  // namespace headwater::dbt
