#include "cli/verdict.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "cli/macro_findings.h"
#include "cli/reported_findings.h"
#include "lint/levels.h"
#include "project/project.h"
#include "semantic/schema.h"

namespace headwater::cli {
namespace {

using lineage::Relation;

bool has_lost_columns(const Relation& relation) {
  return relation.schema && relation.schema->open == UnknownReason::kEarlierError;
}

/// The models whose own text such an error hides, and those that read columns which it hides.
std::size_t count_unchecked(const engine::Snapshot& snapshot, std::span<const Diagnostic> excused) {
  std::set<std::string_view> files;
  for (const Diagnostic& finding : excused) {
    const bool loses_table = finding.rule == rules::kUnknownRef || finding.rule == rules::kDependencyCycle;
    if (finding.is_error() && (loses_table || lint::hides_what_follows(finding.rule.name)))
      files.insert(finding.location.file->path());
  }
  if (files.empty()) return 0;
  std::vector<const Relation*> pending;
  std::unordered_map<Name, std::vector<const Relation*>> readers;
  for (const lineage::RelationPtr& relation : snapshot.relations) {
    for (const Name parent : relation->depends_on) readers[parent].push_back(relation.get());
    // A file of macros or of YAML makes no relation, and its error shows only in what it leaves unknown.
    const bool is_hit = relation->location.file && files.contains(relation->location.file->path());
    if (is_hit || relation->reason == UnknownReason::kEarlierError ||
        (!relation->location.file && has_lost_columns(*relation)))
      pending.push_back(relation.get());
  }
  std::unordered_set<const Relation*> unchecked;
  while (!pending.empty()) {
    const Relation* const relation = pending.back();
    pending.pop_back();
    if (unchecked.insert(relation).second && has_lost_columns(*relation))
      std::ranges::copy(readers[relation->id], std::back_inserter(pending));
  }
  std::size_t count = 0;
  for (std::size_t index = 0; index < snapshot.relations.size(); ++index) {
    const Relation& relation = *snapshot.relations[index];
    if (snapshot.selected[index] && lineage::is_sql_model(relation) && unchecked.contains(&relation)) ++count;
  }
  return count;
}

std::size_t count_fixable(const engine::Snapshot& snapshot, std::span<const Diagnostic> findings) {
  std::set<std::tuple<std::string_view, Span, std::string_view>> fixable;
  for (const engine::Fix& fix : snapshot.fixes)
    fixable.emplace(fix.finding.file->path(), fix.finding.span, fix.rule.name);
  return static_cast<std::size_t>(std::ranges::count_if(findings, [&](const Diagnostic& finding) {
    return fixable.contains({finding.location.file->path(), finding.location.span, finding.rule.name});
  }));
}

/// Names the findings' files from another folder, from which `way` leads to their project.
void rename_files(std::span<Diagnostic> findings, const std::string& way) {
  std::map<SourceFilePtr, SourceFilePtr> renamed;
  const auto rename = [&](SourceFilePtr& file) {
    if (!file) return;
    SourceFilePtr& known = renamed[file];
    if (!known) known = make_source_file(join_paths(way, file->path()), std::string(file->text()));
    file = known;
  };
  for (Diagnostic& finding : findings) {
    rename(finding.location.file);
    for (Diagnostic::Related& related : finding.related) rename(related.location.file);
  }
}

/// The warnings about selectors that match nothing in any of the projects.
std::vector<std::string> unmatched_selectors(const CheckedProjects& projects) {
  // What follows the `;` is a suggestion, which differs between projects.
  const auto subject_of = [](std::string_view warning) { return warning.substr(0, warning.rfind("; ")); };
  std::vector<std::string> warnings = projects.analyses.front().snapshot->selection_warnings;
  std::erase_if(warnings, [&](const std::string& warning) {
    return std::ranges::any_of(projects.analyses, [&](const Analysis& analysis) {
      return !std::ranges::contains(analysis.snapshot->selection_warnings, subject_of(warning), subject_of);
    });
  });
  return warnings;
}

/// A selector stands in no file, so its finding goes to the one that makes the project.
void add_selector_findings(const CheckedProjects& projects, const Analysis& analysis,
                           std::vector<Diagnostic>& findings) {
  const project::Project& project = *analysis.snapshot->project;
  const std::string path =
      project.kind->root_files.empty() ? project.settings.file : std::string(project.kind->root_file());
  const std::optional<Severity> level =
      lint::level_of(*project.settings.lint, rules::kUnmatchedPattern, path);
  if (!level) return;
  for (std::string& message : unmatched_selectors(projects)) {
    findings.push_back({.rule = {rules::kUnmatchedPattern.name, *level},
                        .location = {make_source_file(path.empty() ? "." : path, "")},
                        .message = std::move(message)});
  }
}

}  // namespace

Verdict reach_verdict(const CheckedProjects& projects, Baselines& baselines, Callers callers) {
  Verdict verdict;
  for (std::size_t index = 0; index < projects.analyses.size(); ++index) {
    const Analysis& analysis = projects.analyses[index];
    const engine::Snapshot& snapshot = *analysis.snapshot;
    std::vector<Diagnostic> findings = reported_findings(analysis);
    verdict.elsewhere += snapshot.diagnostics.size() - findings.size();
    verdict.unselected_errors += snapshot.unselected_errors;

    const std::string way = way_from(projects.base.folder, analysis.root.folder);
    const std::set<std::string, std::greater<>> prefixes = {way, analysis.root.in_repository(), ""};
    std::vector<Diagnostic> excused =
        baselines.of(analysis).take_from(findings, std::ranges::to<std::vector>(prefixes));
    verdict.baselined += excused.size();
    if (!projects.in_base.empty()) {
      const std::vector<Diagnostic> old = lint::take_old_findings(findings, projects.in_base[index]);
      verdict.in_base += old.size();
      excused.insert(excused.end(), old.begin(), old.end());
    }
    verdict.unchecked += count_unchecked(snapshot, excused);
    verdict.fixable += count_fixable(snapshot, findings);
    analysis.add_coverage(verdict.coverage);
    if (snapshot.selected.empty() || std::ranges::contains(snapshot.selected, true))
      verdict.has_selected_nothing = false;

    if (index == 0) add_selector_findings(projects, analysis, findings);
    if (!way.empty()) rename_files(findings, way);
    std::ranges::move(findings, std::back_inserter(verdict.findings));
  }
  if (callers == Callers::kCounted) fold_macro_findings(verdict.findings);
  // Projects may share files.
  sort_and_deduplicate(verdict.findings);
  for (const Diagnostic& finding : verdict.findings) {
    if (finding.is_error()) ++verdict.errors;
    if (finding.rule.severity == Severity::kWarning) ++verdict.warnings;
  }
  return verdict;
}

}  // namespace headwater::cli
