#pragma once

#include <cstdint>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

/// The lines after `first`, up to and with `last`, can be hidden. They count from 1.
struct Fold {
  std::uint32_t first;
  std::uint32_t last;
  bool is_comment = false;
};

/// For brackets, CASE, Jinja's blocks, long tags and comments. The file need not parse. They come in order,
/// and at most one starts on a line.
std::vector<Fold> folds_in(const Analysis& analysis, const SourceFilePtr& file);

}  // namespace headwater::ide
