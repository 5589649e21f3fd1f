#pragma once

#include "frontends/dbt/scripts/connection.h"

namespace headwater::dbt {

/// Checks what runs before a variant that `render` gave, and lets the variant see what that declares: the
/// queries of its template, its pre-hooks and its header.
void run_before(const Site& site, engine::Variant& variant);

/// Checks the post-hooks, and leaves `result` with the columns that the node's readers see. For a node
/// without a query, such as a seed or an operation, it checks all of its SQL.
void run_after(const Site& site, engine::UnitResult& result);

}  // namespace headwater::dbt
