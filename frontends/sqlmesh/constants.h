#pragma once

#include <optional>

#include "frontends/sqlmesh/tokens.h"
#include "project/json.h"

namespace headwater::sqlmesh {

/// The value of an expression of literals, as the condition of `@IF` is: with logic, comparisons, IN, IS
/// NULL, arithmetic and `||`. Nothing for any other, and for one that holds a hole.
std::optional<project::Json> evaluate_constant(TokenSpan tokens);

/// The value as a SQL literal. A list becomes a tuple.
std::string literal_of(const project::Json& value);

}  // namespace headwater::sqlmesh
