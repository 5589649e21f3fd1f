#pragma once

#include <string>

#include "ide/analysis.h"

namespace headwater::ide {

struct LineagePage {
  std::string html;
  /// What the page should open at: the column under the cursor or else its relation. Either may be empty.
  lineage::ColumnName focus;
};

LineagePage lineage_page(Analysis& analysis, const Cursor& cursor);

}  // namespace headwater::ide
