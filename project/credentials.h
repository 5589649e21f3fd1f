#pragma once

#include "project/project.h"

namespace headwater::project {

/// The environment with a hole for the value of each credential, so that none can reach a finding, a baseline
/// or compiled SQL. A variable is one if its name says so, or if it holds a URL with a password.
Environment without_credentials(Environment environment);

}  // namespace headwater::project
