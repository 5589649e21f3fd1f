#include "engine/plain/plain_analysis.h"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/cycles.h"
#include "engine/plain/plain_findings.h"
#include "engine/plain/plain_inspector.h"
#include "engine/schemas.h"
#include "project/parallel.h"
#include "semantic/dialect.h"

namespace headwater::engine {
namespace {

using project::Step;
using project::StepIndex;
using semantic::Effect;

/// A view or a file's query cannot exist before what it reads. A table can: it may have been filled earlier.
bool is_view(const Step& step) {
  const auto* const create = step.statement().as<ast::CreateTable>();
  return step.outline().effect == Effect::kQuery ||
         (create != nullptr && create->form != ast::RelationForm::kTable);
}

/// The tables whose columns a statement needs.
std::vector<const semantic::ObjectName*> tables_needed(const semantic::StatementOutline& outline) {
  std::vector<const semantic::ObjectName*> names;
  names.reserve(outline.tables.size() + 1);
  for (const semantic::ObjectName& table : outline.tables) names.push_back(&table);
  if (outline.target && (outline.effect == Effect::kFeed || outline.effect == Effect::kAlter)) {
    names.push_back(&*outline.target);
  }
  return names;
}

Location location_of(const Step& step) {
  return {step.file->source, step.outline().target ? step.outline().target->span : step.statement().span};
}

/// The warehouse's own tables, which no project declares.
bool is_system_table(const semantic::ObjectName& name) {
  static constexpr std::array<std::string_view, 9> kPrefixes = {"pg_",  "sqlite_", "duckdb_", "stl_", "stv_",
                                                                "svl_", "svv_",    "svcs_",   "sys_"};
  static constexpr std::array<std::string_view, 5> kNames = {"information_schema", "dual", "system",
                                                             "snowflake", "__tables__"};
  return std::ranges::any_of(name.parts, [](Name part) {
    const std::string_view text = part.lower().text();
    return std::ranges::contains(kNames, text) ||
           std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
  });
}

std::string text_of(const project::Plan& plan, const project::PlainRelation& relation) {
  std::string text;
  for (const StepIndex index : relation.steps) {
    const Step& step = plan.steps()[index];
    if (step.outline().effect == Effect::kQuery) return std::string(step.file->source->text());
    text.append(step.statement().span.in(step.file->source->text())).append(";\n");
  }
  return text;
}

}  // namespace

class PlainAnalysis::StepEnvironment final : public semantic::Environment {
 public:
  /// With no graph, no other step is done yet.
  StepEnvironment(PlainAnalysis& analysis, StepIndex step, const TaskGraph* graph)
      : analysis_(analysis), plan_(*analysis.plan_), step_(step), graph_(graph) {}

  semantic::TableAnswer find_table(const semantic::ObjectName& name) override {
    const project::TableMatch match = plan_.find_table(step_, name.parts);
    if (!match.relation) {
      semantic::TableAnswer answer = undeclared_table(name);
      answer.report_undeclared = plan_.declares_tables() && !is_system_table(name);
      if (answer.report_undeclared) answer.help = plan_.suggest_table(name.parts.back());
      return answer;
    }
    const project::PlainRelation& relation = plan_.relations()[*match.relation];
    const auto is_done = [&](StepIndex version) {
      return graph_ != nullptr && graph_->waits_for(step_, version);
    };
    if (!match.versions.empty() && std::ranges::all_of(match.versions, is_done)) {
      return {relation.id, analysis_.schema_after(match.versions)};
    }
    // `orders.sql` that reads `orders`, or `raw.orders`, means a table of the warehouse.
    const bool is_being_created = match.versions.empty() && !relation.final_versions.empty();
    if (is_being_created || (!match.is_exact && !match.versions.empty())) return undeclared_table(name);
    return {relation.id, semantic::open_schema(UnknownReason::kUndeclaredSource)};
  }

  const semantic::Function* find_function(const semantic::ObjectName& name) override {
    return analysis_.functions_.find(name, Name(plan_.steps()[step_].file->source->path()));
  }

