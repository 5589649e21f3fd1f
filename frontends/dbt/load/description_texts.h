#pragma once

#include "frontends/dbt/load/docs_blocks.h"
#include "frontends/dbt/load/yaml_templates.h"
#include "project/yaml/document.h"

namespace headwater::dbt {

/// Renders each `description` of a file of properties that holds Jinja. A failure becomes a refusal of the
/// nodes that its entry is about, since dbt renders only the descriptions of enabled nodes.
void check_description_texts(const YamlDocument& document, const TemplateScope& scope, const DocsBlocks& docs,
                             Declarations& declared);

}  // namespace headwater::dbt
