#pragma once

#include "base/diagnostic.h"

namespace headwater::lint {

/// Its rule reads VALUES. A front end reports the same of the files that hold a table's rows.
inline constexpr Rule kDuplicateRow{"duplicate-row", Severity::kWarning};

}  // namespace headwater::lint
