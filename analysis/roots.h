#pragma once

#include <vector>

#include "analysis/columns.h"
#include "semantic/bound_statement.h"

namespace headwater::analysis {

/// Where a value is first had, past the selects that only pass it on.
struct Root {
  Name relation;  ///< A table's id and its column, in lower case. Both are empty for any other value.
  Name column;
  const Expression* expression = nullptr;  ///< What computes it, where that is known.
};

Root root_of(const Tree& tree, Column column);
Root root_of(const Tree& tree, const Expression& value);
Root root_of_output(const Tree& tree, const Query& query, std::size_t position);

std::vector<semantic::JoinedColumns> joined_columns(const Tree& tree);

}  // namespace headwater::analysis
