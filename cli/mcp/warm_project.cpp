#include "cli/mcp/warm_project.h"

#include "frontends/kinds.h"

namespace headwater::cli {

WarmProject::WarmProject(ProjectFlags flags, ProjectRoot root, Console& console)
    : flags_(std::move(flags)),
      console_(console),
      files_(std::make_shared<StampedFiles>(root.folder)),
      engine_(frontends::kinds(), files_, flags_.engine_options()),
      analysis_{.root = std::move(root), .engine = &engine_, .files = files_} {}

Result<void> WarmProject::refresh() {
  const std::vector<std::string> changed = files_->take_changes();
  if (changed.empty() && analysis_.snapshot) return {};
  for (const std::string& path : changed) engine_.file_changed(path);
  index_.reset();
  graph_.reset();
  const Result<engine::SnapshotPtr> snapshot = engine_.analyze();
  analysis_.snapshot = snapshot.value_or(nullptr);
  if (!snapshot) return std::unexpected(snapshot.error());
  return {};
}

const lineage::Index& WarmProject::index() {
  if (!index_)
    index_.emplace(
        graph_.emplace(lineage::build_graph(analysis_.snapshot->relations, lineage::Assume::kReadOrPassed)));
  return *index_;
}

}  // namespace headwater::cli
