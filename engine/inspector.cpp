#include "engine/inspector.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "engine/analyze_unit.h"

namespace headwater::engine {
namespace {

/// A snapshot's results with one file analysed again, in the way that the scheduler would. What it reads is
/// of no use here, so every answer is 0.
class Reanalysis {
 public:
  Reanalysis(const Results& settled, const SourceFilePtr& file)
      : settled_(settled), plan_(settled.plan), file_(file) {
    const std::vector<InputIndex> inputs = settled.project->inputs_in(file->path());
    const auto is_newer = [&](InputIndex input) {
      return settled.project->inputs()[input].file->text() != file->text();
    };
    if (std::ranges::any_of(inputs, is_newer)) link_again(inputs);
    for (UnitIndex unit = 0; unit < plan_->units.size(); ++unit) {
      if (std::ranges::binary_search(inputs, plan_->units[unit].input)) units_.push_back(unit);
    }
  }

  const Plan& plan() const { return *plan_; }
  /// Those of the file.
  std::span<const UnitIndex> units() const { return units_; }

  const UnitResult& analyze(UnitIndex unit) {
    Reader reader(no_answers_);
    View view(
        plan_->units, plan_->units[unit].dialect,
        [this, unit](UnitIndex other, Reader& /*reader*/) { return other == unit ? nullptr : find(other); },
        reader);
    return fresh_[unit] = analyze_unit({*settled_.project->project(), true}, *plan_, unit, *file_, view);
  }

  /// Null for a unit that is new, and has not been analysed yet.
  const UnitResult* find(UnitIndex unit) const {
    if (const auto found = fresh_.find(unit); found != fresh_.end()) return &found->second;
    // Where the file has gained or lost units, those after it have all shifted alike.
    const std::span<const Unit> earlier = settled_.plan->units;
    for (const std::size_t index : {std::size_t{unit}, unit + earlier.size() - plan_->units.size()}) {
      if (index < earlier.size() && earlier[index].job.identity == plan_->units[unit].job.identity)
        return settled_.units[index].get();
    }
    return nullptr;
  }

 private:
  void link_again(std::span<const InputIndex> inputs) {
    std::vector<OutlinePtr> outlines = *settled_.outlines;
    Reader reader(no_answers_);
    for (const InputIndex input : inputs) outlines[input] = settled_.project->outline(input, file_, reader);
    plan_ = settled_.project->link(std::make_shared<const std::vector<OutlinePtr>>(std::move(outlines)),
                                   settled_.plan.get());
  }

  const Answers no_answers_ = [](const Key& /*key*/) { return Fingerprint(); };
  const Results& settled_;
  PlanPtr plan_;
  SourceFilePtr file_;
  std::vector<UnitIndex> units_;
  std::map<UnitIndex, UnitResult> fresh_;
};

std::vector<std::reference_wrapper<const BoundSql>> with_other_arms(std::span<const BoundSql> statements) {
  std::vector<std::reference_wrapper<const BoundSql>> all(statements.begin(), statements.end());
  for (const BoundSql& sql : statements) all.insert(all.end(), sql.other_arms.begin(), sql.other_arms.end());
  return all;
}

}  // namespace

bool Inspector::has_file(const std::string& path) const {
  const std::vector<InputIndex> inputs = results_.project->inputs_in(path);
  // An input that is no node is a script, also while it has no statement.
  if (!inputs.empty() && results_.project->inputs()[inputs.front()].node == nullptr) return true;
  for (UnitIndex unit = 0; unit < results_.units.size(); ++unit) {
    if (std::ranges::binary_search(inputs, results_.plan->units[unit].input) &&
        !results_.units[unit]->statements.empty())
      return true;
  }
  return false;
}

Inspection Inspector::inspect(const SourceFilePtr& file) const {
  Inspection inspection{file};
  if (!has_file(file->path())) return inspection;
  Reanalysis reanalysis(results_, file);
  const Plan& plan = reanalysis.plan();
  for (const UnitIndex unit : reanalysis.units()) {
    const std::span<const BoundSql> statements = reanalysis.analyze(unit).statements;
    for (const BoundSql& sql : with_other_arms(statements)) {
      if (!std::ranges::contains(inspection.renderings, sql.rendering))
        inspection.renderings.push_back(sql.rendering);
      if (!sql.statement->tree) continue;
      const std::optional<RelationIndex> relation = plan.units[unit].relation;
      inspection.statements.push_back({sql.rendering, sql.span, relation ? plan.id_of(*relation) : Name(),
                                       plan.names_columns(unit), sql.statement, plan.units[unit].role,
                                       sql.rendering == statements.front().rendering});
    }
  }
  return inspection;
}

std::optional<std::string> Inspector::compile(const SourceFilePtr& file) const {
  if (!has_file(file->path())) return std::nullopt;
  Reanalysis reanalysis(results_, file);
  const Plan& plan = reanalysis.plan();
  const UnitResult nothing;
  const auto result_of = [&](UnitIndex unit) -> const UnitResult& {
    const UnitResult* const result = reanalysis.find(unit);
    return result == nullptr ? nothing : *result;
  };
  std::vector<std::string> texts;
  for (const UnitIndex unit : reanalysis.units()) {
    const Unit& entry = plan.units[unit];
    const bool is_query = entry.relation && (entry.role == Role::kModel || entry.role == Role::kTest);
    if (is_query && !reanalysis.analyze(unit).statements.empty())
      texts.push_back(plan.compile(*entry.relation, result_of));
  }
  // A script is run as it is written.
  return texts.empty() ? std::string(file->text()) : join(texts, "\n");
}

std::vector<std::string> Inspector::files_using(Name id) const {
  const auto reads_it = [&](const BoundSql& sql) {
    return std::ranges::any_of(sql.lookups,
                               [&](const TableLookup& lookup) { return lookup.answer.id == id; });
  };
  const Plan& plan = *results_.plan;
  std::vector<bool> makes_it(plan.units.size());
  for (UnitIndex unit = 0; unit < plan.units.size(); ++unit)
    makes_it[unit] = plan.units[unit].relation && plan.id_of(*plan.units[unit].relation) == id;
  // A template may depend on a relation that its SQL does not name.
  std::vector<bool> uses_it = makes_it;
  for (const Edge& edge : plan.edges) uses_it[edge.child] = uses_it[edge.child] || makes_it[edge.parent];

  std::set<std::string> paths;
  for (UnitIndex unit = 0; unit < plan.units.size(); ++unit) {
    const auto statements = with_other_arms(results_.units[unit]->statements);
    if (!statements.empty() && (uses_it[unit] || std::ranges::any_of(statements, reads_it)))
      paths.insert(results_.project->inputs()[plan.units[unit].input].file->path());
  }
  return {paths.begin(), paths.end()};
}

}  // namespace headwater::engine
