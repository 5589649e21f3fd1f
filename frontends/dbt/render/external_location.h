#pragma once

#include <string>

#include "frontends/dbt/vocabulary.h"
#include "project/node.h"

namespace headwater::dbt {

/// The SQL that dbt-duckdb prints for a source with an `external_location`: a path in quotes, or a call such
/// as `read_csv('orders.csv')`. Empty for a source that is a table. It may hold holes.
std::string external_location(const Node& source);

}  // namespace headwater::dbt
