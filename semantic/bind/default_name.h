#pragma once

#include <string>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

struct DefaultName {
  Name name;  ///< Empty if the engine numbers such columns.
  bool is_made_up = false;
};

/// What the engine calls a select item that has no alias. `value` is the bound `expr`.
DefaultName default_name(const Context& context, const ast::Expr& expr, const Value& value);

// These engines name a column by printing its expression in their own way. Rare syntax stays as it was
// written.
std::string print_like_duckdb(const Context& context, const ast::Expr& expr);
std::string print_like_spark(const Context& context, const ast::Expr& expr);

}  // namespace headwater::semantic::binder
