#pragma once

#include "frontends/dbt/scripts/connection.h"

namespace headwater::dbt {

/// Binds a source's `loaded_at_field`, freshness `filter` and `loaded_at_query`. Only `dbt source freshness`
/// runs them, so the findings are warnings.
void check_freshness(const Site& site, engine::UnitResult& result);

/// Binds the body of a scalar SQL function, which sees its arguments.
void check_function(const Site& site, engine::UnitResult& result);

/// Binds a value or a condition over the node's table, which has the columns of `schema`. The places of the
/// findings are those in `expression`.
void bind_over_own_table(const Site& site, const semantic::SchemaPtr& schema, const std::string& expression,
                         bool is_condition, const Certainty& certainty,
                         std::vector<engine::Finding>& findings);

}  // namespace headwater::dbt
