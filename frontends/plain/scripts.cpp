#include "frontends/plain/scripts.h"

#include <algorithm>

#include "frontends/plain/plan.h"
#include "project/parallel.h"

namespace headwater::plain {

std::vector<SourceFilePtr> read_scripts(std::span<const std::string> paths, project::FileCache& files,
                                        project::Findings& findings) {
  std::vector<std::expected<SourceFilePtr, Diagnostic>> read(paths.size());
  project::for_each_in_parallel(paths.size(),
                                [&](std::size_t index) { read[index] = files.read(paths[index]); });
  std::vector<SourceFilePtr> scripts;
  for (std::expected<SourceFilePtr, Diagnostic>& file : read)
    file ? scripts.push_back(std::move(*file)) : findings.diagnostics.push_back(std::move(file.error()));
  return scripts;
}

Scripts::Scripts(project::ProjectPtr project, project::JsonPtr vars)
    : project_(std::move(project)), vars_(std::move(vars)) {
  const Fingerprint version = project::json_fingerprint(*vars_);
  inputs_.reserve(project_->scripts.size());
  for (const SourceFilePtr& file : project_->scripts)
    inputs_.push_back({{fingerprint_of(file->path()), version}, file});
}

std::vector<engine::InputIndex> Scripts::inputs_in(std::string_view path) const {
  const std::vector<SourceFilePtr>& scripts = project_->scripts;
  const auto found = std::ranges::lower_bound(scripts, path, {}, &SourceFile::path);
  if (found == scripts.end() || (*found)->path() != path) return {};
  return {static_cast<engine::InputIndex>(found - scripts.begin())};
}

engine::OutlinePtr Scripts::outline(engine::InputIndex /*input*/, const SourceFilePtr& file,
                                    engine::Reader& /*reader*/) const {
  return parse_plain_file(file, *project_->dialect, *vars_);
}

engine::OutlinePtr Scripts::failed_outline(Diagnostic error) const {
  const auto file = std::make_shared<PlainFile>();
  file->error = std::move(error);
  return file;
}

engine::PlanPtr Scripts::link(const engine::Outlines& outlines, const engine::Plan* earlier) const {
  return std::make_shared<const Plan>(*project_, *outlines, static_cast<const Plan*>(earlier));
}

}  // namespace headwater::plain
