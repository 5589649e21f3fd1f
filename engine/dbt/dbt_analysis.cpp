#include "engine/dbt/dbt_analysis.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "engine/cycles.h"
#include "engine/dbt/dbt_functions.h"
#include "engine/dbt/dbt_inspector.h"
#include "engine/dbt/dbt_relations.h"
#include "engine/dbt/table_node.h"
#include "project/parallel.h"

namespace headwater::engine {
namespace {

using project::ManifestNode;
using project::NodeIndex;
using project::NodeKind;
using project::NodePosition;

/// Of that many nodes, finding out whether they call a changed macro costs about as much as analysing one.
constexpr std::size_t kLooksInAStep = 16;

/// Several nodes may share an id, but not within one file.
Fingerprint identity_of(const project::Node& node) {
  return combine(node.id.hash(), fingerprint_of(node.path));
}

/// A finding that points into a macro's file has a stale position after any edit of that file.
bool points_into_changed_file(const Diagnostic& diagnostic, const Round& round) {
  return std::ranges::any_of(diagnostic.related, [&](const Diagnostic::Related& related) {
    return related.location.file && round.changed_paths.contains(related.location.file->path());
  });
}

bool has_stale_finding(const RelationResult* result, const Round& round) {
  return result != nullptr && std::ranges::any_of(result->findings, [&](const Finding& finding) {
           return points_into_changed_file(finding.diagnostic, round);
         });
}

bool is_same_text(const Location& left, const Location& right) {
  return left.span == right.span &&
         (left.file == right.file || (left.file && right.file && left.file->text() == right.file->text()));
}

std::vector<NodePosition> all_nodes(const project::Project& project) {
  std::vector<NodePosition> all(project.nodes.size());
  std::ranges::iota(all, 0U);
  return all;
}

std::vector<NodePosition> edited_nodes(const Round& round) {
  std::vector<NodePosition> nodes;
  for (const std::string& path : round.changed_paths)
    std::ranges::copy(round.project->nodes_in(path), std::back_inserter(nodes));
  return nodes;
}

Location newest_sql(const Round& round, const project::Node& node) {
  const auto edited = round.edited_files.find(node.path);
  return edited == round.edited_files.end() ? node.sql : Location{edited->second, edited->second->whole()};
}

project::DiscoveryPtr discover_safely(const project::Library& library, const project::Node& node,
                                      const Location& sql) {
  try {
    return project::discover(library, node, sql);
  } catch (const std::exception& error) {
    return std::make_shared<const project::Discovery>(
        project::Discovery{.knows_all_dependencies = false,
                           .path = {.identifier = hole_text(UnknownReason::kEarlierError)},
                           .error = internal_error(node.definition, error).diagnostic});
  }
}

}  // namespace

Outcome DbtAnalysis::run(const Round& round) {
  const Change edit = round.is_newly_loaded       ? adopt_project(round)
                      : round.project != project_ ? adopt_revision(round)
                                                  : discover(round, edited_nodes(round));
  const Change change = std::max(edit, backlog_);
  std::vector<NodeIndex> suspects = update_manifest(round, change);
  round.stopwatch.end_phase("discover");

  Outcome outcome{.analyzed = analyze_nodes(round, std::move(suspects))};
  backlog_ =
      round.budget.has_put_off() ? std::clamp(change, Change::kOutline, Change::kMacros) : Change::kText;
  check_nodes();
  add_entries(round, outcome);
  report_cycles(outcome);
  if (round.options.compile) add_compiled_sql(outcome);
  if (round.options.inspect) outcome.inspector = make_inspector();
  return outcome;
}

DbtAnalysis::Change DbtAnalysis::adopt_project(const Round& round) {
  std::vector<NodeRecord> records(round.project->nodes.size());
  if (project_ && project_->dialect == round.project->dialect) {
    std::unordered_map<Fingerprint, NodeRecord*> known;
    for (std::size_t index = 0; index < records_.size(); ++index)
      known[identity_of(*project_->nodes[index])] = &records_[index];
    for (std::size_t index = 0; index < records.size(); ++index) {
      if (const auto found = known.extract(identity_of(*round.project->nodes[index])))
        records[index] = *found.mapped();
    }
  }
  records_ = std::move(records);
  project_ = round.project;
  library_ = std::make_shared<const project::Library>(project_, library_.get());

  Outcome declarations = schema_files_.run(round, project_->settings.schema_files);
  schema_file_texts_ = std::move(declarations.plain_files);
  schema_file_findings_ = std::move(declarations.loose.findings);
  for (const Outcome::Entry& entry : declarations.entries) {
    schema_file_findings_.insert(schema_file_findings_.end(), entry.result->findings.begin(),
                                 entry.result->findings.end());
  }
  round.progress.total += 2 * records_.size();
  discover(round, all_nodes(*project_));
  return Change::kAppearance;
}

DbtAnalysis::Change DbtAnalysis::adopt_revision(const Round& round) {
  const project::ProjectPtr earlier = std::exchange(project_, round.project);
  library_ = std::make_shared<const project::Library>(project_, library_.get());
  const bool has_new_macros =
      backlog_ == Change::kMacros ||
      !std::ranges::equal(earlier->packages, project_->packages, {}, &project::Package::macro_files,
                          &project::Package::macro_files);
  const bool looks_for_callers = has_new_macros && round.budget.take_steps(records_.size() / kLooksInAStep);

  std::vector<bool> is_touched(records_.size(), looks_for_callers);
  for (const NodePosition position : edited_nodes(round)) is_touched[position] = true;
  std::vector<NodePosition> touched;
  for (NodePosition position = 0; position < records_.size(); ++position) {
    NodeRecord& record = records_[position];
    const bool is_remade = project_->nodes[position] != earlier->nodes[position];
    if (is_remade) record.checked = {};
    if (is_remade || is_touched[position] || has_stale_finding(record.result.get(), round))
      touched.push_back(position);
  }
  const Change change = discover(round, touched);
  // The manifest's own findings may point into the edited files.
  if (!manifest_->diagnostics().empty()) return Change::kAppearance;
  return std::max(change, has_new_macros ? Change::kMacros : Change::kOutline);
}

DbtAnalysis::Change DbtAnalysis::discover(const Round& round, std::span<const NodePosition> positions) {
  std::vector<Change> changes(positions.size() + 1, Change::kText);
  project::for_each_in_parallel(positions.size(), [&](std::size_t index) {
    const project::Node& node = *project_->nodes[positions[index]];
    NodeRecord& record = records_[positions[index]];
    const Location sql = newest_sql(round, node);
    ++round.progress.done;
    // A node without SQL has its references' positions from YAML, which the fingerprint leaves out.
    const bool is_unedited = record.discovery && has_sql(node) && is_same_text(sql, record.sql) &&
                             record.node_fingerprint == node.fingerprint;
    const auto holds = [&] {
      return project::reads_hold(record.discovery->reads, {*library_}) &&
             !has_stale_finding(record.result.get(), round);
    };
    if (is_unedited && (round.budget.has_put_off() || holds() || !round.budget.take_steps())) return;
    project::DiscoveryPtr discovery = discover_safely(*library_, node, sql);
    if (record.discovery && discovery->outline != record.discovery->outline) {
      // A test is enabled by what it reads, and a function's outline is part of its signature.
      const bool looks_the_same = node.kind != NodeKind::kTest && node.kind != NodeKind::kFunction &&
                                  discovery->appearance == record.discovery->appearance;
      changes[index] = looks_the_same ? Change::kOutline : Change::kAppearance;
    }
    if (!is_unedited) record = {node.fingerprint};
    record.sql = sql;
    record.discovery = std::move(discovery);
    record.is_put_off = is_unedited;
  });
  return std::ranges::max(changes);
}

std::vector<project::DiscoveryPtr> DbtAnalysis::discoveries() const {
  std::vector<project::DiscoveryPtr> all(records_.size());
  std::ranges::transform(records_, all.begin(), &NodeRecord::discovery);
  return all;
}

void DbtAnalysis::order_nodes() {
  const std::span<const ManifestNode> nodes = manifest_->nodes();
  graph_ = TaskGraph(nodes.size());
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    for (const NodeIndex parent : nodes[index].depends_on) graph_.add_edge(parent, index);
    if (nodes[index].built_by) graph_.add_optional_edge(*nodes[index].built_by, index);
  }
  cycles_ = graph_.break_cycles();
}

