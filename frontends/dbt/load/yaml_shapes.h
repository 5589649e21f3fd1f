#pragma once

#include <span>

#include "frontends/dbt/load/package_layout.h"
#include "frontends/dbt/shape/validator.h"

/// Compares the project's YAML with what dbt takes. Call these once the files are read: a place that has an
/// error already gets no second one.
namespace headwater::dbt {

/// Renders the templates of the document. One that fails is unknown: whatever reads its value reports it.
shape::Host rendering_host(const YamlDocument& document, const TemplateScope& scope);

void check_property_file(const YamlDocument& document, const TemplateScope& scope, Findings& findings);

/// `dbt_project.yml` and the lists of packages of each layout, and the `selectors.yml` of the first.
void check_project_files(std::span<const PackageLayout> layouts, const TemplateScope& scope, FileCache& files,
                         Findings& findings);

}  // namespace headwater::dbt
