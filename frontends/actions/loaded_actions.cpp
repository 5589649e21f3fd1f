#include "frontends/actions/loaded_actions.h"

#include <algorithm>

#include "frontends/actions/plan.h"

namespace headwater::actions {

LoadedActions::LoadedActions(project::Project project, Name catalog,
                             const std::function<Fingerprint(const SourceFile&)>& version_of)
    : project_(std::make_shared<const project::Project>(std::move(project))), catalog_(catalog) {
  inputs_.reserve(project_->scripts.size());
  for (const SourceFilePtr& file : project_->scripts)
    inputs_.push_back({{fingerprint_of(file->path()), version_of(*file)}, file});
}

std::vector<engine::InputIndex> LoadedActions::inputs_in(std::string_view path) const {
  const std::vector<SourceFilePtr>& scripts = project_->scripts;
  const auto found = std::ranges::lower_bound(scripts, path, {}, &SourceFile::path);
  if (found == scripts.end() || (*found)->path() != path) return {};
  return {static_cast<engine::InputIndex>(found - scripts.begin())};
}

engine::OutlinePtr LoadedActions::failed_outline(Diagnostic error) const {
  const auto file = std::make_shared<ActionFile>();
  file->diagnostics = {error};
  file->error = std::move(error);
  return file;
}

engine::PlanPtr LoadedActions::link(const engine::Outlines& outlines, const engine::Plan* /*earlier*/) const {
  return std::make_shared<const Plan>(*project_, outlines, catalog_);
}

}  // namespace headwater::actions
