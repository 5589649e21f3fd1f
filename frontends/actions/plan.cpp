#include "frontends/actions/plan.h"

#include <algorithm>

#include "base/text.h"
#include "engine/bind_variant.h"
#include "engine/schemas.h"
#include "frontends/actions/findings.h"
#include "frontends/actions/stored_schema.h"
#include "frontends/plain/outside_table.h"
#include "semantic/dialect.h"

namespace headwater::actions {
namespace {

using engine::RelationIndex;
using engine::Role;
using engine::UnitIndex;

Role role_of(const Action& action) {
  if (action.queries.empty()) return Role::kTable;
  if (action.has_statements) return Role::kHook;
  return lineage::is_consumer(action.kind) ? Role::kTest : Role::kModel;
}

/// Those that give the action its columns and its lineage.
std::span<const engine::BoundSql> filling_statements(const Action& action,
                                                     std::span<const engine::BoundSql> all) {
  if (!action.has_statements || lineage::is_consumer(action.kind)) return all;
  const auto creation = std::ranges::find(
      all, action.creation, [](const engine::BoundSql& sql) { return std::optional(sql.span); });
  return {creation, creation == all.end() ? 0U : 1U};
}

std::vector<Location> places_of(const Action& action, const semantic::Schema& schema,
                                std::span<const engine::BoundSql> statements) {
  std::unordered_map<Name, Location> by_name;
  const std::vector<Location> written =
      statements.empty() ? std::vector<Location>() : statements.front().places();
  for (std::size_t index = 0; index < written.size(); ++index)
    by_name.emplace(statements.front().statement->schema->columns[index].name.lower(), written[index]);
  for (const auto* const declared : {&action.columns, &action.added_columns}) {
    for (const auto& [column, place] : *declared) by_name.emplace(column.name.lower(), place);
  }
  std::vector<Location> places;
  places.reserve(schema.columns.size());
  for (const semantic::Column& column : schema.columns) places.push_back(by_name[column.name.lower()]);
  return places;
}

}  // namespace

Plan::Plan(const project::Project& project, engine::Outlines outlines, Name catalog)
    : outlines_(std::move(outlines)), directory_(*outlines_, catalog), imported_(project.imported) {
  for (RelationIndex index = 0; index < directory_.entries().size(); ++index) add_action(index);
  for (RelationIndex index = 0; index < directory_.entries().size(); ++index) add_scripts(index);
}

void Plan::add_action(RelationIndex index) {
  const auto& [action, input, is_altered] = directory_.entries()[index];
  const Fingerprint identity = combine(action->id.hash(), fingerprint_of(action->location.file->path()));
  units.push_back({{identity, is_altered ? 1U : 0U}, role_of(*action), input, index, action->dialect});
  Fingerprint parents = 0;
  for (const Mention& mention : action->dependencies) {
    const std::optional<RelationIndex> parent = directory_.find(mention.name);
    if (!parent || parent == index) continue;
    edges.push_back({index, *parent});
    parents = combine(parents, directory_.entries()[*parent].action->id.hash());
  }
  relations.push_back({identity, parents});
}

void Plan::add_scripts(RelationIndex index) {
  const auto& [action, input, is_altered] = directory_.entries()[index];
  if (action->scripts.empty() || action->stop) return;
  const auto unit = static_cast<UnitIndex>(units.size());
  units.push_back({{combine(units[index].job.identity, 1)}, Role::kHook, input, index, action->dialect});
  edges.push_back({unit, index});
  for (const project::QualifiedName& table : action->script_reads) {
    if (const std::optional<RelationIndex> parent = directory_.find(table)) edges.push_back({unit, *parent});
  }
}

/// A key without a name asks about all of them.
Fingerprint Plan::answer(const engine::Key& key) const {
  return key.name.empty() ? directory_.fingerprint() : directory_.fingerprint(key.name);
}

std::optional<RelationIndex> Plan::find(std::span<const Name> name, engine::View& view) const {
  view.reader().read({.kind = engine::Key::Kind::kFrontEnd, .name = name.back()});
  return directory_.find(name);
}

std::optional<engine::Variant> Plan::expand(UnitIndex unit, const engine::Choice& choice,
                                            engine::View& view) const {
  const Action& action = action_of(unit);
  if (choice.variant >= (is_for_scripts(unit) ? action.scripts.size() : action.queries.size()))
    return std::nullopt;
  if (is_for_scripts(unit))
    return engine::Variant{.rendering = action.scripts[choice.variant].text, .session = action.session};
  return expand_query(action, choice, view);
}

engine::Variant Plan::expand_query(const Action& action, const engine::Choice& choice,
                                   engine::View& view) const {
  engine::Variant variant{.rendering = action.queries[choice.variant],
                          .stop = action.stop,
                          .unset_variables = action.unset_variables,
                          .options = {.stored = action.kind == lineage::RelationKind::kModel},
                          .session = action.session,
                          .own_table = action.id,
                          .promised_keys = action.keeps_versions ? std::vector<semantic::Key>() : action.keys,
                          .if_empty = "write a SELECT after the header"};
  if (action.queries.size() > 1)
    variant.when = choice.variant == 0 ? "on the first run" : "on an incremental run";
  if (choice.variant > 0)
    variant.rendering =
        std::make_shared<const LaterRun>(*variant.rendering, choice.earlier.front().statement->schema);
  if (!action.render_again) return variant;
  variant.rendering = action.render_again([&](const project::QualifiedName& table) {
    const std::optional<RelationIndex> found = find(table, view);
    return found ? view.schema_of(*found) : nullptr;
  });
  return variant;
}

void Plan::review(UnitIndex unit, const engine::Variant& variant, engine::BoundVariant& bound,
                  const engine::BindVariant& /*bind*/, engine::View& /*view*/) const {
  const Action& action = action_of(unit);
  const auto script = std::ranges::find(action.scripts, variant.rendering, &Script::text);
  if (script != action.scripts.end() && !script->purpose.empty())
    restate_check(action, *script, bound.findings);
  excuse_transpiled(action, bound.findings);
}

semantic::TableAnswer Plan::find_table(UnitIndex unit, const engine::Rendering& text,
                                       const semantic::ObjectName& name, engine::View& view) const {
  const project::QualifiedName written = project::qualified_name(name.parts);
  const std::optional<RelationIndex> found =
      written.front() == kOwnTable ? units[unit].relation : find(written, view);
  if (!found || lineage::is_consumer(action_of(*found).kind)) {
    semantic::TableAnswer answer = plain::find_outside_table(*imported_, *units[unit].dialect, name, view);
    if (answer.schema || !units[unit].dialect->is_transpiled()) return answer;
    // Only a tool that finds dependencies by name would take a slip for an outside table.
    view.reader().read({.kind = engine::Key::Kind::kFrontEnd});
    answer.help = directory_.help_for(written);
    answer.report_undeclared = !answer.help.empty();
    return answer;
  }
  const Action& action = action_of(*found);
  semantic::SchemaPtr schema = found == unit ? nullptr : view.schema_of(*found);
  if (found == unit) {
    const bool is_later_run = action.queries.size() > 1 && &text != action.queries.front().get();
    const semantic::SchemaPtr given = is_later_run ? static_cast<const LaterRun&>(text).own_columns
                                                   : semantic::open_schema(UnknownReason::kWarehouseCall);
    if (!directory_.entries()[unit].is_altered)
      schema = std::make_shared<const semantic::Schema>(stored_schema_of(action, *given));
  }
  return {action.id, schema ? schema : semantic::open_schema(UnknownReason::kUndeclaredSource)};
}

semantic::SchemaPtr Plan::stored_schema(UnitIndex unit, std::span<const engine::BoundSql> variants,
                                        engine::View& view) const {
  if (is_for_scripts(unit)) return nullptr;
  const Action& action = action_of(unit);
  const std::span<const engine::BoundSql> statements = filling_statements(action, variants);
  semantic::SchemaPtr given = statements.empty() ? nullptr : statements.front().statement->schema;
  if (!given && action.columns.empty() && !action.address.empty()) {
    semantic::ObjectName name;
    for (const std::string_view part : split(action.id.text(), '.')) name.parts.emplace_back(part);
    given = plain::find_outside_table(*imported_, *action.dialect, name, view).schema;
  }
  if (!given)
    given = semantic::open_schema(action.stop ? action.stop->reason : UnknownReason::kUndeclaredSource);
  semantic::Schema schema = stored_schema_of(action, *given);
  if (directory_.entries()[unit].is_altered && !schema.open) schema.open = UnknownReason::kUnsupported;
  if (action.has_statements) schema.proven_keys.clear();
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

void Plan::finish(UnitIndex unit, engine::UnitResult& result, engine::View& /*view*/) const {
  const Action& action = action_of(unit);
  if (!is_for_scripts(unit)) check_columns(action, result.statements, result.findings);
  for (engine::Finding& finding : result.findings) {
    Rule& rule = finding.diagnostic.rule;
    if (action.is_disabled && rule.severity == Severity::kError) rule.severity = Severity::kWarning;
  }
  if (!is_for_scripts(unit)) engine::append(result.findings, action.diagnostics);
}

lineage::Relation Plan::describe(RelationIndex index, engine::View& view,
                                 std::vector<engine::Finding>& /*findings*/) const {
  const Action& action = action_of(index);
  const engine::UnitResult& result = view.result_of(index);
  const std::span<const engine::BoundSql> statements = filling_statements(action, result.statements);
  lineage::Relation relation{.id = action.id,
                             .name = action.name,
                             .kind = action.kind,
                             .location = action.location,
                             .qualified_name = action.address.empty() ? "" : action.id.str(),
                             .description = action.description,
                             .is_python = action.is_python,
                             .is_stored = action.is_stored,
                             .schema = result.schema,
                             .places = places_of(action, *result.schema, statements),
                             .notes = action.notes,
                             .text_fingerprint = action.text_fingerprint};
  if (action.is_python) relation.reason = UnknownReason::kUnsupported;
  const auto depend_on = [&](Name id) {
    if (!id.empty() && id != action.id && !std::ranges::contains(relation.depends_on, id))
      relation.depends_on.push_back(id);
  };
  for (const Mention& mention : action.dependencies) {
    if (const std::optional<RelationIndex> parent = directory_.find(mention.name)) depend_on(id_of(*parent));
  }
  for (const engine::BoundSql& sql : statements) {
    relation.feeds.push_back(sql.feed(!action.has_statements && !relation.feeds.empty()));
    for (const engine::TableLookup& lookup : sql.lookups) depend_on(lookup.answer.id);
  }
  return relation;
}

Location Plan::mention_of(UnitIndex unit, UnitIndex parent) const {
  const std::vector<Mention>& mentions = action_of(unit).dependencies;
  return std::ranges::find(mentions, std::optional(parent),
                           [&](const Mention& each) { return directory_.find(each.name); })
      ->location;
}

std::vector<engine::Finding> Plan::findings() const {
  std::vector<engine::Finding> all;
  engine::append(all, directory_.duplicates());
  for (const engine::OutlinePtr& file : *outlines_)
    engine::append(all, static_cast<const ActionFile&>(*file).diagnostics);
  return all;
}

std::string Plan::compile(RelationIndex relation, const engine::ResultOf& result_of) const {
  const std::vector<engine::BoundSql>& statements = result_of(relation).statements;
  return statements.empty() ? "" : statements.front().rendering->text;
}

lineage::Setups Plan::setups(const engine::ResultOf& /*result_of*/) const {
  lineage::Setups all;
  for (const Directory::Entry& entry : directory_.entries())
    all[entry.action->id].aspects = entry.action->aspects;
  return all;
}

}  // namespace headwater::actions
