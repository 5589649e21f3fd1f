#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// Binds a call in FROM whose function hands on the columns of a table that it is passed, and gives its
/// result. Gives nothing, and binds nothing, for any other call.
std::optional<Relation> bind_passing_call(Context& context, Scope& scope, const ast::Call& call);

/// The arguments, with each subquery marked as a table if the function may take it for one. The new nodes are
/// kept in `tables`.
std::vector<ast::Named> with_tables_marked(const Context& context, const ast::Call& call,
                                           std::deque<ast::Subquery>& tables);

}  // namespace headwater::semantic::binder
