#pragma once

#include <string_view>

#include "base/source_file.h"
#include "project/findings.h"
#include "project/json.h"
#include "project/project.h"

namespace headwater::project {

/// What the Jinja in a YAML file can see. It has no macros.
struct TemplateScope {
  const Environment* environment = nullptr;
  JsonPtr vars = empty_object();
  JsonPtr target = empty_object();
  Name project_name;
};

/// Renders one scalar as dbt does: a lone `{{ expression }}` keeps its type, and anything else is text.
/// A template that fails is reported at `location`, and gives a hole.
Json render_scalar(std::string_view text, const Location& location, const TemplateScope& scope,
                   Findings& findings);

}  // namespace headwater::project
