#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/format.h"
#include "base/text.h"
#include "lint/statement.h"
#include "lint/template_text.h"

namespace headwater::lint {

/// Its rule reads VALUES. A front end reports the same of the files that hold a table's rows.
inline constexpr Rule kDuplicateRow{"duplicate-row", Severity::kWarning};

inline std::string duplicate_row_message(const std::vector<std::string>& values, std::span<const Name> key) {
  return formatted("a second row has {}, but {} must be unique", quoted_code(join(values, ", ")),
                   listed(key));
}

}  // namespace headwater::lint
