#pragma once

#include <iosfwd>
#include <span>
#include <string_view>

#include "base/diagnostic.h"

namespace headwater::cli {

// Findings in the formats that code hosts read. They name files from the top of the repository, and `root` is
// the path from there to the project.

/// SARIF 2.1.0.
void write_sarif(std::ostream& out, std::span<const Diagnostic> diagnostics, std::string_view root);
/// Workflow commands, which GitHub Actions shows as annotations.
void write_github_annotations(std::ostream& out, std::span<const Diagnostic> diagnostics,
                              std::string_view root);
/// A GitLab Code Quality report.
void write_gitlab_report(std::ostream& out, std::span<const Diagnostic> diagnostics, std::string_view root);

}  // namespace headwater::cli
