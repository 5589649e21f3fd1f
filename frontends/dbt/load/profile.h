#pragma once

#include <expected>
#include <string_view>

#include "base/diagnostic.h"
#include "frontends/dbt/load/yaml_templates.h"
#include "frontends/dbt/project.h"
#include "project/file_cache.h"
#include "project/findings.h"
#include "project/load.h"

namespace headwater::dbt {

inline constexpr std::string_view kDefaultTargetName = "dev";
inline constexpr std::string_view kDefaultDatabase = "analytics";
inline constexpr std::string_view kDefaultSchema = "dbt_dev";

/// Settles the target, and with it the dialect: `find_dialect` knows the `type` of the result.
/// `profile_name` is empty for a project without one, and `dialect` where neither flag nor settings name one.
/// No finding quotes the text of `profiles.yml`, which may hold passwords.
std::expected<Target, Diagnostic> settle_target(std::string_view profile_name, std::string_view dialect,
                                                const LoadOptions& options, const Settings& settings,
                                                const TemplateScope& scope, FileCache& files,
                                                Findings& findings);

}  // namespace headwater::dbt
