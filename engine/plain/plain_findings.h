#pragma once

#include <vector>

#include "engine/bound_sql.h"
#include "project/plain/plan.h"

namespace headwater::engine {

/// Adds what the binder found in one statement, and the parser's problems from its start to the next one's.
void add_statement_findings(const project::Step& step, const BoundSql& sql, const jinja::SourceMap& map,
                            std::vector<Finding>& findings);

/// Adds what belongs to no statement.
void add_file_findings(const project::PlainFile& file, std::vector<Finding>& findings);

}  // namespace headwater::engine
