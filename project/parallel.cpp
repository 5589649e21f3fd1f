#include "project/parallel.h"

#include <oneapi/tbb/parallel_for.h>

namespace headwater::project {

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  ForkJoin order;
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { order.run([&] { work(index); }); });
}

}  // namespace headwater::project
