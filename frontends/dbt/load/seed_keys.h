#pragma once

#include <string_view>
#include <vector>

#include "frontends/dbt/project.h"
#include "project/file_cache.h"

namespace headwater::dbt {

/// The rows of a seed that repeat a key which its tests want to be unique. `schema` has the file's columns.
std::vector<Diagnostic> find_duplicate_rows(const Node& seed, const semantic::Schema& schema,
                                            const FileSource& files, std::string_view delimiter);

}  // namespace headwater::dbt
