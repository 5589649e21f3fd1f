#pragma once

#include <optional>
#include <vector>

#include "analysis/columns.h"
#include "semantic/schema.h"

namespace headwater::analysis {

using ProvenKeys = std::vector<semantic::ProvenKey>;

/// Proves the keys of a statement's queries from those of its tables. In doubt it gives none, where
/// `KeyFinder` gives a guess. Each query's are worked out once, when first asked for.
class KeyProver {
 public:
  explicit KeyProver(const Tree& tree)
      : tree_(tree), of_queries_(tree.queries.size()), of_sources_(tree.sources.size()) {}

  const ProvenKeys& of_query(const Query& query);
  const ProvenKeys& of_source(SourceId source);

 private:
  ProvenKeys of_set_operation(const Query& operation);

  const Tree& tree_;
  std::vector<std::optional<ProvenKeys>> of_queries_;
  std::vector<const ProvenKeys*> of_sources_;
  int depth_ = 0;
};

/// Of the statement's relation: those that it declares, and those of its query.
ProvenKeys proven_keys_of(const Tree& tree);

/// Sorts the key's columns and adds it, unless a part of it is a key already or there are enough.
void add_proven_key(ProvenKeys& keys, semantic::ProvenKey key);

}  // namespace headwater::analysis
