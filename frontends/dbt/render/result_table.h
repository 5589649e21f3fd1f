#pragma once

#include <string>
#include <vector>

#include "jinja/value.h"

namespace headwater::dbt {

/// What `run_query` gives, as agate's `Table`: its `rows`, `columns` and `column_names`. The rest of it is
/// unknown. Each row has a value for each name.
jinja::Value result_table(std::vector<std::string> names, const std::vector<std::vector<jinja::Value>>& rows);

}  // namespace headwater::dbt
