#pragma once

#include "frontends/dbt/scripts/hook_runner.h"

namespace headwater::dbt {

/// Declares what the adapter puts before a model's query in the same script: its variable for the newest
/// partition, and the model's `sql_header`. Gives the header's findings.
std::vector<engine::Finding> run_header(const Site& site, const Rendered& model, Connection& connection,
                                        Certainty certainty);

}  // namespace headwater::dbt
