#pragma once

#include <functional>
#include <vector>

#include "frontends/actions/action.h"

namespace headwater::actions {

/// A project whose files are outlined as `ActionFile`s. Its scripts are its inputs.
class LoadedActions : public engine::LoadedProject {
 public:
  project::ProjectPtr project() const override { return project_; }
  std::span<const engine::Input> inputs() const override { return inputs_; }
  std::vector<engine::InputIndex> inputs_in(std::string_view path) const override;
  engine::OutlinePtr failed_outline(Diagnostic error) const override;
  engine::PlanPtr link(const engine::Outlines& outlines, const engine::Plan* earlier) const override;

 protected:
  /// `version_of` covers all but its own text that a file's outline depends on.
  LoadedActions(project::Project project, Name catalog,
                const std::function<Fingerprint(const SourceFile&)>& version_of);

 private:
  project::ProjectPtr project_;
  Name catalog_;
  std::vector<engine::Input> inputs_;
};

}  // namespace headwater::actions
