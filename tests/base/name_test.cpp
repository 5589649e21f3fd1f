#include "base/name.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>

#include "base/spelling.h"
#include "base/unknown.h"

namespace headwater {

TEST_CASE("names that differ in case share their folded forms") {
  CHECK(Name("OrderId") != Name("orderid"));
  CHECK(Name("OrderId").lower() == Name("orderid"));
  CHECK(Name("orderid").upper().lower() == Name("ORDERid").lower());
  CHECK(Name("") == Name());
}

TEST_CASE("a suggestion is near, and does not depend on the order of the candidates") {
  SpellingSuggester near("amonut");
  for (const char* candidate : {"status", "amount", "account"}) near.offer(candidate);
  CHECK(near.help() == "did you mean `amount`?");

  SpellingSuggester tied("col_c");
  for (const char* candidate : {"col_b", "col_a"}) tied.offer(candidate);
  CHECK(tied.best() == "col_a");

  SpellingSuggester far("amount");
  far.offer("status");
  CHECK(far.help().empty());
}

TEST_CASE(
    "a name is suggested if it is within a third of the letters, by the whole table of edit distances") {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same words.
  const auto word = [&] {
    std::string text(1 + random() % 12, ' ');
    for (char& letter : text) letter = "abc"[random() % 3];
    return text;
  };
  for (int step = 0; step < 20'000; ++step) {
    const std::string left = word();
    const std::string right = word();
    std::array<std::array<std::size_t, 13>, 13> table{};
    for (std::size_t i = 0; i <= left.size(); ++i) {
      for (std::size_t j = 0; j <= right.size(); ++j) {
        std::size_t& cell = table[i][j] = i + j;
        if (i == 0 || j == 0) continue;
        cell = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                         table[i - 1][j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1)});
        if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
          cell = std::min(cell, table[i - 2][j - 2] + 1);
      }
    }
    SpellingSuggester suggester(left);
    suggester.offer(right);
    INFO(left, " and ", right);
    REQUIRE(suggester.best().empty() == (table[left.size()][right.size()] > (left.size() + 1) / 3));
  }
}

TEST_CASE("a hole keeps its reason inside other text") {
  const std::string text = "col_" + hole_text(UnknownReason::kWarehouseCall) + "_x";
  CHECK(hole_at(text.substr(find_hole(text))) == UnknownReason::kWarehouseCall);
  CHECK(with_visible_holes(text) == "col___unknown___x");
  CHECK_FALSE(has_hole("né€"));
}

}  // namespace headwater
