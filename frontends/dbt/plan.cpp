#include "frontends/dbt/plan.h"

#include <algorithm>

#include "base/format.h"
#include "frontends/dbt/branches/review.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/consumers/plain_tests.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/consumers/test_nodes.h"
#include "frontends/dbt/entity_links.h"
#include "frontends/dbt/entry_checks.h"
#include "frontends/dbt/functions.h"
#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/relations.h"
#include "frontends/dbt/render/render.h"
#include "frontends/dbt/rules/declared.h"
#include "frontends/dbt/rules/model.h"
#include "frontends/dbt/scripts/model_text.h"
#include "frontends/dbt/scripts/node_scripts.h"
#include "frontends/dbt/setups/setups.h"
#include "frontends/dbt/table_node.h"
#include "lint/levels.h"
#include "project/clock.h"
#include "project/findings.h"
#include "project/sources/imported_schemas.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

using engine::BoundSql;
using engine::Role;

/// Whether the node is a template that gives a query.
bool has_sql(const ManifestNode& entry) {
  const Node& node = *entry.node;
  return node.language == Language::kSql && node.sql.file && node.kind != NodeKind::kFunction &&
         (entry.discovery->sql.file || entry.discovery->error);
}

Role role_of(NodeKind kind) {
  if (kind == NodeKind::kOperation) return Role::kHook;
  if (kind == NodeKind::kSeed || kind == NodeKind::kSource || kind == NodeKind::kExposure)
    return Role::kTable;
  return kind == NodeKind::kTest || kind == NodeKind::kAnalysis || kind >= NodeKind::kUnitTest ? Role::kTest
                                                                                               : Role::kModel;
}

const Rendered& rendered_of(const BoundSql& sql) { return static_cast<const Rendered&>(*sql.rendering); }

/// The first guess is the date on which the template parses, and the others follow in their order.
std::int64_t date_of_guess(const Project& project, const Discovery& discovery, std::size_t guess) {
  if (guess == 0) return discovery.now;
  std::vector<std::int64_t> others = clock_readings(project.environment);
  std::erase(others, discovery.now);
  return others[guess - 1];
}

/// Only dbt's own materializations are known to need one query, and to store just what it gives.
void expect_query(engine::Variant& variant, const Node& node, const Discovery& discovery) {
  variant.own_table = node.id;
  variant.promised_keys = promised_keys(node, *discovery.config);
  if (!is_standard_materialization(discovery.materialized)) {
    variant.if_not_a_query = formatted("the text of the custom materialization `{}` is not a query",
                                       with_visible_holes(discovery.materialized.text()));
    return;
  }
  variant.options.stored = role_of(node.kind) == Role::kModel && !discovery.is_ephemeral();
  // An analysis is never run.
  if (node.kind != NodeKind::kAnalysis) variant.if_empty = "to switch it off, use `config(enabled=false)`";
}

void excuse_blank_file(std::span<engine::Finding> findings) {
  for (engine::Finding& finding : findings) {
    if (finding.diagnostic.rule != rules::kSyntaxError) continue;
    finding.diagnostic.rule = as_warning(rules::kSyntaxError);
    finding.diagnostic.help = "dbt skips an empty file; write its query, or delete it";
  }
}

std::string_view state_name(const Discovery& discovery, bool is_first) {
  if (is_first) return "on the first run";
  return discovery.materialized == "incremental" ? "on incremental runs" : "on runs after the first";
}

/// Tells a change in a model that is not complete. A hole hides what made it, so the macros count too.
Fingerprint text_fingerprint(const Location& sql, std::span<const BoundSql> states) {
  Fingerprint fingerprint = fingerprint_of(sql.text());
  for (const BoundSql& state : states)
    fingerprint =
        combine(combine(fingerprint, fingerprint_of(state.rendering->text)), rendered_of(state).code);
  return fingerprint;
}

/// What leads from a finding to the template. `text_fingerprint` still tells two texts apart.
engine::RenderingPtr without_text(const Rendered& rendered) {
  const auto rest = std::make_shared<Rendered>();
  rest->map = rendered.map;
  rest->code = combine(rendered.code, fingerprint_of(rendered.text));
  return rest;
}

}  // namespace

