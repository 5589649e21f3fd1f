#pragma once

#include <functional>
#include <string_view>

#include "base/source_file.h"
#include "frontends/dbt/project.h"
#include "project/findings.h"
#include "project/json.h"

namespace headwater::dbt {

class DocsBlocks;

/// What the Jinja in a YAML file can see.
struct TemplateScope {
  const Environment* environment = nullptr;
  JsonPtr vars = empty_object();
  JsonPtr target = empty_object();
  Name project_name;  ///< Empty in the files of settings.
  const Release* release = nullptr;
  /// Whether a name is that of a macro or of a package, which only dbt 2 lets properties call. May be empty.
  std::function<bool(Name)> is_macro;
  const DocsBlocks* docs = nullptr;  ///< Only a description can call `doc`.

  /// Renders one scalar as dbt does: a lone `{{ expression }}` keeps its type, and anything else is text.
  /// A template that fails is reported at `location`, and gives a hole.
  Json operator()(std::string_view text, const Location& location, Findings& findings) const;
};

}  // namespace headwater::dbt
