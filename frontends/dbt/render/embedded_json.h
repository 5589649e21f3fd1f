#pragma once

#include <string_view>

#include "frontends/dbt/vocabulary.h"

namespace headwater::dbt {

/// A JSON file of the folder macros/. Each `"?"` in it stands for a value that we do not model, and is a
/// hole.
Json embedded_json(std::string_view name);

}  // namespace headwater::dbt
