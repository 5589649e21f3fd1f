#pragma once

#include "frontends/dbt/scripts/connection.h"

namespace headwater::dbt {

/// Whether dbt writes the constraint into the statements that build the node's table, so that a mistake in it
/// fails the build.
bool reaches_engine(const Library& library, const ManifestNode& entry, const Constraint& constraint);

/// Binds the `check` constraints that do so against the columns of the model.
void check_constraints(const Site& site, engine::UnitResult& result);

}  // namespace headwater::dbt
