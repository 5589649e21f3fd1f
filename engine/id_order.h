#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/name.h"

namespace headwater::engine {

/// Sorts relations by id. Most edits leave the ids as they were, and then it answers from memory.
class IdOrder {
 public:
  /// The positions in `ids`, from the lowest id up. Equal ones keep their order. Valid until the next call.
  std::span<const std::uint32_t> of(std::vector<Name> ids);

 private:
  std::vector<Name> ids_;
  std::vector<std::uint32_t> order_;
};

}  // namespace headwater::engine
