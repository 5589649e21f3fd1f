#include "engine/dbt/dbt_analysis.h"

#include <algorithm>
#include <atomic>

#include "engine/cycles.h"
#include "engine/dbt/dbt_functions.h"
#include "engine/dbt/dbt_inspector.h"
#include "engine/dbt/dbt_relations.h"
#include "engine/dbt/node_schemas.h"
#include "project/parallel.h"

namespace headwater::engine {
namespace {

using project::ManifestNode;
using project::NodeIndex;
using project::NodeKind;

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

bool has_stale_finding(const RelationResult& result, const Round& round) {
  return std::ranges::any_of(result.findings, [&](const Finding& finding) {
    return points_into_changed_file(finding.diagnostic, round);
  });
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
  const bool reloaded = round.project != project_;
  if (reloaded) adopt_project(round);
  const bool has_new_manifest = discover_nodes(round, reloaded) || reloaded;
  if (has_new_manifest) settle_manifest();
  round.stopwatch.end_phase("discover");

  Outcome outcome{.analyzed = analyze_nodes(round, has_new_manifest)};
  check_nodes(has_new_manifest);
  add_entries(round, outcome);
  report_cycles(outcome);
  if (round.options.compile) add_compiled_sql(outcome);
  if (round.options.inspect) outcome.inspector = make_inspector();
  return outcome;
}

void DbtAnalysis::adopt_project(const Round& round) {
  std::vector<NodeRecord> records(round.project->nodes.size());
  if (project_ && project_->dialect == round.project->dialect) {
    std::unordered_map<Fingerprint, NodeRecord*> known;
    for (std::size_t index = 0; index < records_.size(); ++index)
      known[identity_of(project_->nodes[index])] = &records_[index];
    for (std::size_t index = 0; index < records.size(); ++index) {
      if (const auto found = known.extract(identity_of(round.project->nodes[index])))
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
}

bool DbtAnalysis::discover_nodes(const Round& round, bool reloaded) {
  std::atomic<bool> outline_changed = false;
  if (reloaded) round.progress.total += 2 * records_.size();
  project::for_each_in_parallel(records_.size(), [&](std::size_t index) {
    const project::Node& node = project_->nodes[index];
    NodeRecord& record = records_[index];
    Location sql = node.sql;
    if (const auto edited = round.edited_files.find(node.path); edited != round.edited_files.end()) {
      sql = {edited->second, edited->second->whole()};
    }
    const bool same_text =
        sql.file == record.sql.file || (sql.file && record.sql.file && sql.span == record.sql.span &&
                                        sql.file->text() == record.sql.file->text());
    const auto holds_after_reload = [&] {
      // A node without SQL has its references' positions from YAML, which the fingerprint leaves out.
      return has_sql(node) && record.node_fingerprint == node.fingerprint &&
             project::reads_hold(record.discovery->reads, {*library_}) &&
             !(record.result && has_stale_finding(*record.result, round));
    };
    if (!record.discovery || !same_text || (reloaded && !holds_after_reload())) {
      project::DiscoveryPtr discovery = discover_safely(*library_, node, sql);
      if (!record.discovery || discovery->outline != record.discovery->outline) outline_changed = true;
      record = {node.fingerprint, sql, std::move(discovery)};
    }
    if (reloaded) ++round.progress.done;
  });
  return outline_changed;
}

void DbtAnalysis::settle_manifest() {
  std::vector<project::DiscoveryPtr> discoveries(records_.size());
  std::ranges::transform(records_, discoveries.begin(), &NodeRecord::discovery);
  manifest_ = std::make_shared<const project::Manifest>(library_, discoveries);
  const std::span<const ManifestNode> nodes = manifest_->nodes();

  graph_ = TaskGraph(nodes.size());
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    for (const NodeIndex parent : nodes[index].depends_on) graph_.add_edge(parent, index);
    if (nodes[index].built_by) graph_.add_optional_edge(*nodes[index].built_by, index);
  }
  cycles_ = graph_.break_cycles();

  UserFunctions functions = schema_files_.functions();
  declare_dbt_functions(*manifest_, functions);
  if (functions.fingerprint() != functions_.fingerprint()) {
    for (NodeRecord& record : records_) record.sql_result = nullptr;
  }
  functions_ = std::move(functions);

  schemas_.assign(nodes.size(), nullptr);
  project::for_each_in_parallel(nodes.size(), [&](std::size_t index) {
    if (!has_fixed_schema(nodes[index])) return;
    NodeRecord& record = record_of(nodes[index]);
    record.result = std::make_shared<const RelationResult>(describe_table(nodes[index]));
    schemas_[index] = record.result->relation->schema;
  });
}

std::vector<Name> DbtAnalysis::analyze_nodes(const Round& round, bool has_new_manifest) {
  const std::span<const ManifestNode> nodes = manifest_->nodes();
  const DbtRound shared{*manifest_, &graph_, schemas_, functions_};
  std::vector<char> schema_changed(nodes.size());
  std::vector<char> was_analyzed(nodes.size());
  graph_.run([&](NodeIndex index) {
    const ManifestNode& node = nodes[index];
    NodeRecord& record = record_of(node);
    ++round.progress.done;
    // Under the same manifest, a parent's schema is all that can have changed.
    const bool may_differ =
        has_new_manifest || std::ranges::any_of(graph_.parents(index), [&](NodeIndex parent) {
          return schema_changed[parent] != 0;
        });
    if (has_fixed_schema(node) || (record.result && !may_differ)) return;
    if (!has_sql(*node.node)) {
      record.result = std::make_shared<const RelationResult>(describe_table(node));
    } else if (!record.sql_result || !still_holds(*record.sql_result, shared, index)) {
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

void DbtAnalysis::check_nodes(bool has_new_manifest) {
  const DbtRound settled{*manifest_, nullptr, schemas_, functions_};
  project::for_each_in_parallel(manifest_->nodes().size(), [&](std::size_t index) {
    NodeRecord& record = record_of(manifest_->nodes()[index]);
    if (!has_new_manifest && record.checked.holds(record.result.get(), schemas_)) return;
    record.checked = check_node(settled, static_cast<NodeIndex>(index), *record.discovery, record.result,
                                record.sql_result.get());
  });
}

/// For a node that has no SQL to analyse.
RelationResult DbtAnalysis::describe_table(const ManifestNode& node) {
  const project::Node& source = *node.node;
  const project::Discovery& discovery = *record_of(node).discovery;
  lineage::Relation relation = describe_node(*manifest_, node, discovery);
  RelationResult result;
  append(result.findings, manifest_->unknown_references(node, discovery));

  lineage::RelationPtr declared;
  if (source.kind == NodeKind::kSource) {
    semantic::SchemaPtr known;
    if (node.built_by && graph_.waits_for(manifest_->index_of(node), *node.built_by)) {
      relation.same_as = manifest_->nodes()[*node.built_by].id();
      known = schemas_[*node.built_by];
    } else {
      declared = find_declaration(discovery.path);
      if (declared) known = declared->schema;
    }
    relation.schema = source_schema(source, known);
  } else if (source.kind == NodeKind::kSeed) {
    relation.schema = stored_schema(*project_, source, discovery, source.schema);
  } else if (source.kind != NodeKind::kExposure) {
    // A Python model, or a file that could not be read.
    relation.reason = relation.is_python ? UnknownReason::kUnsupported : UnknownReason::kEarlierError;
    relation.schema = stored_schema(*project_, source, discovery, semantic::open_schema(*relation.reason));
    if (source.sql.file) relation.text_fingerprint = fingerprint_of(source.sql.text());
  }
  if (declared) {
    relation.places = declared->places;
  } else if (source.kind == NodeKind::kSeed && source.definition.file) {
    relation.places = header_places(source.definition.file, *relation.schema);
  } else if (relation.schema) {
    relation.places = documented_places(source, *relation.schema);
  }
  settle_status(relation, result.findings);
  if (relation.reason == UnknownReason::kEarlierError) relation.status = lineage::Status::kFailed;
  result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  return result;
}

lineage::RelationPtr DbtAnalysis::find_declaration(const project::TablePath& path) const {
  if (project_->settings.schema_files.empty()) return nullptr;
  // A part that is not known matches any, and so do those before it.
  std::vector<Name> parts;
  for (const std::string* part : {&path.database, &path.schema, &path.identifier}) {
    if (has_hole(*part)) {
      parts.clear();
    } else if (!part->empty()) {
      parts.emplace_back(*part);
    }
  }
  return parts.empty() ? nullptr : schema_files_.find_relation(parts);
}

/// The entries start with one for each of the manifest's nodes, in their order.
void DbtAnalysis::add_entries(const Round& round, Outcome& outcome) {
  std::vector<project::UnsetVariable> unset;
  for (const ManifestNode& node : manifest_->nodes()) {
    const NodeRecord& record = record_of(node);
    outcome.entries.push_back({record.checked.result, node.node, record.discovery->config});
    if (!record.sql_result) continue;
    for (const SqlNodeResult::State& state : record.sql_result->states) {
      unset.insert(unset.end(), state.rendered.unset_variables.begin(), state.rendered.unset_variables.end());
    }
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
    settled.relations.push_back(record_of(node).result->relation);
    settled.discoveries.push_back(record_of(node).discovery);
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
