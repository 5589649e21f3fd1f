#pragma once

#include <span>

#include "base/diagnostic.h"
#include "base/name.h"

namespace headwater::engine {

/// One member of a cycle, and the place where it reads the next.
struct CycleLink {
  Name name;
  Location location;
};

Diagnostic dependency_cycle(std::span<const CycleLink> cycle);

}  // namespace headwater::engine
