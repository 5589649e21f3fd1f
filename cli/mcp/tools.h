#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "cli/mcp/warm_project.h"

namespace headwater::cli {

/// One thing that an agent can ask. The descriptions are all that it knows of the tool.
struct Tool {
  struct Parameter {
    std::string_view name;
    std::string_view type;  ///< As JSON Schema has it: `string` or `integer`.
    std::string_view description;
    bool is_required = false;
    std::vector<std::string_view> choices;
  };

  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;
  /// The arguments fit the parameters, and the project is up to date.
  Result<void> (*answer)(std::ostream& out, WarmProject& project, const nlohmann::json& arguments);
};

std::span<const Tool> tools();

}  // namespace headwater::cli
