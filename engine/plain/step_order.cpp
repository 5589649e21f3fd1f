#include "engine/plain/step_order.h"

#include <algorithm>
#include <utility>

#include "engine/cycles.h"
#include "project/parallel.h"

namespace headwater::engine {
namespace {

using project::Step;
using project::StepIndex;
using semantic::Effect;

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

}  // namespace

StepOrder::StepOrder(const project::Plan& plan) : waits_(plan.steps().size()) {
  project::for_each_in_parallel(waits_.size(), [&](std::size_t index) {
    waits_[index] = waits_of(plan, static_cast<StepIndex>(index));
  });
  make_graph();
}

std::vector<StepIndex> StepOrder::update(const project::Plan& plan, std::span<const StepIndex> edited) {
  bool is_same = true;
  for (const StepIndex index : edited) {
    const std::vector<Wait> earlier = std::exchange(waits_[index], waits_of(plan, index));
    is_same = is_same && earlier == waits_[index];
  }
  if (is_same) return {};
  const TaskGraph earlier = std::move(graph_);
  make_graph();
  std::vector<StepIndex> moved;
  for (StepIndex index = 0; index < waits_.size(); ++index) {
    if (!std::ranges::equal(graph_.parents(index), earlier.parents(index))) moved.push_back(index);
  }
  return moved;
}

std::vector<StepOrder::Wait> StepOrder::waits_of(const project::Plan& plan, StepIndex reader) {
  const std::span<const Step> steps = plan.steps();
  std::vector<Wait> waits;
  for (const semantic::ObjectName* name : tables_needed(steps[reader].outline())) {
    const project::TableMatch match = plan.find_table(reader, name->parts);
    for (const StepIndex version : match.versions) {
      const bool is_earlier = steps[version].file == steps[reader].file && version < reader;
      // A view cannot exist before what it reads. A table can: it may have been filled earlier.
      waits.push_back(
          {version, match.is_exact && steps[reader].is_view() && steps[version].is_view() && !is_earlier});
    }
  }
  return waits;
}

void StepOrder::make_graph() {
  graph_ = TaskGraph(waits_.size());
  for (StepIndex reader = 0; reader < waits_.size(); ++reader) {
    for (const auto [version, is_required] : waits_[reader])
      is_required ? graph_.add_edge(version, reader) : graph_.add_optional_edge(version, reader);
  }
  cycles_ = graph_.break_cycles();
}

Diagnostic describe_cycle(const project::Plan& plan, std::span<const StepIndex> cycle) {
  std::vector<CycleLink> links;
  for (std::size_t position = 0; position < cycle.size(); ++position) {
    const Step& step = plan.steps()[cycle[position]];
    const auto reads_next = [&](const semantic::ObjectName& name) {
      return std::ranges::contains(plan.find_table(cycle[position], name.parts).versions,
                                   cycle[(position + 1) % cycle.size()]);
    };
    links.push_back({plan.relations()[*step.relation].name,
                     {step.file->source, std::ranges::find_if(step.outline().tables, reads_next)->span}});
  }
  return dependency_cycle(links);
}

}  // namespace headwater::engine
