#pragma once

#include "analysis/tags.h"
#include "semantic/bound_statement.h"

namespace headwater::analysis {

/// The statement's schema, with the keys, domains and tags that follow from those of the tables that it
/// reads. The statement must still have its tree. A syntax error or a gap may hide a join, so either leaves
/// it no key.
semantic::SchemaPtr with_keys_and_tags(const semantic::BoundStatement& statement, bool has_syntax_errors,
                                       const TagOptions& options);

}  // namespace headwater::analysis
