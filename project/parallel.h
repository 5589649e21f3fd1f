#pragma once

#include <cstddef>
#include <functional>

namespace headwater::project {

/// Calls `work` with each index below `count`, on the threads of the current oneTBB arena.
void for_each_index_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace headwater::project
