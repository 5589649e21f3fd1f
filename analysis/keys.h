#pragma once

#include <optional>
#include <vector>

#include "analysis/columns.h"

namespace headwater::analysis {

using Keys = std::vector<semantic::Key>;

/// Works out the keys of a statement's queries from those of its tables, and from GROUP BY, DISTINCT and
/// `row_number()`. Each query's are worked out once, when first asked for.
class KeyFinder {
 public:
  explicit KeyFinder(const Tree& tree)
      : tree_(tree), of_queries_(tree.queries.size()), of_sources_(tree.sources.size()) {}

  const Keys& of_query(const Query& query);
  const Keys& of_source(SourceId source);

 private:
  const Tree& tree_;
  std::vector<std::optional<Keys>> of_queries_;
  std::vector<const Keys*> of_sources_;
  int depth_ = 0;
};

/// Whether the key has a column that its relation does not output.
bool is_hidden(const semantic::Key& key);

/// The keys of the statement's relation: those that it declares, and those of its query.
Keys keys_of(const Tree& tree);

/// Sorts the key's columns, and adds it unless it is there or there are enough.
void add_key(Keys& keys, semantic::Key key);

}  // namespace headwater::analysis
