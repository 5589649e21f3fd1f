#pragma once

#include <cstddef>
#include <vector>

#include "frontends/dbt/render/detour.h"
#include "jinja/template.h"

namespace headwater::dbt {

class Context;

/// How many other settings a node is rendered under, in each state of its table.
inline constexpr std::size_t kMaxOtherSettings = 8;

/// The arms that hold SQL, and that other values of `var`, `env_var`, `target` or `flags` would take: those
/// of the template that `context` has rendered, and of the project's own macros that it named. No two have
/// the same settings, and none is for another adapter.
std::vector<UntakenArm> find_untaken_arms(const jinja::Template& source, Context& context);

}  // namespace headwater::dbt
