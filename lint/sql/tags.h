#pragma once

#include <vector>

#include "lint/sql/statement.h"

namespace headwater::lint {

/// The tags that reach the statement's output columns from the tables that it reads, apart from `own_table`.
/// A tag goes where the value goes. It stops at a test of the value, and at a function that clears it.
std::vector<semantic::ColumnTag> inherited_tags(const Statement& statement, Name own_table);

/// Sorts by column and tag, and keeps the first of each.
void sort_tags(std::vector<semantic::ColumnTag>& tags);

}  // namespace headwater::lint
