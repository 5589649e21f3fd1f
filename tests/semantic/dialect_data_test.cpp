#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "semantic/catalog/catalog.h"
#include "semantic/catalog/function.h"
#include "semantic/dialect.h"
#include "semantic/types/literals.h"
#include "semantic/types/signature.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic {
namespace {

void check_signatures(const Dialect& dialect) {
  using Place = Catalog::Place;
  for (const Place place :
       {Place::kExpression, Place::kFrom, Place::kBare, Place::kOperator, Place::kPattern}) {
    for (const auto& [function_name, function] : dialect.catalog().functions(place)) {
      INFO(std::string(function_name));
      CHECK(function.is_built_in());
      for (const Function::Line& line : function.lines) {
        CHECK_NOTHROW(read_signature(dialect.types(), line.text, line.flags));
      }
    }
  }
}

TEST_CASE("every dialect's data is well formed") {
  for (const std::string_view name : dialect_names()) {
    INFO(std::string(name));
    const Dialect* dialect = nullptr;
    CHECK_NOTHROW(dialect = find_dialect(name));
    if (dialect == nullptr) continue;
    check_signatures(*dialect);
    if (dialect->ansi_mode() == AnsiMode::kEither) check_signatures(dialect->with_ansi_mode(false));
  }
}

TEST_CASE("every dialect has what the resolver and the seeds rely on") {
  for (const std::string_view name : dialect_names()) {
    INFO(std::string(name));
    const Dialect& dialect = *find_dialect(name);
    CHECK(bigint_type(dialect).is_known());
    CHECK(string_literal(dialect, "a").type.kind() == TypeKind::kText);
    for (const std::string_view number : {"1", "1.5", "1e3"}) {
      CHECK(number_literal(dialect, number, false, "").type.is_known());
    }
    for (const SeedKind kind : {SeedKind::kInteger, SeedKind::kNumber, SeedKind::kBoolean, SeedKind::kDate,
                                SeedKind::kDateTime, SeedKind::kText}) {
      CHECK(seed_type(dialect, kind).is_known());
    }
    CHECK(kind_of(*find_function(dialect, "coalesce")) == FunctionKind::kScalar);
    CHECK(kind_of(*find_function(dialect, "COUNT")) == FunctionKind::kAggregate);
    CHECK(kind_of(*find_function(dialect, "row_number")) == FunctionKind::kWindow);
  }
}

}  // namespace
}  // namespace headwater::semantic
