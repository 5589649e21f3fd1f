#pragma once

#include <vector>

#include "analysis/roots.h"
#include "semantic/schema.h"

namespace headwater::analysis {

/// Whether anything is declared about the values of a table that the statement reads.
bool reads_domains(const Tree& tree);

/// Of the table's column. Null if it has none, or the root is no table's column.
const semantic::Domain* domain_of(const Tree& tree, const Root& root);
/// The domain that gives a value its unit, or null. A unit survives a cast, a sum and the like.
const semantic::Domain* unit_of(const Tree& tree, const Root& root);

/// Those that reach the statement's output columns. The statement must have its tree.
std::vector<semantic::Domain> inherited_domains(const semantic::BoundStatement& statement);

}  // namespace headwater::analysis
