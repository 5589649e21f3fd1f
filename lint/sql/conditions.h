#pragma once

#include <functional>
#include <vector>

#include "lint/sql/statement.h"

namespace headwater::lint {

/// The parts that AND joins in a condition, which may be `kNone`.
std::vector<const Expression*> conjuncts_of(const Statement& statement, Index condition);

/// Whether a condition cannot be true once all the column references that `is_null` picks are null. False
/// where we cannot tell.
bool rejects_null(const Statement& statement, const Expression& condition,
                  const std::function<bool(const Expression&)>& is_null);

/// The sources whose columns an outer join may fill with nulls.
std::vector<Index> optional_sources(const Detail::Join& join);

}  // namespace headwater::lint
