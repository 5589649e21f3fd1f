#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "project/file_cache.h"
#include "project/findings.h"
#include "project/project.h"
#include "project/yaml/templates.h"

namespace headwater::project {

/// The root project's `profile`, which is needed before the rest of it can be rendered. May be empty.
std::expected<std::string, Diagnostic> read_profile_name(FileCache& files, const TemplateScope& scope);

/// Fills in the packages and nodes of a project that has its settings, target and dialect. The vars of
/// `scope` are those of `--vars`, the only ones that `dbt_project.yml` sees.
std::expected<void, Diagnostic> load_dbt_project(Project& project, std::string_view catalog_path,
                                                 const TemplateScope& scope, FileCache& files,
                                                 Findings& findings);

}  // namespace headwater::project
