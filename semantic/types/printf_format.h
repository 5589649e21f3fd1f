#pragma once

#include "semantic/types/operand.h"

namespace headwater::semantic {

/// Whether the values suit the directives of the first argument, as GoogleSQL's `format` reads them. A
/// pattern that is not written out is not judged.
Checked check_printf_arguments(Operands arguments);

}  // namespace headwater::semantic
