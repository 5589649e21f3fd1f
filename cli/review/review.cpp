#include "cli/review/review.h"

#include <algorithm>
#include <future>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "cli/macro_findings.h"
#include "lint/baseline.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

using lineage::Change;
using lineage::ChangeKind;

/// The base's findings, under the paths that their models have now. Moving a file is no new finding.
std::vector<Diagnostic> old_findings(const engine::Snapshot& base, const engine::Snapshot& head) {
  std::vector<Diagnostic> findings = base.diagnostics;
  if (findings.empty()) return findings;
  std::map<SourceFilePtr, SourceFilePtr> moved;
  for (const lineage::RelationPtr& old : base.relations) {
    const lineage::Relation* const now = lineage::is_model(old->kind) ? head.find_relation(old->id) : nullptr;
    const SourceFilePtr& file = old->location.file;
    if (now != nullptr && file && now->location.file && now->location.file->path() != file->path())
      moved[file] = make_source_file(now->location.file->path(), std::string(file->text()));
  }
  for (Diagnostic& finding : findings) {
    if (const auto found = moved.find(finding.location.file); found != moved.end())
      finding.location.file = found->second;
  }
  return findings;
}

std::unique_ptr<lineage::Version> version_of(const Analysis& analysis, std::unique_ptr<lineage::Graph>& graph,
                                             const lineage::Setups& setups) {
  graph = std::make_unique<lineage::Graph>(
      lineage::build_graph(analysis.snapshot->relations, lineage::Assume::kReadOrPassed));
  return std::make_unique<lineage::Version>(*graph, setups);
}

const lineage::Setups& with_submodules(const Analysis& analysis, std::span<const MovedSubmodule> submodules,
                                       std::string MovedSubmodule::* commit) {
  const lineage::Setups& setups = analysis.snapshot->setups;
  if (submodules.empty()) return setups;
  constexpr std::size_t kShortId = 10;
  lineage::Setups& all = until_exit(std::make_unique<lineage::Setups>(setups));
  for (const MovedSubmodule& submodule : submodules) {
    const std::string& id = submodule.*commit;
    if (!id.empty())
      all[Name("submodule." + submodule.folder)].aspects.push_back(
          {"commit", id.substr(0, kShortId), fingerprint_of(id)});
  }
  return all;
}

lineage::Versions versions_of(const TwoAnalyses& analyses) {
  const lineage::Setups& old_setups =
      with_submodules(analyses.base, analyses.moved_submodules, &MovedSubmodule::before);
  const lineage::Setups& setups =
      with_submodules(analyses.head, analyses.moved_submodules, &MovedSubmodule::after);
  std::unique_ptr<lineage::Graph> old_graph;
  std::unique_ptr<lineage::Graph> graph;
  auto base =
      std::async(std::launch::async, [&] { return version_of(analyses.base, old_graph, old_setups); });
  const lineage::Version& head = until_exit(version_of(analyses.head, graph, setups));
  const lineage::Versions versions{until_exit(base.get()), head};
  until_exit(std::move(old_graph));
  until_exit(std::move(graph));
  return versions;
}

std::string rebuild_command(const std::string& selector) {
  if (selector.empty()) return "";
  std::string quoted;
  for (const char c : printable(selector)) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return formatted("dbt build --select{}'{}'", selector.starts_with('-') ? "=" : " ", quoted);
}

}  // namespace

Review review_changes(const TwoAnalyses& analyses) {
  const Analysis& head = analyses.head;
  std::vector<Diagnostic> findings = head.snapshot->diagnostics;
  lint::take_old_findings(findings, old_findings(*analyses.base.snapshot, *head.snapshot));
  fold_macro_findings(findings);
  sort_and_deduplicate(findings);
  std::vector<Diagnostic> errors;
  std::ranges::copy_if(findings, std::back_inserter(errors), &Diagnostic::is_error);

  const auto in_base = analyses.base.selection();
  const auto in_head = head.selection();
  const auto is_selected = [&](const lineage::Relation& relation) {
    return in_base(relation) || in_head(relation);
  };
  const lineage::Diff& diff =
      until_exit(std::make_unique<lineage::Diff>(versions_of(analyses), errors, is_selected));
  return {diff, std::move(findings), diff.refreshes(), head.root.shown,
          head.snapshot->project->kind->builds_selection ? rebuild_command(diff.rebuild_selector()) : ""};
}

std::string Review::headline() const {
  // A change that is only passed on is counted with its cause.
  std::size_t count = 0;
  std::size_t breaking = 0;
  std::size_t unknown = 0;
  for (const Change& change : diff.changes()) {
    count += change.cause ? 0 : 1;
    breaking += !change.cause && change.is_breaking() ? 1 : 0;
    unknown += change.kind == ChangeKind::kUnknown && !change.is_breaking() ? 1 : 0;
  }
  std::string text = count == 0 ? "No changes in meaning" : counted(count, "change");
  if (breaking > 0) text += formatted(", {} breaking", breaking);
  if (unknown > 0) text += formatted(", {} of unknown effect", unknown);
  if (count > 0 && breaking + unknown == 0) text += ", none breaking";

  std::vector<std::string> news;
  for (const Severity severity : {Severity::kError, Severity::kWarning}) {
    const auto number =
        std::ranges::count(findings, severity, [](const Diagnostic& each) { return each.rule.severity; });
    if (number > 0)
      news.push_back(counted(static_cast<std::size_t>(number), formatted("new {}", severity_name(severity))));
  }
  return news.empty() ? text : formatted("{}; {}", text, join(news, " and "));
}

}  // namespace headwater::cli
