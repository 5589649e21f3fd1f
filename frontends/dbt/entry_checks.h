#pragma once

#include <optional>
#include <vector>

#include "frontends/dbt/render/manifest.h"

namespace headwater::dbt {

/// What can only be said of the project's YAML once it is known which nodes are enabled and which macros
/// exist: the refusals of nodes, and the entries of groups and macros.
std::vector<Diagnostic> check_entries(const Manifest& manifest);

/// Why dbt refuses the `group` of a node's config, if it does. The finding has no place yet.
std::optional<Diagnostic> refusal_of_group(const Project& project, const Discovery& discovery);

}  // namespace headwater::dbt
