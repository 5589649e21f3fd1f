#pragma once

#include <span>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

/// The items of FROM that an expression at an offset in the rendering can see, those of its own query first.
std::vector<const Detail::Source*> sources_at(const Detail& detail, std::uint32_t offset);

/// The innermost query around an offset in the rendering, or null. In half-typed SQL, the last one before it.
const Detail::Query* query_at(const Detail& detail, std::uint32_t offset);

}  // namespace headwater::ide
