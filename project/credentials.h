#pragma once

#include "project/project.h"

namespace headwater::project {

/// The environment with a hole for the value of each credential, so that none can reach a finding, a baseline
/// or compiled SQL. A variable is one if its name says so, or if it holds a URL or a connection string with a
/// password.
Environment without_credentials(Environment environment);
/// The same at any depth of the value that a profile has for `key`.
Json without_credentials(std::string_view key, Json value);

}  // namespace headwater::project
