#pragma once

#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// Reports each string literal that has to become a number or a time and never can, where the engine only
/// fails on that in ANSI mode. Call it once the whole statement is bound.
void check_doomed_casts(Context& context);

}  // namespace headwater::semantic::binder
