#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// Binds an expression that stands in `scope.clause`. Always gives a value, so that the rest is still
/// checked.
Value bind_expression(Context& context, Scope& scope, const ast::Expr& expr);
Value bind_in(Context& context, Scope& scope, Clause clause, const ast::Expr& expr);
/// Binds a condition that decides which rows exist. `keyword` is for messages.
Value bind_filter(Context& context, Scope& scope, Clause clause, const ast::Expr& expr,
                  std::string_view keyword);

/// The value of `expr`, which is made from `inputs`, each by its link. `name` is its operator or function.
Value compose(Context& context, const ast::Expr& expr, Name name, Type type, std::span<const Value> inputs);
/// The same for an operator, which the dialect's catalog types. See `type_operator` for `spelling`.
Value apply_operator(Context& context, const ast::Expr& expr, Name spelling, std::span<const Value> inputs,
                     bool negated = false);

// In call.cpp.
Value bind_call(Context& context, Scope& scope, const ast::Call& call);
/// A call in FROM. The value's `shape` tells what rows it gives.
Value bind_table_call(Context& context, Scope& scope, const ast::Call& call);

// In comparison.cpp.
Value bind_binary(Context& context, Scope& scope, const ast::Binary& binary);
Value bind_quantified(Context& context, Scope& scope, const ast::Quantified& quantified);
Value bind_subquery(Context& context, Scope& scope, const ast::Subquery& subquery);
/// Binds a query within an expression, whose influences become those of `scope`.
Relation bind_inner_query(Context& context, Scope& scope, const ast::Query& query);

// In nested.cpp.
/// Fields, subscripts and paths, and the constructors of arrays, rows, structs and maps.
Value bind_nested(Context& context, Scope& scope, const ast::Expr& expr);
/// An error, or a warning where only some releases of the engine refuse them.
void report_empty_brackets(Context& context, Span span, std::string message);
/// The type of an array that the expression at `span` builds.
Type array_of(Context& context, Type element, Span span);
Value read_field(Context& context, const Value& base, const ast::Identifier& field, Span span);
/// All the columns as one struct.
Value row_of(Context& context, const Relation& relation, Span span);
/// The fields of a struct as columns. It is open if the type is unknown.
Relation fields_of(Context& context, const Value& value, Via via = Via::kIdentity);
/// If `function` reads a key or a JSON path that is written out, leads the first input's lineage to that
/// field.
void follow_path_argument(Context& context, const Function* function, std::span<Value> inputs);

}  // namespace headwater::semantic::binder
