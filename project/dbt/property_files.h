#pragma once

#include "project/dbt/declarations.h"
#include "project/dbt/package_layout.h"
#include "project/file_cache.h"
#include "project/yaml/templates.h"

namespace headwater::project {

/// Reads a YAML file of a resource folder. `scope` is that of its package.
Declarations read_property_file(const ResourceFile& resource, const TemplateScope& scope, FileCache& files);

}  // namespace headwater::project