std::vector<char> DbtAnalysis::describe_fixed_tables() {
  const std::span<const ManifestNode> nodes = manifest_->nodes();
  const DbtRound shared{*manifest_, &graph_, schemas_, functions_};
  std::vector<char> was_described(nodes.size());
  project::for_each_in_parallel(nodes.size(), [&](std::size_t index) {
    NodeRecord& record = record_of(nodes[index]);
    if (record.result || !has_fixed_schema(nodes[index])) return;
    record.result = std::make_shared<const RelationResult>(
        describe_table(shared, nodes[index], *record.discovery, schema_files_));
    schemas_[index] = record.result->relation->schema;
    was_described[index] = 1;
  });
  return was_described;
}

std::vector<NodeIndex> DbtAnalysis::update_manifest(const Round& round, Change change) {
  switch (change) {
    case Change::kText: return enabled_nodes_edited(round);
    case Change::kOutline: return relink_manifest();
    case Change::kMacros: {
      std::vector<NodeIndex> suspects = relink_manifest();
      return round.budget.has_put_off() ? std::move(suspects) : graph_.all_tasks();
    }
    case Change::kAppearance: break;
  }
  return settle_manifest();
}

std::vector<NodeIndex> DbtAnalysis::enabled_nodes_edited(const Round& round) const {
  std::vector<NodeIndex> edited;
  for (const NodePosition position : edited_nodes(round)) {
    if (const ManifestNode* const entry = manifest_->find(*project_->nodes[position]))
      edited.push_back(manifest_->index_of(*entry));
  }
  return edited;
}

