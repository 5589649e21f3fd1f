#pragma once

#include <vector>

#include "frontends/dbt/project.h"
#include "project/seed_file.h"
#include "semantic/schema.h"

namespace headwater::dbt {

/// Why the engine would not create or fill the table of a seed that dbt itself can read. `schema` has the
/// columns of `file`, and `config` is the seed's final one.
std::vector<Diagnostic> check_seed(const project::Project& project, const SeedFile& file,
                                   const semantic::Schema& schema, const Json& config);

}  // namespace headwater::dbt
