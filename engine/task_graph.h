#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace headwater::engine {

/// Deep enough for our nesting limits, with sanitizers too.
inline constexpr std::size_t kStackBytes = std::size_t{64} << 20U;

using TaskIndex = std::uint32_t;

/// Which tasks wait for which.
class TaskGraph {
 public:
  explicit TaskGraph(std::size_t task_count) : parents_(task_count) {}

  void add_edge(TaskIndex parent, TaskIndex child) { parents_[child].push_back(parent); }
  /// An edge that only improves the child's result, and is dropped quietly if it lies on a cycle.
  void add_optional_edge(TaskIndex parent, TaskIndex child) { optional_edges_.push_back({parent, child}); }

  /// Makes the graph acyclic by removing every edge that lies on a cycle. Returns one cycle for each knot of
  /// required edges: each task waits for the next, the last for the first, and the first is the knot's
  /// lowest.
  std::vector<std::vector<TaskIndex>> break_cycles();

  /// Sorted, without repeats, once the cycles are broken.
  std::span<const TaskIndex> parents(TaskIndex task) const { return parents_[task]; }
  bool waits_for(TaskIndex child, TaskIndex parent) const;
  std::vector<TaskIndex> all_tasks() const;

  /// Runs `starts`, which do not repeat, and all that wait for them: in parallel, each as soon as its own
  /// parents are done. The cycles must be broken.
  void run_from(std::vector<TaskIndex> starts, const std::function<void(TaskIndex)>& task) const;

 private:
  struct Edge {
    TaskIndex parent;
    TaskIndex child;
  };

  std::vector<std::vector<TaskIndex>> parents_;
  std::vector<std::vector<TaskIndex>> children_;  ///< Once the cycles are broken.
  std::vector<Edge> optional_edges_;
};

/// Runs `work` with that many threads (0 for one a core), each with a stack deep enough for our nesting
/// limits.
void run_with_threads(unsigned threads, const std::function<void()>& work);

}  // namespace headwater::engine
