#pragma once

#include <optional>

#include "frontends/dbt/load/declarations.h"
#include "frontends/dbt/load/package_layout.h"

namespace headwater::dbt {

/// The package's `dbt_project.yml`, if it has `on-run-start` or `on-run-end`.
std::optional<ResourceFile> operations_file(const PackageLayout& package);

/// A node for each of those hooks. Its `definition` is the hook's text, which its config holds too.
Declarations read_operations(const ResourceFile& file);

}  // namespace headwater::dbt
