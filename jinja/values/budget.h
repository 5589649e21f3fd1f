#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "jinja/error.h"
#include "jinja/limits.h"

namespace headwater::jinja {

/// The steps left to the renderer that runs on this thread. Outside a renderer there is no limit.
constinit inline thread_local std::int64_t steps_left = std::numeric_limits<std::int64_t>::max();

/// What `fail_unknown` throws. The nearest call or statement turns it into an unknown value.
struct Undecided : Error {};

[[noreturn]] void fail_out_of_steps();

/// Counts work that is done already. The next `step` fails if it was too much.
inline void spend(std::size_t steps) { steps_left -= static_cast<std::int64_t>(steps); }
inline void spend_on_bytes(std::size_t bytes) { spend(bytes / 64); }
inline void spend_on_items(std::size_t items) { spend(items / 4); }

inline void step() {
  if (--steps_left < 0) fail_out_of_steps();
}

// These fail when a value of that size may not exist.
void check_string_size(std::size_t bytes);
void check_item_count(std::size_t items);
void check_value_depth(std::size_t depth);

}  // namespace headwater::jinja
