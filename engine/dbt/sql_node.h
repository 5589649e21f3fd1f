#pragma once

#include <memory>
#include <vector>

#include "engine/bound_sql.h"
#include "engine/dbt/node_view.h"
#include "engine/outcome.h"

namespace headwater::engine {

/// The analysis of a model, snapshot, singular test or analysis.
struct SqlNodeResult : RelationResult {
  /// The node rendered and bound with its own table absent, or present.
  struct State {
    project::Rendered rendered;
    BoundSql sql;  ///< Its findings and places have moved on to the result and the relation.
    /// It then depends on more than its own reads. See `without_clock_errors`.
    bool tried_other_dates = false;
  };

  std::vector<project::UnsetVariable> unset_variables;  ///< Of all states.
  /// It has asked about more than its parents, so an edit of any node may outdate it.
  bool looks_afar = false;
  bool walks_graph = false;
  project::DiscoveryPtr discovery;
  std::vector<State> states;  ///< The absent one first.
};

/// `own_schema` is null for the state in which the node's table is absent.
SqlNodeResult::State analyze_state(const DbtRound& round, project::NodeIndex index,
                                   const project::Discovery& discovery,
                                   const semantic::SchemaPtr& own_schema);

/// `sql` is the text that `discovery` was made from.
SqlNodeResult analyze_sql_node(const DbtRound& round, project::NodeIndex index,
                               project::DiscoveryPtr discovery, const Location& sql);

/// Whether all that the node read is still the same.
bool still_holds(const SqlNodeResult& result, const DbtRound& round, project::NodeIndex index);

}  // namespace headwater::engine
