#pragma once

#include "frontends/actions/action.h"
#include "frontends/dataform/compilation.h"

namespace headwater::dataform {

/// Turns what the scripts have made of a file into actions.
engine::OutlinePtr read_actions(const CompiledFile& compiled, const Compilation& project,
                                const semantic::Dialect& dialect);

}  // namespace headwater::dataform