 private:
  PlainAnalysis& analysis_;
  const project::Plan& plan_;
  StepIndex step_;
  const TaskGraph* graph_;
};

Outcome PlainAnalysis::run(const Round& round, std::span<const std::string> paths) {
  if (std::exchange(dialect_, round.project->dialect) != round.project->dialect) records_.clear();
  project_ = round.project;
  Outcome outcome;
  const std::vector<project::PlainFilePtr> files = parse_files(round, paths, outcome.loose.findings);
  plan_ = std::make_shared<const project::Plan>(files);
  const std::span<const Step> steps = plan_->steps();
  declare_functions();

  std::vector<std::vector<Finding>> step_findings(steps.size());
  const TaskGraph graph = order_steps(step_findings);
  std::vector<char> was_bound(steps.size());
  round.progress.total += steps.size();
  graph.run([&](StepIndex index) {
    const Step& step = steps[index];
    was_bound[index] =
        static_cast<char>(step.outline().effect != Effect::kFunction && update_step(index, &graph));
    add_statement_findings(step, *result_of(step), record_of(step).map, step_findings[index]);
    ++round.progress.done;
  });

  relations_.clear();
  for (const project::PlainRelation& planned : plan_->relations()) {
    const auto result = std::make_shared<const RelationResult>(collect(planned, step_findings));
    relations_.push_back(result->relation);
    outcome.entries.push_back(
        {.result = result, .compiled_sql = round.options.compile ? text_of(*plan_, planned) : ""});
    if (std::ranges::any_of(planned.steps, [&](StepIndex index) { return was_bound[index] != 0; })) {
      outcome.analyzed.push_back(planned.id);
    }
  }
  for (StepIndex index = 0; index < steps.size(); ++index) {
    if (steps[index].relation) continue;
    std::ranges::move(step_findings[index], std::back_inserter(outcome.loose.findings));
  }
  for (const project::PlainFilePtr& file : files) {
    add_file_findings(*file, outcome.loose.findings);
    outcome.plain_files.push_back(file->source);
  }
  if (round.options.inspect) {
    SettledPlan settled{dialect_, files, plan_, {}, relations_, functions_};
    for (const Step& step : steps) settled.steps.push_back(result_of(step));
    outcome.inspector = plain_inspector(std::move(settled));
  }
  return outcome;
}

lineage::RelationPtr PlainAnalysis::find_relation(std::span<const Name> parts) const {
  const project::TableMatch match = plan_->find_table(parts);
  return match.relation ? relations_[*match.relation] : nullptr;
}

std::vector<project::PlainFilePtr> PlainAnalysis::parse_files(const Round& round,
                                                              std::span<const std::string> paths,
                                                              std::vector<Finding>& findings) {
  std::vector<FileRecord> records(paths.size());
  std::vector<std::optional<Finding>> failures(paths.size());
  project::for_each_in_parallel(paths.size(), [&](std::size_t index) {
    const auto known = records_.find(paths[index]);
    if (known != records_.end() && !round.changed_paths.contains(paths[index])) {
      records[index] = std::move(known->second);
      return;
    }
    const std::expected<SourceFilePtr, Diagnostic> source = round.files.read(paths[index]);
    if (!source) {
      failures[index] = {source.error()};
      return;
    }
    try {
      FileRecord& record = records[index];
      record.parsed = project::parse_plain_file(*source, *dialect_);
      record.map = jinja::SourceMap::identity({*source, (*source)->whole()});
      record.statements.resize(record.parsed->outlines.size());
    } catch (const std::exception& error) {
      failures[index] = internal_error({*source}, error);
    }
  });

  records_.clear();
  std::vector<project::PlainFilePtr> files;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (failures[index]) {
      findings.push_back(std::move(*failures[index]));
    } else {
      files.push_back(records[index].parsed);
      records_[paths[index]] = std::move(records[index]);
    }
  }
  return files;
}

/// Signatures need no tables, so they come first. If any has changed, every other statement is bound again.
void PlainAnalysis::declare_functions() {
  const std::span<const Step> steps = plan_->steps();
  UserFunctions functions;
  for (StepIndex index = 0; index < steps.size(); ++index) {
    const Step& step = steps[index];
    if (step.outline().effect != Effect::kFunction) continue;
    update_step(index, nullptr);
    const semantic::UserFunction* const function = result_of(step)->statement->function.get();
    if (function == nullptr || !step.outline().target) continue;
    functions.add(*dialect_, project::qualified_name(step.outline().target->parts),
                  step.outline().temporary ? Name(step.file->source->path()) : Name(), *function,
                  fingerprint_of(step.statement().span.in(step.file->source->text())));
  }
  if (functions.fingerprint() != functions_.fingerprint()) {
    for (const Step& step : steps) {
      if (step.outline().effect != Effect::kFunction) result_of(step) = nullptr;
    }
  }
  functions_ = std::move(functions);
}

TaskGraph PlainAnalysis::order_steps(std::vector<std::vector<Finding>>& step_findings) const {
  const std::span<const Step> steps = plan_->steps();
  TaskGraph graph(steps.size());
  for (StepIndex reader = 0; reader < steps.size(); ++reader) {
    for (const semantic::ObjectName* name : tables_needed(steps[reader].outline())) {
      const project::TableMatch match = plan_->find_table(reader, name->parts);
      for (const StepIndex version : match.versions) {
        const bool is_earlier = steps[version].file == steps[reader].file && version < reader;
        if (match.is_exact && is_view(steps[reader]) && is_view(steps[version]) && !is_earlier) {
          graph.add_edge(version, reader);
        } else {
          graph.add_optional_edge(version, reader);
        }
      }
    }
  }

  for (const std::vector<StepIndex>& cycle : graph.break_cycles()) {
    std::vector<CycleLink> links;
    for (std::size_t position = 0; position < cycle.size(); ++position) {
      const Step& step = steps[cycle[position]];
      const auto reads_next = [&](const semantic::ObjectName& name) {
        return std::ranges::contains(plan_->find_table(cycle[position], name.parts).versions,
                                     cycle[(position + 1) % cycle.size()]);
      };
      links.push_back({plan_->relations()[*step.relation].name,
                       {step.file->source, std::ranges::find_if(step.outline().tables, reads_next)->span}});
    }
    step_findings[cycle.front()].push_back({dependency_cycle(links)});
  }
  return graph;
}

