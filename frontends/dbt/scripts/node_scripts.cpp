#include "frontends/dbt/scripts/node_scripts.h"

#include <algorithm>

#include "engine/schemas.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/materializations.h"
#include "frontends/dbt/scripts/constraints.h"
#include "frontends/dbt/scripts/fragments.h"
#include "frontends/dbt/scripts/header.h"
#include "frontends/dbt/scripts/hook_runner.h"

namespace headwater::dbt {
namespace {

using semantic::Schema;
using semantic::SchemaPtr;

const Rendered& rendered_of(const engine::RenderingPtr& text) { return static_cast<const Rendered&>(*text); }

bool is_incremental(const Site& site) { return site.discovery().materialized == "incremental"; }

bool has_hooks(const Site& site, Moment moment) {
  return find_member(site.config(), hook_key(moment)) != nullptr && runs_hooks(site.entry);
}

/// An incremental model's second run finds the table that its first one made. Any other node replaces its
/// table, and may well be written for the one that it replaces.
Certainty before_build(const Site& site) {
  if (site.node().kind == NodeKind::kOperation) return {.stale = Certainty::Stale::kAll};
  return {.stale = is_incremental(site) ? Certainty::Stale::kNone : Certainty::Stale::kOwnTable};
}

SchemaPtr opened(SchemaPtr schema) {
  if (schema->open) return schema;
  Schema open = *schema;
  open.open = UnknownReason::kUnsupported;
  return std::make_shared<const Schema>(std::move(open));
}

/// `stored` with other columns, and with those of its keys and tags whose columns are left.
SchemaPtr with_columns_of(const Schema& stored, const Schema& altered) {
  Schema schema = stored;
  schema.columns = altered.columns;
  schema.open = altered.open;
  const auto is_gone = [&](Name column) {
    return engine::position_of(stored, column) && !engine::position_of(altered, column);
  };
  std::erase_if(schema.keys,
                [&](const semantic::Key& key) { return std::ranges::any_of(key.columns, is_gone); });
  std::erase_if(schema.proven_keys,
                [&](const semantic::ProvenKey& key) { return std::ranges::any_of(key, is_gone); });
  std::erase_if(schema.domains, [&](const semantic::Domain& domain) { return is_gone(domain.column); });
  std::erase_if(schema.tags, [&](const semantic::ColumnTag& tag) { return is_gone(tag.column); });
  return std::make_shared<const Schema>(std::move(schema));
}

/// The table that the materialization makes of the query's columns.
SchemaPtr as_materialized(const Site& site, SchemaPtr stored) {
  const Materializations& materializations = site.manifest.library().materializations();
  if (site.node().kind != NodeKind::kTest &&
      materializations.override_of(site.discovery().materialized.text()) == Override::kMayChangeColumns)
    return opened(std::move(stored));
  if (!site.adapter().scripts.partitions_by_ingestion_time || !is_incremental(site)) return stored;

  // The column that it is partitioned by becomes the table's `_partitiontime`.
  const Json* const partition_by = find_member(site.config(), "partition_by");
  if (partition_by == nullptr || !flag_member(*partition_by, "time_ingestion_partitioning").value_or(false))
    return stored;
  Schema rest = *stored;
  const Name field = Name(text_member(*partition_by, "field").value_or("")).lower();
  std::erase_if(rest.columns, [&](const semantic::Column& column) { return column.name.lower() == field; });
  return with_columns_of(*stored, rest);
}

/// The table as a whole run leaves it. `session` may be null.
SchemaPtr after_run(const Site& site, SchemaPtr stored, const engine::Session* session,
                    ScriptFindings& found) {
  SchemaPtr built = as_materialized(site, std::move(stored));
  if (!has_hooks(site, Moment::kAfter)) return built;
  Connection connection(site, session == nullptr ? engine::Session() : *session);
  connection.declare().forget_doubts();
  connection.set_own_table(built);
  HookRunner(site, connection, found).run_post_hooks(built);
  const SchemaPtr altered = connection.own_table(built);
  return altered == built ? built : with_columns_of(*built, *altered);
}

/// For a node whose analysis gave no query. Gives what its pre-hooks have declared.
engine::Session run_without_query(const Site& site, const SchemaPtr& stored, ScriptFindings& found) {
  Connection connection(site);
  const Discovery& discovery = site.discovery();
  if (discovery.error) found.findings.push_back({*discovery.error});
  found.unset_variables = discovery.unset_variables;
  if (has_hooks(site, Moment::kBefore))
    HookRunner(site, connection, found).run_pre_hooks(stored, before_build(site));
  return connection.session();
}

/// The user can mend nothing in the operation of an installed package, and it works on the run's results.
bool is_packaged_operation(const Site& site) {
  return site.node().kind == NodeKind::kOperation &&
         site.project().installed_package_of(site.node().path) != nullptr;
}

}  // namespace

void run_before(const Site& site, engine::Variant& variant) {
  const Rendered& model = rendered_of(variant.rendering);
  if (site.node().declaration || site.discovery().error) return;
  Connection connection(site);
  ScriptFindings found;
  SchemaPtr own_table = model.own_schema;
  const bool may_read_own_table =
      has_hooks(site, Moment::kBefore) ||
      std::ranges::contains(model.relations, site.entry.id(), &PrintedRelation::id);
  if (own_table && may_read_own_table) {
    ScriptFindings reported_later;
    own_table = after_run(site, own_table, nullptr, reported_later);
    if (own_table != model.own_schema) connection.set_own_table(own_table);
  }

  HookRunner runner(site, connection, found);
  const Certainty certainty = before_build(site);
  runner.run_queries(model, certainty);
  const bool asks_state = has_hooks(site, Moment::kBefore) && runner.run_pre_hooks(own_table, certainty);
  runner.report(run_header(site, model, connection, certainty));
  variant.session_findings = std::move(found.findings);
  std::ranges::move(found.unset_variables, std::back_inserter(variant.unset_variables));

  const bool depends_on_state = model.depends_on_state || asks_state || connection.has_read_own_table();
  if (!connection.has_declared() && model.queries.empty() && depends_on_state == model.depends_on_state)
    return;
  const auto result = std::make_shared<Rendered>(model);
  result->depends_on_state = depends_on_state;
  for (Rendered::Query& query : std::exchange(result->queries, {}))
    result->sent.push_back(std::move(query.sql.text));
  if (connection.has_declared())
    variant.session = result->session = std::make_shared<const engine::Session>(connection.session());
  result->has_altered_own_table = connection.own_table(own_table) != own_table;
  variant.rendering = result;
}

void run_after(const Site& site, engine::UnitResult& result) {
  const NodeKind kind = site.node().kind;
  if (kind == NodeKind::kSource) return check_freshness(site, result);
  if (kind == NodeKind::kFunction) return check_function(site, result);
  const bool has_table = kind == NodeKind::kModel || kind == NodeKind::kSnapshot || kind == NodeKind::kSeed;
  if (!result.schema || (!has_table && kind != NodeKind::kOperation) || is_packaged_operation(site)) return;

  check_constraints(site, result);
  ScriptFindings found;
  if (kind == NodeKind::kOperation)
    engine::append(found.findings, site.manifest.unknown_references(site.entry, site.view.reader()));
  if (result.statements.empty()) {
    const engine::Session session = run_without_query(site, result.schema, found);
    result.schema = after_run(site, result.schema, &session, found);
  } else {
    // An incremental model keeps its table, with whatever a pre-hook has done to it.
    const auto alters_table = [](const engine::BoundSql& sql) {
      return rendered_of(sql.rendering).has_altered_own_table;
    };
    const bool is_altered = is_incremental(site) && std::ranges::any_of(result.statements, alters_table);
    result.schema = after_run(site, is_altered ? opened(result.schema) : result.schema,
                              rendered_of(result.statements.front().rendering).session.get(), found);
  }
  engine::drop_repeats(found.findings);
  std::ranges::move(found.findings, std::back_inserter(result.findings));
  std::ranges::move(found.unset_variables, std::back_inserter(result.unset_variables));
}

}  // namespace headwater::dbt
