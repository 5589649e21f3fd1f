#include "engine/make_snapshot.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "engine/inspector.h"
#include "engine/report.h"
#include "project/parallel.h"
#include "semantic/dialect.h"

namespace headwater::engine {
namespace {

using Entry = Outcome::Entry;

const lineage::Relation& relation_of(const Entry& entry) { return *entry.result->relation; }

void add_undeclared_tables(Outcome& outcome) {
  std::unordered_set<Name> listed;
  std::vector<lineage::RelationPtr> tables;
  for (const Entry& entry : outcome.entries) {
    for (const lineage::RelationPtr& table : entry.result->undeclared_tables) {
      if (listed.insert(table->id).second) tables.push_back(table);
    }
  }
  for (lineage::RelationPtr& table : tables) outcome.add(std::move(table));
}

void sort_by_id(std::vector<Entry>& entries, IdOrder& order) {
  std::vector<Name> ids(entries.size());
  std::ranges::transform(entries, ids.begin(), [](const Entry& entry) { return relation_of(entry).id; });
  std::vector<Entry> sorted;
  sorted.reserve(entries.size());
  for (const std::uint32_t position : order.of(std::move(ids))) sorted.push_back(entries[position]);
  entries = std::move(sorted);
}

bool is_narrowed(const project::SelectionRequest& request) {
  return !request.select.empty() || !request.exclude.empty() || !request.selector.empty();
}

std::expected<project::Selection, std::string> select(const project::Project& project,
                                                      const project::SelectionRequest& request,
                                                      std::span<const Entry> entries) {
  if (!is_narrowed(request)) {
    return project::Selection{std::vector<bool>(entries.size(), true)};
  }
  std::unordered_map<Name, std::uint32_t> positions;
  for (const Entry& entry : entries) positions.emplace(relation_of(entry).id, positions.size());
  std::vector<project::SelectableNode> nodes;
  for (const Entry& entry : entries) {
    const lineage::Relation& relation = relation_of(entry);
    project::SelectableNode& node = nodes.emplace_back(entry.node(), entry.config(), relation.qualified_name);
    if (relation.location.file) node.path = relation.location.file->path();
    for (const Name parent : relation.depends_on) {
      if (const auto found = positions.find(parent); found != positions.end())
        node.parents.push_back(found->second);
    }
  }
  return project::select_nodes(nodes, request, *project.selectors);
}

std::vector<CompiledModel> compile(const Results& results, std::span<const Entry> entries,
                                   const std::vector<bool>& selected) {
  std::vector<const Entry*> models;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const lineage::Relation& relation = relation_of(entries[index]);
    if (selected[index] && lineage::is_model(relation.kind) && !relation.is_python)
      models.push_back(&entries[index]);
  }
  const auto result_of = [&](UnitIndex unit) -> const UnitResult& { return *results.units[unit]; };
  std::vector<CompiledModel> compiled(models.size());
  project::for_each_in_parallel(models.size(), [&](std::size_t index) {
    const lineage::Relation& relation = relation_of(*models[index]);
    compiled[index] = {relation.id, relation.name, results.plan->compile(models[index]->relation, result_of)};
  });
  return compiled;
}

}  // namespace

std::expected<Snapshot, Diagnostic> make_snapshot(const Scheduler& scheduler, const Options& options,
                                                  const lint::Suppressions& suppressions, IdOrder& order,
                                                  bool is_hurried) {
  const Results& results = scheduler.results();
  const project::ProjectPtr project = results.project->project();
  Outcome outcome(scheduler);
  if (options.generic_tests || is_narrowed(options.selection)) outcome.add(results.plan->plain_tests());
  add_undeclared_tables(outcome);
  sort_by_id(outcome.entries, order);
  std::expected<project::Selection, std::string> selection =
      select(*project, options.selection, outcome.entries);
  if (!selection)
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject, .message = selection.error()});

  Snapshot snapshot{.project = project,
                    .dialect = project->dialect->name(),
                    .selected = selection->selected,
                    .selection_warnings = std::move(selection->warnings)};
  snapshot.relations.reserve(outcome.entries.size());
  for (const Entry& entry : outcome.entries) snapshot.relations.push_back(entry.result->relation);
  if (options.compile) snapshot.compiled = compile(results, outcome.entries, snapshot.selected);
  if (options.setups)
    snapshot.setups =
        results.plan->setups([&](UnitIndex unit) -> const UnitResult& { return *results.units[unit]; });
  if (options.inspect) snapshot.inspector = std::make_shared<const Inspector>(results);
  report_findings(snapshot, outcome, *selection, suppressions, is_hurried);
  return snapshot;
}

}  // namespace headwater::engine
