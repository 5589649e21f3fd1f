#pragma once

#include <memory>
#include <optional>

#include "cli/analysis.h"
#include "cli/mcp/stamped_files.h"
#include "lineage/index.h"

namespace headwater::cli {

/// A project whose analysis is kept from one question to the next.
class WarmProject {
 public:
  WarmProject(ProjectFlags flags, ProjectRoot root, Console& console);

  /// Catches up with the disk. The members below may be used once it has succeeded.
  Result<void> refresh();

  const Analysis& analysis() const { return analysis_; }
  const lineage::Index& index();

  const ProjectFlags& flags() const { return flags_; }
  Console& console() const { return console_; }

 private:
  ProjectFlags flags_;
  Console& console_;
  std::shared_ptr<StampedFiles> files_;
  engine::Engine engine_;
  Analysis analysis_;
  std::optional<lineage::Graph> graph_;
  std::optional<lineage::Index> index_;
};

}  // namespace headwater::cli
