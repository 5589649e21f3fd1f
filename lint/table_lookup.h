#pragma once

#include "semantic/environment.h"

namespace headwater::lint {

/// A table that a statement asked for, and what it was told.
struct TableLookup {
  semantic::ObjectName name;
  semantic::TableAnswer answer;
};

}  // namespace headwater::lint
