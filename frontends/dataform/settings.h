#pragma once

#include <array>
#include <expected>
#include <string>
#include <string_view>

#include "project/file_cache.h"
#include "project/load.h"

namespace headwater::dataform {

inline constexpr std::array<std::string_view, 2> kSettingsFiles = {"workflow_settings.yaml", "dataform.json"};

/// The project's settings as its scripts see them, in `dataform.projectConfig`. Sets the project's dialect
/// too. `vars` win over the settings' own.
std::expected<project::JsonPtr, Diagnostic> read_project_config(project::Project& project,
                                                                project::FileCache& files,
                                                                const project::LoadOptions& options,
                                                                const project::Json& vars);

}  // namespace headwater::dataform
