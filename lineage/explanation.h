#pragma once

#include <string_view>

#include "base/unknown.h"

namespace headwater::lineage {

/// Why something is not known, as a clause for people.
std::string_view explanation_of(UnknownReason reason);

}  // namespace headwater::lineage
