#include "engine/outcome.h"

#include <ranges>
#include <unordered_map>

#include "engine/cycles.h"

namespace headwater::engine {

Outcome::Outcome(const Scheduler& scheduler) : loose_findings(scheduler.results().plan->findings()) {
  const Results& results = scheduler.results();
  const Plan& plan = *results.plan;
  const std::span<const Input> inputs = results.project->inputs();
  entries.reserve(results.relations.size());
  for (RelationIndex relation = 0; relation < results.relations.size(); ++relation) {
    const InputIndex input = plan.units[scheduler.units_of()[relation].front()].input;
    entries.push_back({results.relations[relation].get(), &inputs[input], (*results.outlines)[input].get(),
                       relation, plan.config_of(relation)});
  }

  std::vector<project::UnsetVariable> unset;
  for (UnitIndex unit = 0; unit < plan.units.size(); ++unit) {
    const UnitResult& result = *results.units[unit];
    std::ranges::copy(result.unset_variables, std::back_inserter(unset));
    if (!plan.units[unit].relation) std::ranges::copy(result.findings, std::back_inserter(loose_findings));
  }
  append(loose_findings, project::unset_variable_warnings(*results.project->project(), unset));
  for (const std::vector<UnitIndex>& cycle : scheduler.graph().cycles()) add_cycle(plan, cycle);
}

void Outcome::add(lineage::RelationPtr relation) {
  entries.push_back({&own_results_.emplace_back(std::move(relation))});
}

void Outcome::add(std::vector<PlainTest> tests) {
  std::unordered_map<Name, std::vector<Finding>> by_test;
  const auto is_of_test = [](const Finding& finding) { return !finding.test.empty(); };
  for (Entry& entry : entries) {
    if (std::ranges::none_of(entry.result->findings, is_of_test)) continue;
    for (const Finding& finding : entry.result->findings | std::views::filter(is_of_test))
      by_test[finding.test].push_back(finding);
    RelationResult& rest = own_results_.emplace_back(*entry.result);
    std::erase_if(rest.findings, is_of_test);
    entry.result = &rest;
  }
  plain_tests_ = std::move(tests);
  for (const PlainTest& test : plain_tests_) {
    RelationResult result{.relation = test.relation};
    if (const auto found = by_test.find(test.node->id); found != by_test.end())
      result.findings = found->second;
    if (has_error(result.findings)) result = as_failed(std::move(result));
    entries.push_back(
        {.result = &own_results_.emplace_back(std::move(result)), .plain_test = test.node.get()});
  }
}

const project::Json* Outcome::Entry::config() const {
  if (plain_test != nullptr) return plain_test->config.get();
  return outline == nullptr || own_config != nullptr ? own_config : outline->config.get();
}

/// Every member of a cycle fails, and the first one says why.
void Outcome::add_cycle(const Plan& plan, std::span<const UnitIndex> cycle) {
  std::vector<CycleLink> links;
  for (std::size_t position = 0; position < cycle.size(); ++position) {
    const UnitIndex unit = cycle[position];
    links.push_back({plan.name_of(unit), plan.mention_of(unit, cycle[(position + 1) % cycle.size()])});
  }
  if (!plan.units[cycle.front()].relation) loose_findings.push_back({dependency_cycle(links)});
  for (const UnitIndex unit : cycle) {
    if (!plan.units[unit].relation) continue;
    Entry& entry = entries[*plan.units[unit].relation];
    RelationResult& failed = own_results_.emplace_back(as_failed(*entry.result));
    if (unit == cycle.front()) failed.findings.push_back({dependency_cycle(links)});
    entry.result = &failed;
  }
}

}  // namespace headwater::engine
