#include "frontends/dbt/render/discovery.h"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include <span>
#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/hooks.h"
#include "frontends/dbt/partition_filter.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/config_object.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/external_location.h"
#include "frontends/dbt/render/node_values.h"
#include "frontends/dbt/render/relation.h"
#include "frontends/dbt/render/render_hook.h"
#include "jinja/renderer.h"
#include "project/clock.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// dbt puts this before the name of each macro that it parses, so a node cannot call its own by their names.
constexpr std::string_view kOwnMacroPrefix = "dbt_macro__";

/// One between white space, and so not just a part of a name or a string.
bool has_lone_hole(std::string_view text, UnknownReason reason) {
  return has_hole(text) && std::ranges::contains(split_words(text), hole_text(reason));
}

/// dbt parses a model before it knows of its version, and so calls it after its file.
std::string name_while_parsing(const Node& node) {
  return node.version.empty() ? node.name.str() : std::string(file_stem(node.path));
}

void parse(const Library& library, const NodeView& view, const jinja::Template& source, ReadLog& log,
           Parsing parsing) {
  Discovery& result = parsing.result;
  Context context(library, view, view.node.package, log);
  context.parsing = &parsing;
  if (view.node.kind == NodeKind::kOperation) context.define(Name("this"), Value::none());
  jinja::Renderer renderer(context, {.source_map = false, .lenient_undefined = true});
  jinja::Rendering rendering = renderer.render(source);
  // The text of a variable is rendered in its turn, so it may hold a `ref`.
  if (has_lone_hole(rendering.text, UnknownReason::kUnsetVariable)) result.knows_all_dependencies = false;
  std::optional<jinja::Error>& error = rendering.error;
  if (!error) return;
  result.knows_all_dependencies = false;
  if (error->unknown) return;
  result.error = hook_diagnostic(std::move(*error), library.project(), view);
}

/// A seed is a root of the graph, so dbt refuses a hook that would give it a parent.
void refuse_parents_of_seed(const Library& library, const NodeView& view, Discovery& result) {
  const auto parent = std::ranges::find_if(result.dependencies, &Dependency::is_certain);
  if (parent != result.dependencies.end() && !result.error) {
    result.error = {.rule = rules::kTemplateError,
                    .location = parent->location,
                    .message = formatted("a seed cannot depend on another node, but its hook calls `{}`",
                                         parent->is_source() ? "source" : "ref"),
                    .help = "write the table's name out, or move the hook to a model"};
    place_in_hook(*result.error, library.project(), view.node, view.sql);
  }
  result.dependencies.clear();
}

/// The `ref` and `source` calls of hooks are dependencies too.
void parse_hooks(const Library& library, const NodeView& view, ReadLog& log, Discovery& result) {
  for (const Moment moment : {Moment::kBefore, Moment::kAfter}) {
    for (Hook& hook : hooks_of(view.config, moment)) {
      if (has_hole(hook.sql)) result.knows_all_dependencies = false;
      if (result.error || !jinja::has_template_syntax(hook.sql)) continue;
      Json ignored_config = Json::object();
      parse(library, view, jinja::Template::from_text(std::move(hook.sql)), log, {result, ignored_config});
      if (result.error) result.error->message.insert(0, hook_prefix(view.node, moment));
    }
  }
  if (view.node.kind == NodeKind::kSeed) refuse_parents_of_seed(library, view, result);
}

Enabled enabled_by(const Json& config) {
  const Json* enabled = find_member(config, "enabled");
  if (enabled == nullptr) return Enabled::kYes;
  // dbt refuses any other value, so there is no telling what was meant.
  if (!enabled->is_boolean()) return Enabled::kMaybe;
  return enabled->get<bool>() ? Enabled::kYes : Enabled::kNo;
}

struct NamingStep {
  Name macro;
  std::string_view setting;
  /// Of a snapshot: the setting that is taken as it stands.
  std::string_view fixed_by;
  std::string TablePath::* part;
};

