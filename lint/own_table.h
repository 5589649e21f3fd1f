#pragma once

#include "lint/statement.h"

namespace headwater::lint {

/// Whether the value is a subquery of only the model's own table, as `(select max(day) from {{ this }})` is.
inline bool reads_own_table(const Statement& statement, const Expression& value) {
  if (value.kind != ast::ExprKind::kSubquery || !value.query || statement.own_table.empty()) return false;
  const std::vector<SourceId>& sources = statement.tree[value.query].sources;
  return sources.size() == 1 && table_of(statement.tree, sources.front()) == statement.own_table;
}

}  // namespace headwater::lint
