#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/front_end.h"
#include "project/findings.h"

namespace headwater::plain {

/// Reads the files, in parallel. One that cannot be read is left out, with a finding.
std::vector<SourceFilePtr> read_scripts(std::span<const std::string> paths, project::FileCache& files,
                                        project::Findings& findings);

/// The scripts of a project, each of which is an input.
class Scripts final : public engine::LoadedProject {
 public:
  /// `vars` are for their Jinja.
  explicit Scripts(project::ProjectPtr project, project::JsonPtr vars = project::empty_object());

  project::ProjectPtr project() const override { return project_; }
  std::span<const engine::Input> inputs() const override { return inputs_; }
  std::vector<engine::InputIndex> inputs_in(std::string_view path) const override;

  engine::OutlinePtr outline(engine::InputIndex input, const SourceFilePtr& file,
                             engine::Reader& reader) const override;
  engine::OutlinePtr failed_outline(Diagnostic error) const override;
  engine::PlanPtr link(const engine::Outlines& outlines, const engine::Plan* earlier) const override;

 private:
  project::ProjectPtr project_;
  project::JsonPtr vars_;
  std::vector<engine::Input> inputs_;
};

}  // namespace headwater::plain