/// A package's nodes are named by its own macro, if it has one, and a macro sees its own package's names.
std::pair<Name, Macros::Meaning> naming_macro(const Library& library, Name package, Name name, ReadLog& log) {
  for (const Name owner : {package, library.project().root().name}) {
    log.add(ReadKind::kMacro, owner, name);
    const Macros::Meaning meaning = library.macros().find_in(owner, name);
    if (meaning.kind != Macros::Meaning::Kind::kNothing) return {owner, meaning};
  }
  return {builtin_package(), library.macros().find_in(builtin_package(), name)};
}

std::optional<Diagnostic> refusal_of_no_schema(const Project& project, const jinja::Macro& macro) {
  const Location name{macro.block().whole.file, macro.block().name_span};
  if (flag_member(*project.flags, "require_valid_schema_from_generate_schema_name") != true ||
      !is_in_user_file(name))
    return std::nullopt;
  return Diagnostic{.rule = rules::kTemplateError,
                    .location = name,
                    .message = "`generate_schema_name` returns `none` for a node, where dbt needs a name",
                    .help = "return `target.schema` where no schema is configured"};
}

void name_table(const Library& library, const NodeView& view, ReadLog& log, Discovery& result) {
  static const std::array<NamingStep, 3> steps = {{
      {Name("generate_database_name"), "database", "target_database", &TablePath::database},
      {Name("generate_schema_name"), "schema", "target_schema", &TablePath::schema},
      {Name("generate_alias_name"), "alias", "", &TablePath::identifier},
  }};
  const Value node = node_instance(library, view);
  for (const NamingStep& step : steps) {
    std::string& part = result.path.*step.part;
    if (auto fixed = text_member(view.config, step.fixed_by);
        fixed && !fixed->empty() && view.node.kind == NodeKind::kSnapshot) {
      part = std::move(*fixed);
      continue;
    }
    const auto [package, meaning] = naming_macro(library, view.node.package, step.macro, log);
    if (meaning.macro == nullptr) {
      part = hole_text(UnknownReason::kEarlierError);
      continue;
    }
    Context context(library, view, package, log);
    jinja::Renderer renderer(context, {.source_map = false});
    const std::array arguments = {config_member(view, step.setting), node};
    auto answer = renderer.try_call(Value(*meaning.macro), {arguments});
    if (answer && answer->is_none() && step.part == &TablePath::schema)
      result.naming_error = refusal_of_no_schema(library.project(), *meaning.macro);
    if (answer) {
      part = trim(path_part(*answer));
      continue;
    }
    part = hole_text(answer.error().unknown.value_or(UnknownReason::kEarlierError));
    if (!answer.error().unknown)
      result.naming_error = template_diagnostic(std::move(answer.error()), view.node.definition);
  }
}

Fingerprint appearance_of(const Node& node, const Discovery& discovery) {
  Fingerprint result = combine(identity_fingerprint(node), discovery.materialized.hash());
  result = combine(combine(result, discovery.path.fingerprint()), std::to_underlying(discovery.enabled));
  if (node.source != nullptr) result = combine(result, fingerprint_of(external_location(node)));
  for (const std::string_view key : {"access", "group", "event_time", "incremental_strategy", "database",
                                     "schema", "target_database", "target_schema"})
    result = combine(result, fingerprint_of(text_member(*discovery.config, key).value_or("")));
  if (discovery.is_blank()) ++result;
  // A metric finds it by its measures.
  if (node.kind == NodeKind::kSemanticModel) result = combine(result, node.declaration->fingerprint);
  result = combine(result, required_partition_column(*discovery.config).hash());
  return combine(result, discovery.naming_error ? fingerprint_of(discovery.naming_error->message) : 0);
}

Fingerprint whole_fingerprint(const Node& node, const Discovery& discovery) {
  Fingerprint all =
      combine(combine(node.fingerprint, discovery.appearance), json_fingerprint(*discovery.config));
  for (const Dependency& dependency : discovery.dependencies) {
    all = combine(combine(all, dependency.scope.hash()), dependency.name.hash());
    all = combine(combine(all, fingerprint_of(dependency.version)),
                  (2U * std::to_underlying(dependency.kind)) + (dependency.is_certain ? 1U : 0U));
  }
  return all;
}

