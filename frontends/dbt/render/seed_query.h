#pragma once

#include "jinja/value.h"

namespace headwater::dbt {

class Context;

/// The table that a template gets for a query over one seed, from the seed's file. The query may select
/// columns of text or integers, with DISTINCT, GROUP BY, ORDER BY, and a WHERE of equalities and tests for
/// NULL. For any other query the answer is unknown.
jinja::Value answer_from_seed(Context& context, const jinja::Value& sql);

}  // namespace headwater::dbt
