#pragma once

#include <memory>
#include <vector>

#include "engine/bound_sql.h"
#include "engine/inspector.h"
#include "engine/user_functions.h"
#include "project/plain/plan.h"

namespace headwater::engine {

/// What a finished round knows of a plain project.
struct SettledPlan {
  const semantic::Dialect* dialect = nullptr;
  std::shared_ptr<const project::Plan> plan;
  std::vector<std::shared_ptr<const BoundSql>> steps;  ///< By the plan's steps.
  std::vector<lineage::RelationPtr> relations;         ///< By the plan's relations.
  UserFunctions functions;
};

std::shared_ptr<const Inspector> plain_inspector(SettledPlan settled);

}  // namespace headwater::engine
