#include "cli/snippet.h"

#include <algorithm>

#include "base/format.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

/// A path at which the project would read a new model: at the top of the folder that holds its first one.
std::string snippet_path(const project::Project& project) {
  constexpr std::string_view kName = "headwater_snippet.sql";
  if (!project.kind->snippet_path.empty()) return std::string(project.kind->snippet_path);
  if (!project.scripts.empty()) return join_paths(parent_path(project.scripts.front()->path()), kName);
  for (const project::NodePtr& node : project.nodes) {
    if (node->kind == project::NodeKind::kModel && node->package == project.packages.front().name)
      return join_paths(node->path.substr(0, node->resource_path_offset), kName);
  }
  return join_paths(project.kind->names_models_by_file ? "models" : "", kName);
}

}  // namespace

Result<Analysis> analyze_snippet(const Analysis& project, std::string text, const std::string& label) {
  const std::string path = snippet_path(*project.snapshot->project);
  const Result<SourceFilePtr> shown = decode_file(label, text);
  if (!shown) return std::unexpected(shown.error());
  const Result<engine::SnapshotPtr> whole = project.what_if({{path, std::move(text)}});
  if (!whole) return std::unexpected(whole.error());

  const auto own = std::make_shared<engine::Snapshot>(engine::Snapshot{
      .project = (*whole)->project, .dialect = (*whole)->dialect, .relations = (*whole)->relations});
  const auto is_own = [&](const Location& place) { return place.file && place.file->path() == path; };
  for (const lineage::RelationPtr& relation : own->relations)
    own->selected.push_back(is_own(relation->location));
  const bool is_script = std::ranges::contains(own->project->scripts, path, &SourceFile::path);
  if ((!is_script && !std::ranges::contains(own->selected, true)) ||
      own->project->settings.exclude.matches(path))
    return failure(formatted("the project would not check a new model at `{}`", path),
                   "it is disabled or excluded there");
  for (Diagnostic finding : (*whole)->diagnostics) {
    if (!is_own(finding.location) &&
        std::ranges::none_of(finding.related, is_own, &Diagnostic::Related::location))
      continue;
    if (is_own(finding.location)) finding.location.file = *shown;
    for (Diagnostic::Related& related : finding.related) {
      if (is_own(related.location)) related.location.file = *shown;
    }
    own->diagnostics.push_back(std::move(finding));
  }
  return Analysis{{.folder = project.root.folder}, own, project.engine};
}

}  // namespace headwater::cli
