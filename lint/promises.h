#pragma once

#include <vector>

#include "lint/statement.h"

namespace headwater::lint {

/// A key that is promised for a statement's result, as it stands in a select that gives all the rows of that
/// result.
struct Promise {
  const semantic::Key* key = nullptr;
  const Query* select = nullptr;
  std::vector<Column> columns;  ///< Those of the select's sources from which the key is made.
};

/// Follows each promised key into the selects of which no later step drops or merges rows.
std::vector<Promise> follow_promises(const Statement& statement);

}  // namespace headwater::lint