bool PlainAnalysis::update_step(StepIndex index, const TaskGraph* graph) {
  const Step& step = plan_->steps()[index];
  StepEnvironment environment(*this, index, graph);
  BoundSqlPtr& result = result_of(step);
  if (result && result->holds_in(environment)) return false;
  BoundSql sql;
  if (const auto* const unfollowed = step.statement().as<ast::UnfollowedStatement>()) {
    sql = unbound_sql(unfollowed->reason);
  } else {
    try {
      sql = bind_sql(step.statement(),
                     {step.file->source->text(), record_of(step).map, !problems_of(step).empty()}, *project_,
                     environment, {.target = step.file->target_at(step.position)});
    } catch (const std::exception& error) {
      sql = unbound_sql(UnknownReason::kEarlierError);
      sql.findings.push_back(internal_error(location_of(step), error));
    }
  }
  result = std::make_shared<const BoundSql>(std::move(sql));
  return true;
}

semantic::SchemaPtr PlainAnalysis::schema_after(std::span<const StepIndex> versions) {
  semantic::SchemaPtr schema;
  for (const StepIndex version : versions) {
    const semantic::SchemaPtr& other = result_of(plan_->steps()[version])->statement->schema;
    schema = schema ? either_schema(schema, other) : other;
  }
  return schema ? schema : semantic::open_schema(UnknownReason::kUndeclaredSource);
}

RelationResult PlainAnalysis::collect(const project::PlainRelation& planned,
                                      std::span<const std::vector<Finding>> step_findings) {
  const std::span<const Step> steps = plan_->steps();
  const auto creation = std::ranges::find_if(planned.steps, [&](StepIndex index) {
    return steps[index].outline().effect != Effect::kFeed && steps[index].outline().effect != Effect::kAlter;
  });
  lineage::Relation relation{
      .id = planned.id,
      .name = planned.name,
      .kind = planned.is_model ? lineage::RelationKind::kModel : lineage::RelationKind::kTable,
      .location = location_of(steps[creation == planned.steps.end() ? planned.steps.front() : *creation]),
      .qualified_name = project::dotted(planned.qualified)};
  if (planned.renamed_from) relation.same_as = plan_->relations()[*planned.renamed_from].id;

  RelationResult result;
  semantic::Schema schema = *schema_after(planned.final_versions);
  std::unordered_map<Name, lineage::ColumnPlace> places;
  for (const StepIndex index : planned.steps) {
    const Step& step = steps[index];
    const BoundSql& sql = *result_of(step);
    const Effect effect = step.outline().effect;
    // What is written into a table shows that it has those columns.
    if (schema.open && effect != Effect::kAlter) add_missing_columns(schema, *sql.statement->schema);
    for (std::size_t column = 0; column < sql.places.size(); ++column) {
      // A column is where it is declared, whichever file comes first, and is computed where it is first fed.
      lineage::ColumnPlace& place = places[sql.statement->schema->columns[column].name.lower()];
      if (!place.name.file || effect == Effect::kDeclare || effect == Effect::kDefine)
        place.name = sql.places[column].name;
      if (!place.expression.file && effect != Effect::kDeclare && effect != Effect::kAlter)
        place.expression = sql.places[column].expression;
    }
    if (effect != Effect::kAlter) relation.feeds.push_back({sql.statement});
    for (const TableLookup& lookup : sql.lookups) {
      const Name read = lookup.answer.id;
      if (!read.empty() && read != relation.id && !std::ranges::contains(relation.depends_on, read)) {
        relation.depends_on.push_back(read);
      }
    }
    relation.text_fingerprint = combine(relation.text_fingerprint,
                                        fingerprint_of(step.statement().span.in(step.file->source->text())));
    collect_undeclared_tables(sql, result.undeclared_tables);
    result.findings.insert(result.findings.end(), step_findings[index].begin(), step_findings[index].end());
  }
  for (const semantic::Column& column : schema.columns)
    relation.places.push_back(places[column.name.lower()]);
  relation.schema = std::make_shared<const semantic::Schema>(std::move(schema));
  settle_status(relation, result.findings);
  result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  return result;
}

}  // namespace headwater::engine
