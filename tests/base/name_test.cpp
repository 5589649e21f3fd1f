#include "base/name.h"

#include <doctest/doctest.h>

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

TEST_CASE("a hole keeps its reason inside other text") {
  const std::string text = "col_" + hole_text(UnknownReason::kWarehouseCall) + "_x";
  CHECK(hole_at(text.substr(find_hole(text))) == UnknownReason::kWarehouseCall);
  CHECK(with_visible_holes(text) == "col___unknown___x");
  CHECK_FALSE(has_hole("né€"));
}

}  // namespace headwater
