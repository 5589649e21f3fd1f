#include "frontends/dbt/render/references.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/relation.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

Name name_argument(const Value& argument, std::string_view function) {
  if (argument.is_string()) return Name(argument.as_string());
  jinja::fail(formatted("`{}` takes names as strings, but was given {}", function,
                        argument.is_undefined() ? "an undefined value" : formatted("`{}`", argument.repr())),
              argument.is_undefined() ? "are the quotes missing?" : "");
}

bool was_discovered(const Discovery& discovery, const Reference& reference) {
  return std::ranges::any_of(discovery.dependencies, [&](const Dependency& known) {
    return known.kind == reference.kind && known.name == reference.name && known.scope == reference.scope &&
           known.version == reference.version;
  });
}

/// dbt refuses a `ref` that it first meets while it runs the model.
void check_is_parent(const Execution& execution, const Dependency& dependency, const ManifestNode& target) {
  const Discovery& discovery = execution.discovery;
  if (dependency.is_source() || !dependency.is_certain || !discovery.knows_all_dependencies) return;
  if (std::ranges::contains(execution.entry.depends_on, execution.manifest.index_of(target))) return;
  if (was_discovered(discovery, dependency)) return;
  const std::string_view name = dependency.name.text();
  execution.diagnostics.push_back(
      {.rule = rules::kTemplateError,
       .location = dependency.location,
       .message = formatted("dbt cannot tell that this depends on `{}`, since the `ref` is not reached while "
                            "it parses the project",
                            name),
       .help = formatted("add `-- depends_on: {{{{ ref('{}') }}}}` at the top of the file", name)});
}

Value missing_relation(Context& context, const Dependency& dependency) {
  const Execution& execution = *context.execution;
  std::optional<UnknownReason> excuse = context.project().excuse_for_missing(dependency);
  if (!excuse && execution.discovery.enabled == Enabled::kMaybe) excuse = UnknownReason::kUnsetVariable;
  if (!excuse && dependency.is_certain && !was_discovered(execution.discovery, dependency)) {
    execution.diagnostics.push_back(execution.manifest.unknown_reference(dependency));
  }
  // The finding names the nearest of all nodes.
  context.log.add(ReadKind::kNodeNames, {}, {});
  const UnknownReason reason = excuse.value_or(UnknownReason::kEarlierError);
  const std::string unknown = hole_text(reason);
  Relation::Fields fields =
      relation_fields(context.library, nullptr, {unknown, unknown, dependency.name.str()});
  fields.missing = reason;
  return Value::make<Relation>(context, std::move(fields));
}

Value ephemeral_relation(Context& context, const ManifestNode& target) {
  const std::string name = std::string(kEphemeralPrefix) + target.discovery->path.identifier;
  std::vector<Rendered::Ephemeral>& ephemerals = context.execution->result.ephemerals;
  if (!std::ranges::contains(ephemerals, target.id(), &Rendered::Ephemeral::id))
    ephemerals.push_back({target.id(), name});
  return Value::make<Relation>(
      context,
      Relation::Fields{
          .path = {.identifier = name}, .included = {true, true, true}, .type = "cte", .id = target.id()});
}

Value relation_for(const Call& call, Reference reference) {
  Context& context = Context::of(call);
  reference.location = call.renderer.call_site();
  Dependency dependency{std::move(reference), !call.renderer.unknown_condition()};
  if (context.execution == nullptr) {
    if (context.parsing != nullptr) context.parsing->result.dependencies.push_back(std::move(dependency));
    // No other node has its name yet, so dbt gives the node's own relation.
    return Value::make<Relation>(context, relation_fields(context.library, nullptr, context.view.path));
  }

  context.log.add(ReadKind::kNamedNodes, {}, dependency.name);
  const ManifestNode* target = context.execution->manifest.resolve(dependency, context.view.node.package);
  if (target == nullptr) return missing_relation(context, dependency);
  check_is_parent(*context.execution, dependency, *target);
  if (target->discovery->is_ephemeral()) return ephemeral_relation(context, *target);
  return Value::make<Relation>(context,
                               relation_fields(context.library, target->node, target->discovery->path));
}

Value unknown_relation(const Call& call, UnknownReason reason) {
  if (Parsing* parsing = Context::of(call).parsing) parsing->result.knows_all_dependencies = false;
  return Value::unknown(reason);
}

/// The arguments of `ref` and `function`: a name, maybe after a package.
Reference packaged_name(const Call& call, std::string_view function) {
  const std::span<const Value> names = call.positional;
  if (names.empty() || names.size() > 2) {
    jinja::fail(formatted("`{}` takes a name, or a package and a name, but was given {} arguments", function,
                          names.size()));
  }
  const bool has_package = names.size() == 2 && !names.front().is_none();
  return {.scope = has_package ? name_argument(names.front(), function) : Name(),
          .name = name_argument(names.back(), function)};
}

}  // namespace

Value ref(const Call& call) {
  if (const auto reason = call.unknown_argument()) return unknown_relation(call, *reason);
  Reference reference = packaged_name(call, "ref");
  for (const std::string_view keyword : {"v", "version"}) {
    const Value* version = call.find(Call::kKeywordOnly, keyword);
    if (version != nullptr && version->truthy()) reference.version = version->str();
  }
  return relation_for(call, std::move(reference));
}

Value source(const Call& call) {
  if (const auto reason = call.unknown_argument()) return unknown_relation(call, *reason);
  if (call.positional.size() != 2) {
    jinja::fail(formatted("`source` takes the names of a source and of a table, but was given {}",
                          counted(call.positional.size(), "argument")));
  }
  return relation_for(call, {.kind = Reference::Kind::kSource,
                             .scope = name_argument(call.positional[0], "source"),
                             .name = name_argument(call.positional[1], "source")});
}

Value function(const Call& call) {
  if (const auto reason = call.unknown_argument()) return unknown_relation(call, *reason);
  return relation_for(call, packaged_name(call, "function"));
}

}  // namespace headwater::dbt
