#pragma once

#include <vector>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

struct Arguments {
  std::vector<Value> values;
  bool is_counted = true;  ///< False if a hole or an open `*` may stand for any number of them.
};

/// Tells bare words, stars and lambdas from plain values. `function` is null if we do not know it. A
/// `receiver`, as in `name.upper()`, is the first argument.
Arguments bind_arguments(Context& context, Scope& scope, const ast::Call& call, const Function* function,
                         ast::Path receiver);

}  // namespace headwater::semantic::binder
