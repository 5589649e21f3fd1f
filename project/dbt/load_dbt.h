#pragma once

#include <expected>
#include <memory>
#include <string>
#include <string_view>

#include "project/dbt/node_loader.h"
#include "project/file_cache.h"
#include "project/findings.h"
#include "project/project.h"
#include "project/yaml/templates.h"

namespace headwater::project {

/// The root project's `profile`, which is needed before the rest of it can be rendered. May be empty.
std::expected<std::string, Diagnostic> read_profile_name(FileCache& files, const TemplateScope& scope);

/// Fills in the packages and nodes of a project that has its settings, target and dialect. The vars of
/// `scope` are those of `--vars`, the only ones that `dbt_project.yml` sees. The loader has the findings.
std::expected<std::unique_ptr<NodeLoader>, Diagnostic> load_dbt_project(Project& project,
                                                                        std::string_view catalog_path,
                                                                        const TemplateScope& scope,
                                                                        FileCache& files, Findings findings);

}  // namespace headwater::project
