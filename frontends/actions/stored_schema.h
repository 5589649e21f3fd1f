#pragma once

#include "frontends/actions/action.h"

namespace headwater::actions {

/// The columns and keys of the action's table, given those of what fills it.
semantic::Schema stored_schema_of(const Action& action, semantic::Schema given);

}  // namespace headwater::actions
