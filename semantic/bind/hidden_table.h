#pragma once

#include "semantic/bind/context.h"
#include "semantic/bind/scope.h"

namespace headwater::semantic::binder {

// `orders.id` names no table in scope. Where an open source may have a struct called `orders`, or a syntax
// error may have cost the select a table, that is no error. These tell when it is one all the same.

/// Whether the qualifier is a table's own name, which its alias hides, and was surely meant for that table.
bool means_aliased_table(const Context& context, const Scope& scope, ast::Path path);

/// Whether the select has a syntax error which cannot have hidden a table called `name`.
bool hides_no_table(const Context& context, const Scope& scope, const ast::Identifier& name);

}  // namespace headwater::semantic::binder
