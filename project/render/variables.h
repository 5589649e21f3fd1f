#pragma once

#include "jinja/object.h"

namespace headwater::project {

// A variable with no value and no default is unknown, and is noted for a warning.

/// `var`, which also has the method `has_var`.
jinja::Value var_value();
jinja::Value env_var(const jinja::Call& call);

}  // namespace headwater::project
