#pragma once

#include "semantic/catalog/catalog.h"
#include "semantic/types/match.h"

namespace headwater::semantic {

/// Says what was passed and what would fit, going by the overloads that came closest.
TypeError explain_no_fit(const Function& function, Match& match);
TypeError explain_ambiguity(const Function& function, Operands arguments);

}  // namespace headwater::semantic