Plan::Plan(LibraryPtr library, DeclaredTablesPtr declared, const engine::Outlines& discoveries,
           const Plan* earlier)
    : declared_(std::move(declared)),
      manifest_(std::move(library), discoveries, earlier == nullptr ? nullptr : &earlier->manifest_) {
  engine::UserFunctions signatures = declared_->functions();
  units.reserve(manifest_.nodes().size());
  for (const ManifestNode& entry : manifest_.nodes()) {
    const NodeIndex index = manifest_.index_of(entry);
    const Listing& listing = manifest_.directory()[index];
    const NodeKind kind = listing.kind;
    const Fingerprint version = entry.edges + (kind == NodeKind::kSource ? declared_->fingerprint() : 0);
    engine::Unit& unit =
        units.emplace_back(engine::Job{listing.id_hash, version}, role_of(kind), entry.position);
    unit.dialect = project().dialect;
    for (const NodeIndex parent : entry.depends_on) edges.push_back({index, parent});
    if (entry.built_by) edges.push_back({index, *entry.built_by, true});
    if (kind == NodeKind::kOperation) continue;
    if (kind == NodeKind::kFunction) {
      declare_function(*unit.dialect, entry, signatures);
      continue;
    }
    unit.relation = static_cast<engine::RelationIndex>(relations.size());
    relations.push_back({unit.job.identity});
    unit_of_.push_back(index);
  }
  functions = std::make_shared<const engine::UserFunctions>(std::move(signatures));
}

std::optional<engine::Variant> Plan::expand(NodeIndex unit, const engine::Choice& choice,
                                            engine::View& view) const {
  const ManifestNode& entry = node_at(unit);
  if (const Consumer* const consumer = consumer_of(*entry.node))
    return consumer->expand({manifest_, entry, view}, choice.variant,
                            date_of_guess(project(), *entry.discovery, choice.guess));
  const std::span<const BoundSql> earlier = choice.earlier;
  const bool has_another =
      earlier.empty() ? has_sql(entry) : earlier.size() == 1 && rendered_of(earlier.front()).depends_on_state;
  if (!has_another) return std::nullopt;
  engine::Variant variant =
      render(manifest_, entry, earlier.empty() ? nullptr : stored_schema(unit, earlier, view),
             date_of_guess(project(), *entry.discovery, choice.guess), view);
  expect_query(variant, *entry.node, *entry.discovery);
  variant.when = state_name(*entry.discovery, earlier.empty());
  check_model_text(manifest_.library(), entry, variant);
  run_before({*this, manifest_, entry, view}, variant);
  return variant;
}

void Plan::review(NodeIndex unit, const engine::Variant& variant, engine::BoundVariant& bound,
                  const engine::BindVariant& bind, engine::View& view) const {
  const Review review{manifest_, node_at(unit), variant, bound, bind, view};
  if (review.entry.discovery->is_blank()) excuse_blank_file(bound.findings);
  sharpen_names(review);
  follow_forks(review);
  check_untaken_arms(review);
}

semantic::TableAnswer Plan::find_table(NodeIndex unit, const engine::Rendering& text,
                                       const semantic::ObjectName& name, engine::View& view) const {
  const auto& rendered = static_cast<const Rendered&>(text);
  const auto answer_with = [&](Name id, const ManifestNode* node) -> semantic::TableAnswer {
    semantic::SchemaPtr schema;
    if (node != nullptr)
      schema = node == &node_at(unit) ? rendered.own_schema : view.schema_of(manifest_.index_of(*node));
    if (!schema) return {id, semantic::open_schema(UnknownReason::kUnsupported)};
    if (node->node->is_imported && !node->built_by)
      return {.id = id, .schema = schema, .help = std::string(kImportAgain)};
    const bool may_be_stale = schema->origin == semantic::Schema::Origin::kCatalog;
    return {.id = id,
            .schema = schema,
            .help = may_be_stale ? "if the column is new, run `dbt docs generate` again" : ""};
  };
  if (const PrintedRelation* const printed = rendered.relation_at(name.span)) {
    if (!printed->missing) return answer_with(printed->id, manifest_.find(printed->id));
    return {engine::undeclared_table(name).id, semantic::open_schema(*printed->missing)};
  }
  if (const ManifestNode* const node = manifest_.find_table(name.parts, view.reader()))
    return answer_with(node->id(), node);

  // A qualified name was meant for the warehouse. A bare one is more likely a misspelt CTE.
  semantic::TableAnswer answer = engine::undeclared_table(name);
  answer.report_undeclared = name.parts.size() == 1 && !has_hole(name.parts.front().text()) &&
                             !project().dialect->is_system_table(name.parts);
  return answer;
}

bool Plan::stands_for_table(const engine::Rendering& text, Span path) const {
  return static_cast<const Rendered&>(text).relation_at(path) != nullptr;
}

semantic::SchemaPtr Plan::stored_schema(NodeIndex unit, std::span<const BoundSql> variants,
                                        engine::View& view) const {
  const ManifestNode& entry = node_at(unit);
  if (consumer_of(*entry.node) != nullptr) return nullptr;
  if (variants.empty()) return table_schema(project(), entry, *declared_, view);
  const semantic::SchemaPtr& query = variants.back().statement->schema;
  if (variants.size() > 1) return with_more_tags(rendered_of(variants.back()).own_schema, query->tags);
  return dbt::stored_schema(project(), *entry.node, *entry.discovery, query);
}

void Plan::finish(NodeIndex unit, engine::UnitResult& result, engine::View& view) const {
  run_after({*this, manifest_, node_at(unit), view}, result);
}

