#include "engine/scheduler.h"

#include <algorithm>
#include <bit>

#include "engine/analyze_unit.h"
#include "project/lint_settings.h"
#include "project/parallel.h"
#include "project/sources/csv_files.h"
#include "project/sources/imported_schemas.h"
#include "semantic/dialect.h"

namespace headwater::engine {
namespace {

using Kind = Key::Kind;

OutlinePtr outline_safely(const LoadedProject& project, InputIndex index, Reader& reader) {
  const Input& input = project.inputs()[index];
  try {
    return project.outline(index, input.file, reader);
  } catch (const std::exception& error) {
    const Location place = input.node == nullptr ? Location{input.file} : input.node->definition;
    return project.failed_outline(internal_error(place, error).diagnostic);
  }
}

Reader reader_for(const Answers& answers, const Input& input) {
  Reader reader(answers, input.file.get());
  reader.read({Kind::kSettings});
  return reader;
}

std::span<const Read> reads_to_keep(const Reader& reader, const Round& round) {
  return round.is_last ? std::span<const Read>() : reader.reads();
}

}  // namespace

bool Scheduler::run(LoadedProjectPtr project, const Round& round) {
  // It keeps the files alive whose addresses are in the last versions, so that no new file has one of them.
  const LoadedProjectPtr earlier = std::exchange(results_.project, std::move(project));
  const project::ProjectPtr loaded = results_.project->project();
  settings_ = combine(fingerprint_of(loaded->dialect->name()), loaded->settings.lint->fingerprint);
  settings_ = combine(settings_, static_cast<Fingerprint>(loaded->dialect->ansi_mode()));

  const auto is_abandoned = [&] { return earlier == results_.project && round.budget.is_stopped(); };
  outline_inputs(round);
  if (is_abandoned()) return false;
  link();
  round.stopwatch.end_phase("discover");
  analyze_units(round);
  if (is_abandoned()) return false;
  collect_relations(round);
  return true;
}

std::vector<Name> Scheduler::analyzed() const {
  std::vector<Name> analyzed;
  for (RelationIndex relation = 0; relation < units_of_.size(); ++relation) {
    if (std::ranges::any_of(units_of_[relation], [&](UnitIndex unit) { return was_analyzed_[unit] != 0; }))
      analyzed.push_back(results_.relations[relation]->relation->id);
  }
  return analyzed;
}

void Scheduler::outline_inputs(const Round& round) {
  const LoadedProject& project = *results_.project;
  const std::span<const Input> inputs = project.inputs();
  std::vector<Job> jobs(inputs.size());
  std::ranges::transform(inputs, jobs.begin(), [](const Input& input) {
    return Job{input.job.identity,
               combine(input.job.version, std::bit_cast<std::uintptr_t>(input.file.get()))};
  });
  const auto outlines = std::make_shared<std::vector<OutlinePtr>>(*results_.outlines);
  results_.outlines = outlines;
  outlines_.align(std::move(jobs), *outlines);
  const Answers answers = [&](const Key& key) {
    return key.kind >= Kind::kWholeProject ? project.answer(key) : answer(key, round.files);
  };
  outlines_.review(answers);

  const std::vector<InputIndex> marked = outlines_.marked();
  round.progress.total += 2 * marked.size();
  is_edited_.assign(inputs.size(), 0);
  project::for_each_in_parallel(marked.size(), [&](std::size_t position) {
    const InputIndex index = marked[position];
    ++round.progress.done;
    if (outlines_.is_outdated(index)) {
      is_edited_[index] = 1;
    } else if ((!round.budget.is_spent() && outlines_.confirm(index, answers)) || !round.budget.take_step()) {
      return;
    }
    Reader reader = reader_for(answers, inputs[index]);
    const OutlinePtr& outline = (*outlines)[index] = outline_safely(project, index, reader);
    if (outline->error) read_places(reader, *outline->error);
    outlines_.record(index, reads_to_keep(reader, round));
  });
}

void Scheduler::link() {
  const PlanPtr earlier =
      std::exchange(results_.plan, results_.project->link(results_.outlines, results_.plan.get()));
  const Plan& plan = *results_.plan;
  if (!earlier || graph_.size() != plan.units.size() || earlier->edges != plan.edges)
    graph_ = TaskGraph(plan.units.size(), plan.edges);
  units_of_ = Groups(plan.relations.size(), [&](const auto& add) {
    for (UnitIndex unit = 0; unit < plan.units.size(); ++unit) {
      if (plan.units[unit].relation) add(*plan.units[unit].relation, unit);
    }
  });
}

void Scheduler::analyze_units(const Round& round) {
  const std::span<const Unit> units = results_.plan->units;
  std::vector<Job> jobs(units.size());
  for (UnitIndex index = 0; index < units.size(); ++index) {
    // Which units are ready decides what it sees.
    Fingerprint parents = 0;
    for (const UnitIndex parent : graph_.parents(index)) parents += units[parent].job.identity;
    jobs[index] = {units[index].job.identity,
                   combine(units[index].job.version + parents, outlines_.stamp(units[index].input))};
  }
  units_.align(std::move(jobs), results_.units);
  const Answers answers = [&](const Key& key) { return answer(key, round.files); };
  units_.review(answers, Kind::kSchema);

  was_analyzed_.assign(units.size(), 0);
  std::vector<UnitIndex> fixed = units_.marked();
  std::erase_if(fixed, [&](UnitIndex unit) { return !is_fixed(unit); });
  project::for_each_in_parallel(
      fixed.size(), [&](std::size_t position) { analyze_if_due(fixed[position], answers, round); });

  std::vector<UnitIndex> marked = units_.marked();
  std::atomic urgent_left = std::ranges::count_if(marked, std::bind_front(&Scheduler::is_urgent, this));
  const auto is_over = [&] { return urgent_left == 0 && round.budget.is_spent(); };
  if (is_over()) return;
  graph_.run_from(std::move(marked), [&](UnitIndex unit) {
    ++round.progress.done;
    if (units_.is_marked(unit)) {
      const bool was_urgent = is_urgent(unit);
      analyze_if_due(unit, answers, round);
      if (was_urgent) --urgent_left;
    }
    return !is_over();
  });
}

bool Scheduler::is_urgent(UnitIndex unit) const {
  return !results_.units[unit] || is_edited_[results_.plan->units[unit].input] != 0;
}

void Scheduler::analyze_if_due(UnitIndex index, const Answers& answers, const Round& round) {
  const Plan& plan = *results_.plan;
  const Unit& unit = plan.units[index];
  UnitResultPtr& result = results_.units[index];
  // A table has no SQL, and costs too little to count.
  const bool is_free = is_urgent(index) || unit.role == Role::kTable;
  if ((is_free || !round.budget.is_spent()) && units_.confirm(index, answers)) return;
  if (!is_free && !(units_.has_read(index, Kind::kWholeProject) ? round.budget.take_long_step()
                                                                : round.budget.take_step()))
    return;

  const Input& input = results_.project->inputs()[unit.input];
  Reader reader = reader_for(answers, input);
  View view(
      plan.units, unit.dialect,
      [this, index](UnitIndex other, Reader& reads) -> const UnitResult* {
        if (is_fixed(index)) return nullptr;
        const bool is_parent = graph_.waits_for(index, other);
        reads.read(schema_key(is_parent ? Kind::kSchema : Kind::kFixedSchema, other));
        return is_parent || is_fixed(other) ? results_.units[other].get() : nullptr;
      },
      reader);
  UnitResult made = analyze_unit({.project = *results_.project->project(), .derives = round.derives}, plan,
                                 index, *input.file, view);
  if (round.is_last) plan.drop_sql(made);
  const UnitResultPtr earlier = std::exchange(result, std::make_shared<const UnitResult>(std::move(made)));
  units_.record(index, reads_to_keep(reader, round));
  was_analyzed_[index] = static_cast<char>(!result->statements.empty());

  if (earlier && earlier->schema_fingerprint == result->schema_fingerprint) return;
  units_.announce(schema_key(Kind::kSchema, index), result->schema_fingerprint,
                  [this, index](UnitIndex other) { return graph_.waits_for(other, index); });
  if (is_fixed(index))
    units_.announce(schema_key(Kind::kFixedSchema, index), result->schema_fingerprint,
                    [this](UnitIndex other) { return !is_fixed(other); });
}

void Scheduler::collect_relations(const Round& round) {
  const Plan& plan = *results_.plan;
  std::vector<Job> jobs = plan.relations;
  for (RelationIndex relation = 0; relation < jobs.size(); ++relation) {
    for (const UnitIndex unit : units_of_[relation])
      jobs[relation].version = combine(jobs[relation].version, units_.stamp(unit));
  }
  relations_.align(std::move(jobs), results_.relations);
  const Answers answers = [&](const Key& key) { return answer(key, round.files); };
  relations_.review(answers);

  const std::vector<RelationIndex> marked = relations_.marked();
  project::for_each_in_parallel(marked.size(), [&](std::size_t position) {
    const RelationIndex index = marked[position];
    if (relations_.confirm(index, answers) || may_wait(index, round.budget)) return;
    const Unit& first = plan.units[units_of_[index].front()];
    Reader reader = reader_for(answers, results_.project->inputs()[first.input]);
    View view(
        plan.units, first.dialect,
        [this, index](UnitIndex unit, Reader& reads) {
          if (results_.plan->units[unit].relation != index) reads.read(schema_key(Kind::kSchema, unit));
          return results_.units[unit].get();
        },
        reader);
    results_.relations[index] =
        std::make_shared<const RelationResult>(collect_relation(plan, index, units_of_[index], view));
    relations_.record(index, reads_to_keep(reader, round));
  });
}

/// One that is marked for a read may have findings in the edited file, so only new results of its units can
/// wait.
bool Scheduler::may_wait(RelationIndex relation, const Budget& budget) const {
  const auto is_due = [&](UnitIndex unit) {
    return is_edited_[results_.plan->units[unit].input] != 0 ||
           (was_analyzed_[unit] != 0 && !budget.is_stopped());
  };
  return budget.is_spent() && results_.relations[relation] && relations_.is_outdated(relation) &&
         std::ranges::none_of(units_of_[relation], is_due);
}

Fingerprint Scheduler::answer(const Key& key, project::FileCache& files) const {
  switch (key.kind) {
    case Kind::kSettings: return settings_;
    case Kind::kText: return files.fingerprint(key.name.text());
    case Kind::kCsvHeader: return results_.project->project()->csv_files->fingerprint(key.name.text());
    case Kind::kImported: return results_.project->project()->imported->fingerprint(key.name);
    case Kind::kFunction: return results_.plan->functions->fingerprint(key.name);
    case Kind::kSchema:
    case Kind::kFixedSchema: {
      const UnitIndex unit = units_.in_slot(key.number);
      const bool is_seen = unit != Ledger::kNone && (key.kind == Kind::kSchema || is_fixed(unit));
      return is_seen && results_.units[unit] ? results_.units[unit]->schema_fingerprint : 0;
    }
    case Kind::kWholeProject:
    case Kind::kFrontEnd: break;
  }
  return results_.plan->answer(key);
}

bool Scheduler::is_fixed(UnitIndex unit) const {
  return results_.plan->units[unit].role == Role::kTable && graph_.parents(unit).empty();
}

Key Scheduler::schema_key(Kind kind, UnitIndex unit) const { return {kind, units_.slot_of(unit)}; }

}  // namespace headwater::engine
