#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace headwater::project {

/// Calls `work` with each index below `count`, on the threads of the current oneTBB arena.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// Repeats the order that oneTBB keeps between a caller and its tasks, where the thread sanitizer can see it.
/// Make it before the tasks start, and destroy it once they are done.
class ForkJoin {
 public:
  ForkJoin() { forked_.store(true, std::memory_order_release); }
  ~ForkJoin() { static_cast<void>(joined_.load(std::memory_order_acquire)); }

  void run(const auto& task) {
    static_cast<void>(forked_.load(std::memory_order_acquire));
    task();
    joined_.fetch_add(1, std::memory_order_release);
  }

 private:
  std::atomic<bool> forked_;
  std::atomic<std::size_t> joined_;
};

}  // namespace headwater::project
