#include "engine/id_order.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

namespace headwater::engine {

TEST_CASE("whatever the ids were before, the order is that of a stable sort") {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same lists.
  IdOrder order;
  std::vector<Name> ids;
  for (int step = 0; step < 300; ++step) {
    ids.resize(random() % (ids.size() + 1));
    for (std::size_t count = random() % 12; count > 0; --count)
      ids.emplace_back(std::to_string(random() % 20));
    std::vector<std::uint32_t> expected(ids.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::ranges::stable_sort(expected, std::less<>(), [&](std::uint32_t position) { return ids[position]; });
    REQUIRE(std::ranges::equal(order.of(ids), expected));
  }
}

}  // namespace headwater::engine
