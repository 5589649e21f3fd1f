#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <span>

#include "semantic/catalog/function.h"
#include "semantic/types/formula.h"
#include "semantic/types/match.h"

namespace headwater::semantic {

/// The result of a signature that `match` has just fitted.
std::expected<CallResult, TypeError> evaluate(const Match& match, const Formula& formula);

/// Parameters beyond `numbers` are not given. An `error` in the definition gives an unknown type.
Type evaluate(const Dialect& dialect, const Definition& definition,
              std::span<const std::int32_t> numbers = {});

}  // namespace headwater::semantic
