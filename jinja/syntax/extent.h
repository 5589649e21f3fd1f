#pragma once

#include "jinja/syntax/tree.h"

namespace headwater::jinja {

/// From the first statement of a body to the end of the last, with all that they enclose. Empty for no
/// statements.
Span extent_of(Body body);

}  // namespace headwater::jinja
