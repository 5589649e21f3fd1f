#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "lineage/graph.h"

namespace headwater::lineage {

/// How many times each `UnknownReason` applies.
using ReasonCounts = std::array<std::size_t, kUnknownReasonCount>;

/// Whether coverage counts the relation.
inline bool is_sql_model(const Relation& relation) { return is_model(relation.kind) && !relation.is_python; }

/// How much of the models is resolved.
struct Coverage {
  std::size_t models = 0;
  std::size_t complete = 0;
  std::size_t partial = 0;
  std::size_t failed = 0;
  std::size_t open = 0;  ///< Models that may have more columns than we know of.
  std::size_t columns = 0;
  std::size_t typed_columns = 0;
  std::size_t reads = 0;  ///< The names of columns in the models' SQL.
  std::size_t verified_reads = 0;
  ReasonCounts partial_reasons{};
  ReasonCounts untyped_reasons{};

  /// Counts the relation if it is a SQL model. Needs no graph, so `check` can afford it.
  void add(const Relation& relation);
};

/// What declaring the columns of one source, seed or table would buy.
struct Gain {
  NodeId source = 0;
  std::size_t columns = 0;      ///< The models' untyped columns that take their value from it.
  std::size_t open_models = 0;  ///< The models that are open because they select `*` from it.
};

/// Those that would buy anything, the most first. Counts only the models for which `is_counted` is true.
std::vector<Gain> gains_of_declaring(const Graph& graph,
                                     const std::function<bool(const Relation&)>& is_counted);

}  // namespace headwater::lineage
