#pragma once

#include <vector>

#include "frontends/actions/action.h"

namespace headwater::actions {

/// Takes back what a transpiler would mend in the action's SQL, if it has one.
void excuse_transpiled(const Action& action, std::vector<engine::Finding>& findings);

/// Words the findings of a `ColumnCheck` as being about the header, and drops those about the rest of our
/// query.
void restate_check(const Action& action, const Script& check, std::vector<engine::Finding>& findings);

/// Reports each column that the action's table has, and that one of its queries does not give.
void check_columns(const Action& action, std::span<const engine::BoundSql> queries,
                   std::vector<engine::Finding>& findings);

}  // namespace headwater::actions
