#pragma once

#include <iosfwd>
#include <string_view>

#include "lineage/index.h"

namespace headwater::cli {

/// A line for each of the first relations and columns whose name or description holds all the words, in any
/// order and letter case. A column's name counts with its relation's. Names rank before descriptions.
void write_search(std::ostream& out, const lineage::Index& index, std::string_view query);

}  // namespace headwater::cli
