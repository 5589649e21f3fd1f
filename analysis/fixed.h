#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "analysis/columns.h"

namespace headwater::analysis {

/// What has one value, in some set of a select's joined rows.
struct Fixed {
  std::vector<SourceId> rows;  ///< The sources of which there is one row.
  std::vector<Column> columns;

  bool has(Column column) const {
    return std::ranges::contains(rows, column.source) || std::ranges::contains(columns, column);
  }
  bool has_all(std::span<const Column> all) const {
    return std::ranges::all_of(all, [&](Column column) { return has(column); });
  }
};

}  // namespace headwater::analysis