std::shared_ptr<Discovery> discover_at(std::int64_t now, const Library& library, const Node& node,
                                       const Location& sql, engine::Reader& reader) {
  const auto result = std::make_shared<Discovery>();
  result->now = now;
  for (const Reference& reference : node.references) result->dependencies.push_back({reference});
  const Target& target = library.project().target;
  if (node.source != nullptr) {
    result->path = {node.source->database, node.source->schema, node.source->identifier};
  } else if (node.kind != NodeKind::kExposure && node.kind < NodeKind::kUnitTest) {
    result->path = {target.database, target.schema, name_while_parsing(node)};
  }

  ReadLog log(reader, now);
  Json config_calls = Json::object();
  if (node.language == Language::kPython && !node.config->contains("materialized"))
    config_calls["materialized"] = "table";
  if (node.language == Language::kSql && sql.file != nullptr) {
    const jinja::Template parsed(result->sql = sql, kOwnMacroPrefix);
    parse(library, {node, *node.config, result->path, sql}, parsed, log, {*result, config_calls});
    result->keep_template(parsed);
  }
  const bool is_unchanged = config_calls.empty() && node.config_overrides->empty();
  result->config =
      library.adapter().without_aliases(is_unchanged ? node.config : share(final_config(node, config_calls)));
  result->enabled = enabled_by(*result->config);

  const Consumer* const consumer = consumer_of(node);
  if (node.source == nullptr && node.kind != NodeKind::kExposure && consumer == nullptr) {
    const NodeView view{node, *result->config, result->path, sql};
    result->materialized = Name(config_member(view, "materialized").str());
    if (result->enabled != Enabled::kNo) name_table(library, view, log, *result);
    if (result->enabled != Enabled::kNo && node.kind != NodeKind::kTest)
      parse_hooks(library, view, log, *result);
  }
  result->unset_variables = log.unset_variables();
  result->has_read_clock = log.has_read_clock();
  if (consumer != nullptr) consumer->settle(node, *result);
  return result;
}

bool has_failed(const Discovery& discovery) { return discovery.error || discovery.naming_error; }

bool may_hold_date(const Dependency& dependency) {
  return std::ranges::any_of(dependency.name.text(), is_digit);
}

/// Takes another date if the template fails on this one, and doubts a dependency that is named after the
/// date.
void try_other_dates(std::shared_ptr<Discovery>& result, std::span<const std::int64_t> dates,
                     const Library& library, const Node& node, const Location& sql, engine::Reader& reader) {
  for (const std::int64_t now : dates) {
    if (!has_failed(*result) && std::ranges::none_of(result->dependencies, may_hold_date)) break;
    std::shared_ptr<Discovery> other = discover_at(now, library, node, sql, reader);
    if (has_failed(*other)) continue;
    if (has_failed(*result)) {
      result = std::move(other);
      continue;
    }
    for (Dependency& dependency : result->dependencies) {
      if (may_hold_date(dependency) &&
          !std::ranges::contains(other->dependencies, dependency.name, &Dependency::name))
        dependency.is_certain = false;
    }
    break;
  }
}

}  // namespace

jinja::Template Discovery::take_template() const {
  std::optional<jinja::Template> kept;
  {
    const std::scoped_lock lock(mutex_);
    kept.swap(parsed_);
  }
  return kept ? std::move(*kept) : jinja::Template(sql, kOwnMacroPrefix);
}

DiscoveryPtr discover(const Library& library, const Node& node, const Location& sql, engine::Reader& reader) {
  const std::vector<std::int64_t> dates = clock_readings(library.project().environment);
  std::shared_ptr<Discovery> result = discover_at(dates.front(), library, node, sql, reader);
  if (result->has_read_clock)
    try_other_dates(result, std::span(dates).subspan(1), library, node, sql, reader);
  result->appearance = appearance_of(node, *result);
  result->fingerprint = whole_fingerprint(node, *result);

  if (result->naming_error) engine::read_places(reader, *result->naming_error);
  for (const Dependency& dependency : result->dependencies) reader.read_place(dependency.location);
  for (const UnsetVariable& unset : result->unset_variables) reader.read_place(unset.location);
  return result;
}

}  // namespace headwater::dbt