std::vector<NodeIndex> DbtAnalysis::relink_manifest() {
  const project::ManifestPtr earlier = std::exchange(
      manifest_, std::make_shared<const project::Manifest>(*manifest_, library_, discoveries()));
  const std::span<const ManifestNode> nodes = manifest_->nodes();
  // That decides which schemas are there from the start, for any node to read.
  if (!std::ranges::equal(earlier->nodes(), nodes, {}, &ManifestNode::built_by, &ManifestNode::built_by))
    return settle_manifest();
  std::optional<TaskGraph> earlier_graph;
  if (!std::ranges::equal(earlier->nodes(), nodes, std::ranges::equal, &ManifestNode::depends_on,
                          &ManifestNode::depends_on)) {
    earlier_graph = std::move(graph_);
    order_nodes();
  }
  const std::vector<char> was_described = describe_fixed_tables();
  const auto has_new_parents = [&](NodeIndex index) {
    return std::ranges::any_of(graph_.parents(index),
                               [&](NodeIndex parent) { return was_described[parent] != 0; }) ||
           (earlier_graph &&
            !(std::ranges::equal(nodes[index].depends_on, earlier->nodes()[index].depends_on) &&
              std::ranges::equal(graph_.parents(index), earlier_graph->parents(index))));
  };

  std::vector<NodeIndex> suspects;
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    NodeRecord& record = record_of(nodes[index]);
    // Whether a hard-coded table may become a `ref` depends on all the edges.
    if (record.checked.has_findings()) record.checked = {};
    if (record.sql_result ? record.is_put_off || record.sql_result->looks_afar || has_new_parents(index)
                          : !has_fixed_schema(nodes[index]))
      suspects.push_back(index);
  }
  return suspects;
}

std::vector<NodeIndex> DbtAnalysis::settle_manifest() {
  manifest_ = std::make_shared<const project::Manifest>(library_, discoveries());
  order_nodes();

  UserFunctions functions = schema_files_.functions();
  declare_dbt_functions(*manifest_, functions);
  const bool has_new_functions = functions.fingerprint() != functions_.fingerprint();
  functions_ = std::move(functions);
  for (NodeRecord& record : records_) {
    if (has_new_functions) record.sql_result = nullptr;
    record.result = record.sql_result;
    record.checked = {};
  }
  schemas_.assign(manifest_->nodes().size(), nullptr);
  describe_fixed_tables();
  return graph_.all_tasks();
}

std::vector<Name> DbtAnalysis::analyze_nodes(const Round& round, std::vector<NodeIndex> suspects) {
  const std::span<const ManifestNode> nodes = manifest_->nodes();
  const DbtRound shared{*manifest_, &graph_, schemas_, functions_};
  std::vector<char> schema_changed(nodes.size());
  std::vector<char> was_analyzed(nodes.size());
  std::vector<bool> is_suspect(nodes.size());
  for (const NodeIndex index : suspects) is_suspect[index] = true;
  graph_.run_from(std::move(suspects), [&](NodeIndex index) {
    const ManifestNode& node = nodes[index];
    NodeRecord& record = record_of(node);
    ++round.progress.done;
    const auto has_changed = [&](NodeIndex parent) { return schema_changed[parent] != 0; };
    const bool may_differ = is_suspect[index] || std::ranges::any_of(graph_.parents(index), has_changed);
    if (!may_differ || has_fixed_schema(node)) return;
    if (!has_sql(*node.node)) {
      record.result = std::make_shared<const RelationResult>(
          describe_table(shared, node, *record.discovery, schema_files_));
    } else if (is_due(shared, index, round.budget)) {
      record.result = record.sql_result = std::make_shared<const SqlNodeResult>(
          analyze_sql_node(shared, index, record.discovery, record.sql));
      was_analyzed[index] = 1;
    }
    if (same_schema(schemas_[index], record.result->relation->schema)) return;
    schemas_[index] = record.result->relation->schema;
    schema_changed[index] = 1;
  });

  std::vector<Name> analyzed;
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    if (was_analyzed[index] != 0) analyzed.push_back(nodes[index].id());
  }
  return analyzed;
}

