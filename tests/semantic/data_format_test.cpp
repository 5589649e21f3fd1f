#include <doctest/doctest.h>

#include <array>
#include <deque>
#include <stdexcept>
#include <string>
#include <string_view>

#include "semantic/types/signature.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

constexpr std::string_view kLeastTypes = "[types]\nnull null\nboolean boolean\ntext text\nrow struct\n";

/// Types are interned by the address of their base, so a type system must outlive the test.
const TypeSystem& read_types(std::string_view more) {
  static std::deque<TypeSystem> kept;
  return kept.emplace_back(std::array{kLeastTypes, more});
}

TEST_CASE("a later conversion replaces or removes an earlier one") {
  const TypeSystem& types = read_types("[coercions]\nany -> any:7\ntext -> boolean:3 -row\n");
  const auto entry = [&](std::string_view from, std::string_view to) {
    return types.coercions.at(types.find_base(from)->id, types.find_base(to)->id);
  };
  CHECK(entry("boolean", "text").cost == 7);
  CHECK(entry("text", "boolean").cost == 3);
  CHECK_FALSE(entry("text", "row").exists());
}

TEST_CASE("a signature counts its optional and repeated parameters") {
  const Signature signature =
      read_signature(read_types(""), "(text, text?, boolean?...2, within any) -> text [strict]");
  CHECK(signature.least_arguments == 1);
  CHECK(signature.ordinary_count == 3);
  CHECK(signature.repeat_begin == 1);
  CHECK(signature.has(kStrict));
}

TEST_CASE("a malformed signature is reported with its line") {
  const TypeSystem& types = read_types("");
  for (const char* const line :
       {"(txt) -> text", "(text) -> text [strikt]", "(text) -> if(1, text)", "(text) -> $9"}) {
    CHECK_THROWS_WITH_AS(read_signature(types, line), doctest::Contains(line), std::logic_error);
  }
}

}  // namespace
}  // namespace headwater::semantic
