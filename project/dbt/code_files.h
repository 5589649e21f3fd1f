#pragma once

#include "project/dbt/declarations.h"
#include "project/dbt/package_layout.h"
#include "project/file_cache.h"

namespace headwater::project {

/// Reads a file of any role but properties. A seed is only listed, since its config says how to read it.
Declarations read_code_file(const ResourceFile& resource, FileCache& files);

}  // namespace headwater::project
