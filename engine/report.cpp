#include "engine/report.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "engine/schemas.h"
#include "lint/levels.h"
#include "lint/relations.h"

namespace headwater::engine {
namespace {

/// Up to this many, the rules that read all relations take only a few milliseconds.
constexpr std::size_t kMostRelationsAtOnce = 2000;

Location place_of(const Snapshot& snapshot, const Problem::Note& note) {
  const lineage::Relation* relation = snapshot.find_relation(note.relation);
  if (relation == nullptr) return {};
  const std::optional<std::size_t> column =
      relation->schema ? position_of(*relation->schema, note.column) : std::nullopt;
  if (column && *column < relation->places.size() && relation->places[*column].file) {
    return relation->places[*column];
  }
  // A model's location is all of its text, which is too much to underline.
  const Location& whole = relation->location;
  const bool is_one_line = whole.file && !whole.text().contains('\n');
  return is_one_line ? whole : Location{whole.file, {whole.span.begin, whole.span.begin}};
}

/// The user cannot mend an installed package, and only needs to hear of what would fail.
bool is_hidden(const project::Project& project, const Diagnostic& diagnostic) {
  const std::string& path = diagnostic.location.file->path();
  return project.settings.exclude.matches(path) ||
         (!diagnostic.is_error() && project.installed_package_of(path) != nullptr);
}

/// An analysis is never run, and packages keep snippets for other tools there.
bool is_packaged_analysis(const project::Project& project, const project::Node* node) {
  return node != nullptr && node->kind == project::NodeKind::kAnalysis && node->package != project.name;
}

void report(Snapshot& snapshot, lint::Review& review, std::span<const Finding> findings) {
  for (const Finding& finding : findings) {
    if (is_hidden(*snapshot.project, finding.diagnostic)) continue;
    const std::optional<Severity> severity = review.severity_of(finding.diagnostic);
    if (!severity) continue;
    Diagnostic& diagnostic = snapshot.diagnostics.emplace_back(finding.diagnostic);
    diagnostic.rule.severity = *severity;
    for (const Problem::Note& note : finding.upstream_notes) {
      if (Location place = place_of(snapshot, note); place.file)
        diagnostic.related.push_back({note.message, std::move(place)});
    }
    if (!finding.fix.empty()) snapshot.fixes.push_back({diagnostic.rule, diagnostic.location, finding.fix});
  }
}

/// Whether the error may be why its node is not selected, or may come from a change to one that is: it hides
/// or breaks an edge of the graph. A build refuses the whole project for those, whatever is selected.
bool breaks_graph(const Diagnostic& error, const Outcome::Entry& entry, const project::Kind& kind,
                  const project::Selection& selection) {
  if (error.rule == rules::kUnknownRef || error.rule == rules::kDependencyCycle) return true;
  if (entry.outline != nullptr && entry.outline->error && entry.outline->error->rule == error.rule)
    return true;
  if (!kind.finds_tables_by_name) return false;
  if (error.rule == rules::kUnknownTable) return true;
  return selection.follows_children &&
         (error.rule == rules::kSyntaxError || error.rule == rules::kLimitExceeded);
}

void report_unselected(Snapshot& snapshot, lint::Review& review, const Outcome::Entry& entry,
                       bool is_excluded, const project::Selection& selection) {
  for (const Finding& finding : entry.result->findings) {
    if (is_hidden(*snapshot.project, finding.diagnostic) ||
        review.severity_of(finding.diagnostic) != Severity::kError)
      continue;
    if (!is_excluded && breaks_graph(finding.diagnostic, entry, *snapshot.project->kind, selection)) {
      report(snapshot, review, {&finding, 1});
    } else {
      ++snapshot.unselected_errors;
    }
  }
}

/// Tells the files in which all that could be found has been.
class CheckedFiles {
 public:
  CheckedFiles(const Snapshot& snapshot, const Outcome& outcome, const lint::Suppressions& suppressions) {
    for (std::size_t index = 0; index < outcome.entries.size(); ++index) {
      const lineage::Relation& relation = *snapshot.relations[index];
      // An error that leaves the columns unknown has kept some rules from running.
      const bool is_cut_short =
          relation.status == lineage::Status::kPartial ||
          (relation.status == lineage::Status::kFailed && (!relation.schema || relation.schema->open));
      const bool is_checked = snapshot.selected[index] && !is_cut_short;
      is_all_checked_ = is_all_checked_ && is_checked;
      const project::Node* const node = outcome.entries[index].node();
      for (const Location* place : {&relation.location, node == nullptr ? nullptr : &node->properties}) {
        if (place == nullptr || !place->file || !suppressions.files().contains(place->file->path())) continue;
        bool& verdict = verdicts_.try_emplace(place->file->path(), true).first->second;
        verdict = verdict && is_checked;
      }
    }
    // No analysis reaches a disabled model.
    for (const project::NodePtr& node : snapshot.project->nodes) {
      if (!suppressions.files().contains(node->path)) continue;
      verdicts_.try_emplace(node->path, false);
    }
  }

  /// A file that defines nothing, such as a macro's, may matter to any relation.
  bool contains(std::string_view path) const {
    const auto found = verdicts_.find(path);
    return found == verdicts_.end() ? is_all_checked_ : found->second;
  }

 private:
  std::unordered_map<std::string_view, bool> verdicts_;
  bool is_all_checked_ = true;
};

}  // namespace

void report_findings(Snapshot& snapshot, const Outcome& outcome, const project::Selection& selection,
                     const lint::Suppressions& suppressions, bool is_hurried) {
  const project::LintSettings& settings = *snapshot.project->settings.lint;
  lint::Review review(settings, suppressions);
  for (std::size_t index = 0; index < outcome.entries.size(); ++index) {
    const Outcome::Entry& entry = outcome.entries[index];
    if (is_packaged_analysis(*snapshot.project, entry.node())) continue;
    if (snapshot.selected[index]) {
      report(snapshot, review, entry.result->findings);
    } else {
      report_unselected(snapshot, review, entry, selection.excluded[index], selection);
    }
  }
  report(snapshot, review, outcome.loose_findings);

  std::vector<Finding> findings;
  append(findings, snapshot.project->diagnostics);
  append(findings, lint::unknown_rules(settings));
  bool has_put_off = false;
  const bool may_put_off = is_hurried && snapshot.relations.size() > kMostRelationsAtOnce;
  lint::run_rules(settings, lint::Relations{settings, snapshot.relations, snapshot.selected, findings,
                                            may_put_off ? &has_put_off : nullptr});
  snapshot.is_finished = !has_put_off;
  report(snapshot, review, findings);

  std::optional<CheckedFiles> checked;
  report(snapshot, review, review.unused([&](std::string_view path) {
    if (has_put_off) return false;  // The suppression may be for that rule.
    if (!checked) checked.emplace(snapshot, outcome, suppressions);
    return checked->contains(path);
  }));
  sort_and_deduplicate(snapshot.diagnostics);
}

}  // namespace headwater::engine
