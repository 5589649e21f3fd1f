#pragma once

#include "engine/user_functions.h"
#include "project/render/manifest.h"

namespace headwater::engine {

/// Adds the signature that YAML gives for each of dbt's `functions`.
void declare_dbt_functions(const project::Manifest& manifest, UserFunctions& functions);

}  // namespace headwater::engine
