#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lineage/graph.h"
#include "lineage/walk.h"

namespace headwater::lineage {

/// A graph, and what it takes to answer many questions about it quickly. One thread uses it.
class Index {
 public:
  /// The graph must outlive it.
  explicit Index(const Graph& graph);

  const Graph& graph() const { return graph_; }
  /// See `short_names`.
  const std::vector<std::string>& names() const { return names_; }
  /// `orders`, or `orders.total`.
  std::string name_of(ColumnId id) const;
  const Downstream& downstream() const;

 private:
  const Graph& graph_;
  std::vector<std::string> names_;
  mutable std::optional<Downstream> downstream_;
};

}  // namespace headwater::lineage
