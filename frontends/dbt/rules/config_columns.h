#pragma once

#include "frontends/dbt/rules/model.h"

namespace headwater::dbt {

/// The part of `stale-yaml-column` that reads a node's config. `is_missing` tells whether the node's table is
/// certain to lack a column. A finding is an error where the build would fail.
void check_config_columns(const Model& model, Rule rule,
                          bool (*is_missing)(const Model& model, std::string_view name));

}  // namespace headwater::dbt