void Plan::drop_sql(engine::UnitResult& result) const {
  for (BoundSql& sql : result.statements) {
    if (!do_rules_read_text(project(), rendered_of(sql), sql.lookups))
      sql.rendering = without_text(rendered_of(sql));
  }
}

bool Plan::may_be_disabled(NodeIndex unit) const {
  const Discovery& discovery = *node_at(unit).discovery;
  return discovery.enabled == Enabled::kMaybe && !discovery.error;
}

lineage::Relation Plan::describe(engine::RelationIndex index, engine::View& view,
                                 std::vector<engine::Finding>& findings) const {
  const ManifestNode& entry = node_at(unit_of_[index]);
  const engine::UnitResult& result = view.result_of(unit_of_[index]);
  lineage::Relation relation = describe_node(manifest_, entry);
  relation.schema = result.schema;
  relation.entity_links = entity_links({manifest_, entry, view});
  if (const Consumer* const consumer = consumer_of(*entry.node)) {
    describe_consumer(relation, *consumer, {manifest_, entry, view}, result, findings);
    return relation;
  }
  if (!has_sql(entry)) {
    describe_table(relation, manifest_, entry, *declared_);
    engine::append(findings, manifest_.unknown_references(entry, view.reader()));
    return relation;
  }
  relation.location = entry.node->sql;
  relation.text_fingerprint = text_fingerprint(relation.location, result.statements);
  for (const BoundSql& state : result.statements) {
    relation.feeds.push_back(state.feed(!relation.feeds.empty()));
    for (const BoundSql& arm : state.other_arms) relation.feeds.push_back(arm.feed(true));
  }
  if (!result.statements.empty())
    relation.places = stored_places(*relation.schema, result.statements.front());
  return relation;
}

void Plan::check(engine::RelationIndex relation, const lineage::Relation& described, engine::View& view,
                 std::vector<engine::Finding>& findings) const {
  const ManifestNode& entry = node_at(unit_of_[relation]);
  if (const Consumer* const consumer = consumer_of(*entry.node))
    return consumer->check({manifest_, entry, view}, findings);
  Model model{manifest_, entry, *entry.node, *entry.discovery, described, {}, view, findings};
  for (const BoundSql& state : view.result_of(unit_of_[relation]).statements)
    model.states.push_back({rendered_of(state), *state.statement, state.lookups});
  view.reader().read(key_of(ReadKind::kSettings));
  lint::run_rules(*model.project().settings.lint, model);
  check_plain_tests(model);
}

void Plan::restate(NodeIndex unit, std::vector<engine::Finding>& findings, engine::View& view) const {
  if (const Consumer* const consumer = consumer_of(*node_at(unit).node))
    consumer->restate({manifest_, node_at(unit), view}, findings);
}

bool Plan::names_columns(NodeIndex unit) const { return consumer_of(*node_at(unit).node) == nullptr; }

Location Plan::location_of(NodeIndex unit) const {
  const Node& node = *node_at(unit).node;
  return node.sql.file && consumer_of(node) == nullptr ? node.sql : node.definition;
}

Location Plan::mention_of(NodeIndex unit, NodeIndex parent) const {
  const ManifestNode& entry = node_at(unit);
  for (const Dependency& dependency : entry.discovery->dependencies) {
    // One in a hook lies in no file. Many nodes may share the hook, and the cycle is this one's.
    if (manifest_.resolve(dependency, entry.node->package) != &node_at(parent)) continue;
    return is_in_config_value(dependency.location) ? entry.node->definition : dependency.location;
  }
  return entry.node->definition;
}

std::vector<engine::Finding> Plan::findings() const {
  std::vector<engine::Finding> all = declared_->findings();
  engine::append(all, manifest_.library().diagnostics());
  engine::append(all, manifest_.directory().diagnostics());
  engine::append(all, check_entries(manifest_));
  engine::append(all, find_clashing_tests(manifest_));
  engine::append(all, check_semantic_layer(manifest_));
  return all;
}

std::string Plan::compile(engine::RelationIndex relation, const engine::ResultOf& result_of) const {
  const auto rendered = [&](Name id) -> const Rendered* {
    const ManifestNode* const node = manifest_.find(id);
    if (node == nullptr) return nullptr;
    const std::span<const BoundSql> states = result_of(manifest_.index_of(*node)).statements;
    if (states.empty()) return nullptr;
    const Rendered& first = rendered_of(states.front());
    return first.original ? first.original.get() : &first;
  };
  const Rendered* const model = rendered(id_of(relation));
  return model == nullptr ? "" : compiled_sql(*model, rendered);
}

lineage::Setups Plan::setups(const engine::ResultOf& result_of) const {
  return list_setups(manifest_, result_of);
}

std::vector<engine::PlainTest> Plan::plain_tests() const { return list_plain_tests(manifest_); }

}  // namespace headwater::dbt