bool DbtAnalysis::is_due(const DbtRound& shared, NodeIndex index, Budget& budget) {
  NodeRecord& record = record_of(manifest_->nodes()[index]);
  const SqlNodeResult* const last = record.sql_result.get();
  record.is_put_off = false;
  if (last == nullptr) return true;
  if (!budget.is_spent() && last->discovery == record.discovery && still_holds(*last, shared, index))
    return false;
  record.is_put_off = !(last->walks_graph ? budget.take_graph_walk() : budget.take_steps());
  return !record.is_put_off;
}

void DbtAnalysis::check_nodes() {
  const DbtRound settled{*manifest_, nullptr, schemas_, functions_};
  project::for_each_in_parallel(manifest_->nodes().size(), [&](std::size_t index) {
    NodeRecord& record = record_of(manifest_->nodes()[index]);
    if (record.is_put_off || record.checked.holds(record.result.get(), schemas_)) return;
    record.checked = check_node(settled, static_cast<NodeIndex>(index), *record.discovery, record.result,
                                record.sql_result.get());
  });
}

/// The entries start with one for each of the manifest's nodes, in their order.
void DbtAnalysis::add_entries(const Round& round, Outcome& outcome) {
  std::vector<project::UnsetVariable> unset;
  outcome.entries.reserve(manifest_->nodes().size());
  for (const ManifestNode& node : manifest_->nodes()) {
    const NodeRecord& record = record_of(node);
    outcome.entries.push_back(
        {record.is_put_off ? record.result : record.checked.result, node.node, record.discovery.get()});
    if (record.sql_result) std::ranges::copy(record.sql_result->unset_variables, std::back_inserter(unset));
  }
  if (round.options.generic_tests) {
    for (const ManifestNode& node : manifest_->nodes()) {
      for (lineage::RelationPtr& test : generic_test_relations(*node.node)) {
        outcome.entries.push_back({std::make_shared<const RelationResult>(std::move(test))});
      }
    }
  }
  outcome.loose.findings = schema_file_findings_;
  outcome.plain_files = schema_file_texts_;
  append(outcome.loose.findings, library_->diagnostics());
  append(outcome.loose.findings, manifest_->diagnostics());
  append(outcome.loose.findings, project::unset_variable_warnings(*project_, unset));
}

/// Every member of a cycle fails, and the first one says why.
void DbtAnalysis::report_cycles(Outcome& outcome) {
  for (const std::vector<TaskIndex>& cycle : cycles_) {
    std::vector<CycleLink> links;
    for (std::size_t position = 0; position < cycle.size(); ++position) {
      const ManifestNode& node = manifest_->nodes()[cycle[position]];
      const ManifestNode* const next = &manifest_->nodes()[cycle[(position + 1) % cycle.size()]];
      const std::vector<project::Dependency>& dependencies = record_of(node).discovery->dependencies;
      const auto reference = std::ranges::find_if(dependencies, [&](const project::Dependency& dependency) {
        return manifest_->resolve(dependency, node.node->package) == next;
      });
      links.push_back(
          {node.node->name, reference == dependencies.end() ? node.node->definition : reference->location});
    }
    for (const TaskIndex member : cycle) {
      RelationResult result = *outcome.entries[member].result;
      if (member == cycle.front()) result.findings.push_back({dependency_cycle(links)});
      lineage::Relation relation = *result.relation;
      relation.status = lineage::Status::kFailed;
      relation.reason.reset();
      result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
      outcome.entries[member].result = std::make_shared<const RelationResult>(std::move(result));
    }
  }
}

std::shared_ptr<const Inspector> DbtAnalysis::make_inspector() {
  SettledNodes settled{.schemas = schemas_};
  for (const ManifestNode& node : manifest_->nodes()) {
    const NodeRecord& record = record_of(node);
    settled.relations.push_back(record.result->relation);
    if (record.discovery != node.discovery)
      settled.newer_discoveries[manifest_->index_of(node)] = record.discovery;
  }
  return dbt_inspector(manifest_, std::move(settled), functions_);
}

void DbtAnalysis::add_compiled_sql(Outcome& outcome) {
  const auto rendered = [&](Name id) -> const project::Rendered* {
    const ManifestNode* const node = manifest_->find(id);
    const SqlNodeResult* const result = node == nullptr ? nullptr : record_of(*node).sql_result.get();
    return result == nullptr || result->states.empty() ? nullptr : &result->states.front().rendered;
  };
  project::for_each_in_parallel(manifest_->nodes().size(), [&](std::size_t index) {
    const project::Rendered* const model = rendered(manifest_->nodes()[index].id());
    if (model != nullptr) outcome.entries[index].compiled_sql = project::compiled_sql(*model, rendered);
  });
}

}  // namespace headwater::engine
