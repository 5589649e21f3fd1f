#pragma once

#include "frontends/dbt/vocabulary.h"
#include "project/file_cache.h"
#include "project/findings.h"

namespace headwater::dbt {

/// The `vars` of the root project's `vars.yml`, as they are written; empty if there are none. It is an error
/// if `project_file` has some too.
JsonPtr read_vars_file(const YamlDocument& project_file, FileCache& files, Findings& findings);

}  // namespace headwater::dbt
