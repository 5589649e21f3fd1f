#pragma once

#include <string_view>

#include "base/file_source.h"
#include "frontends/dbt/vocabulary.h"
#include "project/findings.h"
#include "project/project.h"

namespace headwater::dbt {

/// The variables that a `.env` file sets, as python-dotenv reads it. `${NAME}` looks in `outer` first. A
/// credential, and any value made from one, is a hole, so `outer` must hold none either.
Environment parse_dotenv(std::string_view text, const Environment& outer);

/// Adds what dbt adds to its environment: the variables of the nearest `.env` file in the repository, and the
/// other name of each of its own, so that `DBT_TARGET` is `DBT_ENGINE_TARGET`. No finding quotes the file.
void complete_environment(Environment& environment, const FileSource& source, Findings& findings);

}  // namespace headwater::dbt
