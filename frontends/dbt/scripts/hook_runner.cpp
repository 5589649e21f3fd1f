#include "frontends/dbt/scripts/hook_runner.h"

#include <algorithm>

#include "base/text.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/scripts/column_changes.h"
#include "jinja/macro_file.h"

namespace headwater::dbt {
namespace {

using engine::Finding;

/// Why some of the SQL that the hook runs is not known.
std::optional<UnknownReason> hidden_sql(const RenderedHook& hook) {
  std::optional<UnknownReason> reason = hook.stop ? hook.stop : first_hole(hook.sql.text);
  for (const Rendered::Query& query : hook.sql.queries) {
    if (!reason) reason = first_hole(query.sql.text);
  }
  return reason;
}

/// Why the hook may change its table's columns by SQL that we have not seen. Where a rendering leaves holes,
/// the words of its templates still tell what could fill them, unless a template is missing too.
std::optional<UnknownReason> unseen_change(const Hook& hook, const RenderedHook& rendered) {
  const auto in_any_template = [&](bool (*holds)(std::string_view)) {
    return holds(hook.sql) || std::ranges::any_of(rendered.macros, [&](const jinja::Macro* macro) {
             return is_in_user_file(macro->block().body) && holds(macro->block().body.text());
           });
  };
  if (in_any_template(calls_column_change)) return UnknownReason::kUnsupported;
  const std::optional<UnknownReason> reason = hidden_sql(rendered);
  if (!reason) return std::nullopt;
  const std::optional<UnknownReason> start = hole_at(trim(rendered.sql.text));
  const bool lacks_template = hole_at(trim(hook.sql)) || start == UnknownReason::kMissingPackage ||
                              start == UnknownReason::kEarlierError;
  return lacks_template || in_any_template(may_change_columns) ? reason : std::nullopt;
}

bool runs_the_same(const RenderedHook& left, const RenderedHook& right) {
  const auto text_of = [](const Rendered::Query& query) -> const std::string& { return query.sql.text; };
  return left.sql.text == right.sql.text &&
         std::ranges::equal(left.sql.queries, right.sql.queries, {}, text_of, text_of);
}

/// A hook that many nodes inherit is one mistake, so its message must not name any one of them.
void call_table_this(std::string& message, std::string_view table) {
  const std::string quoted = "`" + to_lower(table) + "`";
  const std::size_t at = to_lower(message).rfind(quoted);
  if (at != std::string::npos && at > message.find('`')) message.replace(at, quoted.size(), "`this`");
}

}  // namespace

void HookRunner::report(std::vector<Finding> findings) {
  const Project& project = site_.project();
  const auto is_in_package = [&](const Diagnostic::Related& note) {
    return note.message.starts_with("in the macro") && is_in_user_file(note.location) &&
           project.installed_package_of(note.location.file->path()) != nullptr;
  };
  for (Finding& finding : findings) {
    Diagnostic& diagnostic = finding.diagnostic;
    // A package answers for its own SQL, but the names in it are often the user's.
    if (diagnostic.rule != rules::kUnknownColumn && diagnostic.rule != rules::kInvalidQuery &&
        std::ranges::any_of(diagnostic.related, is_in_package))
      continue;
    std::erase_if(diagnostic.related, [](const Diagnostic::Related& note) {
      return note.location.file && !is_in_user_file(note.location) && !is_in_config_value(note.location);
    });
    if (is_in_config_value(diagnostic.location)) {
      finding.fix.clear();
      place_in_hook(diagnostic, project, site_.node(), site_.discovery().sql);
      if (diagnostic.location.file->path().ends_with(kDbtProjectFile))
        call_table_this(diagnostic.message, site_.discovery().path.identifier);
    }
    found_.findings.push_back(std::move(finding));
  }
}

void HookRunner::run_queries(const Rendered& sender, const Certainty& certainty) {
  for (const Rendered::Query& query : sender.queries) {
    const Certainty guarded{"this is an error if the query is run, which depends on an unknown value", false,
                            certainty.stale};
    report(connection_.run(script_of(sender, query.sql), query.is_certain ? certainty : guarded));
  }
}

RenderedHook HookRunner::render(const Hook& hook, semantic::SchemaPtr own_schema) const {
  return render_hook(site_.manifest, site_.entry, hook.sql, std::move(own_schema), site_.view);
}

std::string_view HookRunner::why_doubted(const Hook& hook) const {
  if (!is_standard_materialization(site_.discovery().materialized))
    return "this is an error if the custom materialization runs hooks";
  if (!hook.is_in_transaction && !site_.adapter().scripts.runs_hooks_outside_transaction)
    return "this is an error if the adapter runs a hook outside a transaction";
  return "";
}

void HookRunner::run(const Hook& hook, Moment moment, RenderedHook rendered, Certainty certainty) {
  if (const std::string_view doubt = why_doubted(hook); !doubt.empty())
    certainty = {doubt, false, certainty.stale};
  if (const std::optional<UnknownReason> reason = unseen_change(hook, rendered))
    connection_.doubt_own_table(*reason);

  std::vector<Finding> of_template;
  engine::append(of_template, rendered.dead_references);
  if (rendered.error) {
    rendered.error->message.insert(0, hook_prefix(site_.node(), moment));
    of_template.push_back({std::move(*rendered.error)});
  }
  if (!certainty.doubt.empty()) doubt_errors(of_template, certainty.doubt);
  report(std::move(of_template));
  std::ranges::move(rendered.unset_variables, std::back_inserter(found_.unset_variables));

  run_queries(rendered.sql, certainty);
  if (!rendered.stop && !trim(rendered.sql.text).empty())
    report(connection_.run(std::make_shared<const Rendered>(std::move(rendered.sql)), certainty));
}

bool HookRunner::run_pre_hooks(const semantic::SchemaPtr& own_schema, const Certainty& certainty) {
  bool depends_on_state = false;
  for (const Hook& hook : hooks_of(site_.config(), Moment::kBefore)) {
    RenderedHook rendered = render(hook, own_schema);
    depends_on_state = depends_on_state || rendered.sql.depends_on_state;
    run(hook, Moment::kBefore, std::move(rendered), certainty);
  }
  return depends_on_state;
}

void HookRunner::run_post_hooks(const semantic::SchemaPtr& built) {
  for (const Hook& hook : hooks_of(site_.config(), Moment::kAfter)) {
    RenderedHook later = render(hook, connection_.own_table(built));
    later.sql.own_schema = built;
    Certainty certainty;
    if (later.sql.depends_on_state && site_.discovery().materialized == "incremental") {
      // After the first run the table is there, though `is_incremental()` is still false. So a template that
      // fails for want of the table is not at fault.
      RenderedHook first = render(hook, nullptr);
      first.sql.own_schema = built;
      if (!first.stop && !runs_the_same(first, later)) {
        run(hook, Moment::kAfter, std::move(first), certainty);
        certainty.always_runs = false;
      }
    }
    run(hook, Moment::kAfter, std::move(later), certainty);
  }
}

bool runs_hooks(const ManifestNode& entry) {
  const NodeKind kind = entry.node->kind;
  const bool has_table = kind == NodeKind::kModel || kind == NodeKind::kSnapshot || kind == NodeKind::kSeed;
  return (has_table || kind == NodeKind::kOperation) && !entry.discovery->is_ephemeral() &&
         !entry.discovery->error;
}

RenderedPtr script_of(const Rendered& sender, const engine::Rendering& text) {
  const auto script = std::make_shared<Rendered>();
  static_cast<engine::Rendering&>(*script) = text;
  script->own_schema = sender.own_schema;
  script->relations = sender.relations;
  return script;
}

}  // namespace headwater::dbt
