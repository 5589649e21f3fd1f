#pragma once

#include "frontends/dbt/load/declarations.h"
#include "frontends/dbt/load/docs_blocks.h"
#include "frontends/dbt/load/package_layout.h"
#include "frontends/dbt/load/yaml_templates.h"
#include "project/file_cache.h"

namespace headwater::dbt {

/// Reads a YAML file of a resource folder. `scope` is that of its package.
Declarations read_property_file(const ResourceFile& resource, const TemplateScope& scope,
                                const DocsBlocks& docs, FileCache& files);

}  // namespace headwater::dbt
