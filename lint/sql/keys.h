#pragma once

#include <optional>
#include <vector>

#include "lint/sql/statement.h"

namespace headwater::lint {

using Keys = std::vector<semantic::Key>;

/// Works out the keys of a statement's queries from those of its tables, and from GROUP BY, DISTINCT and
/// `row_number()`. Each query's are worked out once, when first asked for.
class KeyFinder {
 public:
  explicit KeyFinder(const Statement& statement)
      : statement_(statement),
        of_queries_(statement.detail.queries.size()),
        of_sources_(statement.detail.sources.size()) {}

  const Keys& of_query(const Query& query);
  const Keys& of_source(Index source);

 private:
  const Statement& statement_;
  std::vector<std::optional<Keys>> of_queries_;
  std::vector<const Keys*> of_sources_;
  int depth_ = 0;
};

/// Sorts the key's columns, and adds it unless it is there or there are enough.
void add_key(Keys& keys, semantic::Key key);

}  // namespace headwater::lint
