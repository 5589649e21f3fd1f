#pragma once

#include <cstdint>
#include <vector>

#include "parser/read/readings.h"

namespace headwater::parser {

/// A change to the tokens that lets the parser go on: skip some, then take some that were not written.
struct Repair {
  std::uint32_t skipped = 0;
  std::vector<Symbol> inserted;
};

/// For a token that the grammar cannot take at `position`. Tries the small slips first. Failing those, it
/// skips to a token from which reading can go on once some open constructs are closed.
Repair find_repair(const Readings& readings, Position position, std::uint32_t index);

}  // namespace headwater::parser
