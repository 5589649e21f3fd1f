#include "lsp/publisher.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/format.h"
#include "lint/baseline.h"
#include "lsp/protocol_lifecycle.h"
#include "lsp/translator.h"
#include "lsp/uri.h"
#include "project/project.h"

namespace headwater::lsp {
namespace {

Fingerprint fingerprint_of(const Location& location) {
  if (!location.file) return 0;
  const auto of = [](Position position) { return combine(position.line, position.column); };
  return combine(headwater::fingerprint_of(location.file->path()),
                 combine(of(location.start()), of(location.end())));
}

Fingerprint fingerprint_of(std::span<const Diagnostic> diagnostics) {
  Fingerprint all = 1;
  for (const Diagnostic& diagnostic : diagnostics) {
    for (const std::string_view text :
         {diagnostic.rule.name, severity_name(diagnostic.rule.severity), std::string_view(diagnostic.message),
          std::string_view(diagnostic.help)})
      all = combine(all, headwater::fingerprint_of(text));
    all = combine(all, fingerprint_of(diagnostic.location));
    for (const Diagnostic::Related& related : diagnostic.related)
      all = combine(all, fingerprint_of(related.location));
  }
  return all;
}

/// By absolute path. `diagnostics` is sorted by file.
std::map<std::string, std::span<const Diagnostic>> group_by_file(const std::string& root,
                                                                 std::span<const Diagnostic> diagnostics) {
  std::map<std::string, std::span<const Diagnostic>> groups;
  while (!diagnostics.empty() && diagnostics.front().location.file) {
    const std::string& path = diagnostics.front().location.file->path();
    const auto end = std::ranges::find_if(
        diagnostics, [&](const Diagnostic& next) { return next.location.file->path() != path; });
    groups[join_paths(root, path)] = {diagnostics.begin(), end};
    diagnostics = {end, diagnostics.end()};
  }
  return groups;
}

/// Those that the project's baseline does not list. One that cannot be read is a finding itself.
std::vector<Diagnostic> new_findings(const engine::Snapshot& snapshot, const std::string& root) {
  std::vector<Diagnostic> findings = snapshot.diagnostics;
  if (!snapshot.project || snapshot.project->settings.baseline.text.empty()) return findings;
  const project::WrittenPattern& setting = snapshot.project->settings.baseline;
  auto baseline = snapshot.project->baseline.and_then(
      [](const SourceFilePtr& file) { return lint::Baseline::parse(file->text(), file->path()); });
  if (baseline) {
    const std::string folder(parent_path(join_paths(root, setting.text)));
    baseline->take_from(findings, std::vector<std::string>{relative_path(root, folder), ""});
  } else {
    findings.push_back({rules::kInvalidProject, setting.location, baseline.error().message});
    sort_and_deduplicate(findings);
  }
  return findings;
}

}  // namespace

void Publisher::publish(const std::string& root, const ProjectWorker::Report& report) {
  const std::vector<Diagnostic> findings =
      report.result ? new_findings(**report.result, root) : std::vector{report.result.error()};
  auto groups = group_by_file(root, findings);
  const std::scoped_lock lock(mutex_);
  show_new_failure(root, report);

  for (const auto& [path, published] : published_) {
    if (published.root == root) groups.try_emplace(path);
  }
  const auto is_edited = [&](const std::string& path) {
    return report.changed.contains(path) && report.documents->contains(path);
  };
  for (const std::string& path : report.changed) {
    if (is_edited(path) && is_below(path, root)) groups.try_emplace(path);
  }
  const Translator translator{root, encoding_, report.documents};
  for (const bool edited : {false, true}) {
    for (const auto& [path, diagnostics] : groups) {
      if (is_edited(path) == edited && (edited || report.is_finished()))
        publish_file(translator, path, diagnostics, edited);
    }
  }
}

void Publisher::show_new_failure(const std::string& root, const ProjectWorker::Report& report) {
  const std::string failure = report.result ? "" : report.result.error().message;
  if (std::exchange(failures_[root], failure) == failure || report.result) return;
  const std::string& help = report.result.error().help;
  client_.show_error(formatted("{}: {}{}{}", root, failure, help.empty() ? "" : "; ", help));
}

void Publisher::publish_file(const Translator& translator, const std::string& path,
                             std::span<const Diagnostic> diagnostics, bool is_edited) {
  Published& published = published_.try_emplace(path, translator.root).first->second;
  if (published.root != translator.root) return;
  const Fingerprint fingerprint = fingerprint_of(diagnostics);
  if (std::exchange(published.fingerprint, fingerprint) == fingerprint && !is_edited) return;

  protocol::PublishDiagnosticsParams params;
  if (const auto open = translator.documents->find(path); open != translator.documents->end()) {
    published.uri = open->second->uri;
    params.version = open->second->version;
  }
  if (published.uri.empty()) published.uri = uri_of_path(path);
  params.uri = published.uri;
  for (const Diagnostic& diagnostic : diagnostics)
    params.diagnostics.push_back(translator.diagnostic(diagnostic));
  client_.notify("textDocument/publishDiagnostics", params);
  if (diagnostics.empty()) published_.erase(path);
}

void Publisher::withdraw(const std::string& root) {
  publish(root, {std::make_shared<const engine::Snapshot>(), std::make_shared<const Documents>()});
}

}  // namespace headwater::lsp
