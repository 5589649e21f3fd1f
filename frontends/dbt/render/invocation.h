#pragma once

#include "frontends/dbt/project.h"
#include "jinja/value.h"

namespace headwater::dbt {

struct Adapter;

// What templates see of how dbt was started. Models are checked as `dbt run` would build them, so these are
// the defaults in macros/invocation.json, under the project's `flags`.

/// `flags`.
jinja::Value flags_value(const Project& project);
/// `invocation_args_dict`.
Json invocation_arguments(const Project& project);
/// `dbt_metadata_envs`.
Json metadata_variables(const Project& project);
/// `adapter.behavior`. The project and the adapter have to outlive it.
jinja::Value behavior_value(const Project& project, const Adapter& adapter);

}  // namespace headwater::dbt
