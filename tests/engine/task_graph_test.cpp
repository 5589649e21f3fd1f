#include "engine/task_graph.h"

#include <doctest/doctest.h>

#include <atomic>
#include <chrono>
#include <future>

namespace headwater::engine {

TEST_CASE("each knot gives its shortest cycle once, and the rest of the graph keeps its edges") {
  TaskGraph graph(6);
  for (const auto [parent, child] : {std::pair{1U, 0U}, {2U, 1U}, {0U, 2U}, {0U, 1U}, {2U, 3U}, {4U, 4U}}) {
    graph.add_edge(parent, child);
  }
  CHECK(graph.break_cycles() == std::vector<std::vector<TaskIndex>>{{0, 1}, {4}});
  CHECK(graph.parents(1).empty());
  CHECK(graph.waits_for(3, 2));
}

TEST_CASE("an optional edge gives way to a required one") {
  TaskGraph graph(3);
  graph.add_edge(0, 1);
  graph.add_optional_edge(1, 0);
  graph.add_optional_edge(1, 2);
  CHECK(graph.break_cycles().empty());
  CHECK(graph.waits_for(1, 0));
  CHECK_FALSE(graph.waits_for(0, 1));
  CHECK(graph.waits_for(2, 1));
}

TEST_CASE("a long chain runs in order") {
  constexpr TaskIndex kLength = 100'000;
  TaskGraph graph(kLength);
  for (TaskIndex task = 1; task < kLength; ++task) graph.add_edge(task, task - 1);
  REQUIRE(graph.break_cycles().empty());
  std::atomic<TaskIndex> expected = kLength - 1;
  std::atomic<TaskIndex> in_order = 0;
  run_with_threads(4, [&] {
    graph.run_from(graph.all_tasks(), [&](TaskIndex task) { in_order += task == expected-- ? 1 : 0; });
  });
  CHECK(in_order == kLength);
}

TEST_CASE("a run from some tasks takes in those below them, once each and in order") {
  TaskGraph graph(6);
  for (const auto [parent, child] : {std::pair{0U, 1U}, {1U, 2U}, {2U, 3U}, {1U, 3U}, {3U, 4U}, {5U, 4U}}) {
    graph.add_edge(parent, child);
  }
  graph.break_cycles();
  std::vector<TaskIndex> order;
  run_with_threads(2, [&] { graph.run_from({3, 1}, [&](TaskIndex task) { order.push_back(task); }); });
  CHECK(order == std::vector<TaskIndex>{1, 2, 3, 4});
}

TEST_CASE("a slow task does not hold up the layers below its neighbour") {
  TaskGraph graph(4);
  graph.add_edge(1, 2);
  graph.add_edge(2, 3);
  graph.break_cycles();
  std::promise<void> last_done;
  bool overtaken = false;
  run_with_threads(2, [&] {
    graph.run_from(graph.all_tasks(), [&](TaskIndex task) {
      if (task == 3) last_done.set_value();
      // The time-out only turns a deadlock into a failure.
      if (task == 0)
        overtaken = last_done.get_future().wait_for(std::chrono::minutes(1)) == std::future_status::ready;
    });
  });
  CHECK(overtaken);
}

}  // namespace headwater::engine
