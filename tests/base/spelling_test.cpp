#include "base/spelling.h"

#include <doctest/doctest.h>

#include "base/format.h"

namespace headwater {
namespace {

TEST_CASE("among thousands of names, a slip at either end finds its name") {
  std::vector<std::string> names;
  names.reserve(3000);
  for (int number = 0; number < 3000; ++number) names.push_back(formatted("stg_{}_orders", number * 7));
  names.emplace_back("stg_payments_daily");
  const SpellingIndex index(names);
  CHECK(index.help_for("tsg_payments_daily") == "did you mean `stg_payments_daily`?");
  CHECK(index.help_for("STG_payments_dialy") == "did you mean `stg_payments_daily`?");
  CHECK(index.help_for("stg_payments_daily").empty());
  CHECK(index.help_for("customers").empty());
}

}  // namespace
}  // namespace headwater
