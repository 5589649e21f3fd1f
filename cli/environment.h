#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace headwater::cli {

using Environment = std::map<std::string, std::string, std::less<>>;

Environment process_environment();

/// Empty where the variable is not set.
std::string_view environment_variable(const char* name);

}  // namespace headwater::cli
