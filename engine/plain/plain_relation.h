#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/bound_sql.h"
#include "engine/outcome.h"
#include "project/plain/plan.h"

namespace headwater::engine {

/// Puts a relation together from its statements, which are all bound. `schema` is what its final versions
/// give, and `findings` are those of its statements.
RelationResult collect_relation(const project::Plan& plan, const project::PlainRelation& planned,
                                semantic::Schema schema,
                                const std::function<const BoundSql&(project::StepIndex)>& result_of,
                                std::vector<Finding> findings);

/// The SQL of its statements.
std::string text_of(const project::Plan& plan, const project::PlainRelation& relation);

/// The name of the statement's target, or else all of it.
Location location_of(const project::Step& step);

}  // namespace headwater::engine
