#include "engine/make_snapshot.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "engine/report.h"
#include "project/render/discovery.h"
#include "semantic/dialect.h"

namespace headwater::engine {
namespace {

using Entry = Outcome::Entry;

const lineage::Relation& relation_of(const Entry& entry) { return *entry.result->relation; }

/// dbt's functions order the analysis, but are no relations.
void drop_functions(std::vector<Entry>& entries) {
  std::erase_if(entries, [](const Entry& entry) {
    return entry.node != nullptr && entry.node->kind == project::NodeKind::kFunction;
  });
}

void add_undeclared_tables(std::vector<Entry>& entries) {
  std::unordered_set<Name> listed;
  std::vector<lineage::RelationPtr> tables;
  for (const Entry& entry : entries) {
    for (const lineage::RelationPtr& table : entry.result->undeclared_tables) {
      if (listed.insert(table->id).second) tables.push_back(table);
    }
  }
  for (lineage::RelationPtr& table : tables)
    entries.push_back({std::make_shared<const RelationResult>(std::move(table))});
}

void sort_by_id(std::vector<Entry>& entries, IdOrder& order) {
  std::vector<Name> ids(entries.size());
  std::ranges::transform(entries, ids.begin(), [](const Entry& entry) { return relation_of(entry).id; });
  std::vector<Entry> sorted;
  sorted.reserve(entries.size());
  for (const std::uint32_t position : order.of(std::move(ids)))
    sorted.push_back(std::move(entries[position]));
  entries = std::move(sorted);
}

std::expected<project::Selection, std::string> select(const Round& round, std::span<const Entry> entries) {
  const project::SelectionRequest& request = round.options.selection;
  if (request.select.empty() && request.exclude.empty() && request.selector.empty()) {
    return project::Selection{std::vector<bool>(entries.size(), true)};
  }
  std::unordered_map<Name, std::uint32_t> positions;
  for (const Entry& entry : entries) positions.emplace(relation_of(entry).id, positions.size());
  std::vector<project::SelectableNode> nodes;
  for (const Entry& entry : entries) {
    const lineage::Relation& relation = relation_of(entry);
    project::SelectableNode& node =
        nodes.emplace_back(entry.node, entry.discovery == nullptr ? nullptr : entry.discovery->config.get(),
                           relation.qualified_name);
    if (relation.location.file) node.path = relation.location.file->path();
    for (const Name parent : relation.depends_on) {
      if (const auto found = positions.find(parent); found != positions.end())
        node.parents.push_back(found->second);
    }
  }
  return project::select_nodes(nodes, request, *round.project->selectors);
}

}  // namespace

std::expected<Snapshot, Diagnostic> make_snapshot(const Round& round, Outcome outcome,
                                                  const lint::Suppressions& suppressions, IdOrder& order) {
  std::vector<Entry>& entries = outcome.entries;
  drop_functions(entries);
  add_undeclared_tables(entries);
  sort_by_id(entries, order);
  std::expected<project::Selection, std::string> selection = select(round, entries);
  if (!selection)
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject, .message = selection.error()});

  Snapshot snapshot{.project = round.project,
                    .dialect = round.project->dialect->name(),
                    .is_finished = !round.budget.has_put_off(),
                    .selected = selection->selected,
                    .selection_warnings = std::move(selection->warnings),
                    .inspector = std::move(outcome.inspector),
                    .analyzed = std::move(outcome.analyzed)};
  std::ranges::sort(snapshot.analyzed, std::less<>());
  snapshot.relations.reserve(entries.size());
  for (const Entry& entry : entries) snapshot.relations.push_back(entry.result->relation);
  for (std::size_t index = 0; round.options.compile && index < entries.size(); ++index) {
    const lineage::Relation& relation = relation_of(entries[index]);
    if (snapshot.selected[index] && lineage::is_model(relation.kind) && !relation.is_python) {
      snapshot.compiled.push_back({relation.id, relation.name, std::move(entries[index].compiled_sql)});
    }
  }
  report_findings(snapshot, outcome, *selection, suppressions);
  return snapshot;
}

}  // namespace headwater::engine
