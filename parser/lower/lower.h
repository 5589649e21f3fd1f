#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "parser/lower/context.h"

// From the grammar's tree to the syntax tree. Each parameter is named after the rule or token that it must
// be.
namespace headwater::parser {

// names.cpp

/// Any token that may serve as a name: a word, a quoted name, a string or a number.
ast::Identifier lower_name(Context& context, const TreeNode& leaf);
/// Adds one part, or several for BigQuery's `a.b.c` in backticks.
void append_name(Context& context, std::vector<ast::Identifier>& parts, const Token& token);
/// The names among the children of `parent`, such as a `names` or a `nameList`.
ast::List<ast::Identifier> lower_names(Context& context, const TreeNode& parent);
ast::Path lower_table_name(Context& context, const TreeNode& table_name);
/// The name in `identifier('a.b')`. It has a hole if the argument is no literal.
ast::Path lower_identifier_of(Context& context, const TreeNode& expr);
/// The last part of each path.
ast::List<ast::Identifier> lower_column_names(Context& context, const TreeNode& column_paths);
ast::List<ast::ColumnAlias> lower_column_aliases(Context& context, const TreeNode& column_aliases);
ast::Identifier made_up_name(std::string_view text, Span span);

// literals.cpp

std::string string_value(const Context& context, const TreeNode& string);
/// Takes all the strings that come next.
const ast::Expr* lower_strings(Context& context, Cursor& cursor);
/// A STRING, a NUMBER or a CONSTANT.
const ast::Expr* lower_literal(Context& context, const TreeNode& leaf);
const ast::Expr* make_literal(Context& context, ast::LiteralKind kind, std::string_view text, Span span);
const ast::Expr* lower_interval(Context& context, const TreeNode& interval);
Name unit_name(const Context& context, const TreeNode& unit);

// types.cpp

const ast::TypeName* lower_type(Context& context, const TreeNode& type);
ast::TypeArgument lower_type_argument(Context& context, const TreeNode& type_argument);

// operators.cpp

const ast::Expr* lower_expr(Context& context, const TreeNode& expr);
/// For some of the children of an `expr`.
const ast::Expr* lower_operators(Context& context, Cursor cursor);
/// The `expr`s among the children of `parent`.
ast::ExprList lower_exprs(Context& context, const TreeNode& parent);
/// The `expr` among the children of `parent`; null if there is no parent.
const ast::Expr* lower_clause(Context& context, const TreeNode* parent);

// terms.cpp

const ast::Expr* lower_term(Context& context, const TreeNode& term);
/// Takes the start of a `term`, and leaves its suffixes.
const ast::Expr* lower_primary(Context& context, Cursor& cursor);
const ast::Expr* lower_group(Context& context, const TreeNode& group);
/// Applies the fields, subscripts and casts that are left of a `term`.
const ast::Expr* lower_suffixes(Context& context, const ast::Expr* base, Cursor& cursor);
const ast::Expr* make_unknown(Context& context, UnknownReason reason, Span span);
const ast::Expr* make_column(Context& context, ast::Path parts);
const ast::Expr* make_subquery(Context& context, ast::SubqueryForm form, const ast::Query* query, Span span);
const ast::Expr* make_cast(Context& context, const ast::Expr* operand, const ast::TypeName* type,
                           ast::CastForm form, Span span);
/// The name that `expr` consists of, or null.
const ast::Identifier* lone_name(const ast::Expr& expr);
/// The elements of a `Row`, or else `expr` alone.
ast::ExprList elements_of(Context& context, const ast::Expr* expr);

// constructors.cpp

const ast::Expr* lower_list(Context& context, const TreeNode& list);
const ast::Expr* lower_braces(Context& context, const TreeNode& braces);
const ast::Expr* lower_structure(Context& context, const TreeNode& structure);
/// Spark's `(1 as a, b)`.
const ast::Expr* lower_named_row(Context& context, const TreeNode& group);
ast::Star* lower_star(Context& context, const TreeNode& star);
/// DuckDB's `columns(...)`, which the grammar reads as a call.
const ast::Expr* make_columns(Context& context, const ast::Call& call, bool unpacked);

// calls.cpp

/// With `receiver` as the first argument, if there is one. `exists(...)`, `row(...)` and their like give no
/// `Call`.
const ast::Expr* lower_call(Context& context, ast::Path name, const TreeNode& call,
                            const ast::Expr* receiver = nullptr);
ast::Call* lower_arguments(Context& context, ast::Path name, const TreeNode& arguments,
                           const ast::Expr* receiver = nullptr);
void lower_call_suffix(Context& context, ast::Call& call, const TreeNode& call_suffix);
ast::Call* make_call(Context& context, std::string_view name, const std::vector<const ast::Expr*>& arguments,
                     Span span);
/// Null unless `expr` is a plain call of one of those names.
const ast::Call* call_of(const ast::Expr& expr, std::initializer_list<std::string_view> names);
ast::ExprList values_of(Context& context, ast::List<ast::Named> arguments);
const ast::Window* lower_window(Context& context, const TreeNode& window_or_name);
/// The `orderItem`s among the children of `parent`.
ast::List<ast::OrderItem> lower_order_items(Context& context, const TreeNode& parent);

// keyword_calls.cpp

ast::Call* lower_keyword_call(Context& context, const TreeNode& keyword_call);
ast::Call* lower_standard_call(Context& context, const TreeNode& standard_call);
/// The columns that JSON_TABLE or XMLTABLE declares.
ast::List<ast::ColumnAlias> lower_declared_columns(Context& context, const TreeNode& standard_call);

// queries.cpp

/// Also takes a `queryOrChange`.
ast::Query* lower_query(Context& context, const TreeNode& query);
ast::Query* lower_query_term(Context& context, const TreeNode& query_term);
ast::Query* lower_query_body(Context& context, const TreeNode& query_body, const TreeNode* with_clause);
ast::With lower_with(Context& context, const TreeNode* with_clause);
/// The `expr`s among the children of `parent` are the rows.
ast::Query* lower_values(Context& context, const TreeNode& parent);
/// From the SET_OPERATOR and the names among the children of `parent`.
ast::SetOperand lower_set_operator(Context& context, const TreeNode& parent);
/// Applies an `orderBy`, `arrangeBy`, `limit`, `offset` or `fetch`.
void lower_query_suffix(Context& context, ast::Query& query, const TreeNode& clause);

// selects.cpp

ast::Select* lower_select(Context& context, const TreeNode& select);
void lower_select_head(Context& context, ast::Select& select, const TreeNode& select_head);
ast::SelectItem lower_select_item(Context& context, const TreeNode& select_item);
ast::Named lower_named_item(Context& context, const TreeNode& select_item);
ast::List<ast::NamedWindow> lower_windows(Context& context, const TreeNode* window_clause);
const ast::Expr* lower_grouping_sets(Context& context, const TreeNode& keyword, const TreeNode& group);
/// Turns `rollup(...)` and `cube(...)` into grouping sets.
const ast::Expr* as_grouping(Context& context, const ast::Expr* expr);
ast::Select* select_all_from(Context& context, const ast::Table* table, Span span);

// pipes.cpp

ast::Query* lower_pipe(Context& context, ast::Query* input, const TreeNode& pipe);

// tables.cpp

ast::List<const ast::Table*> lower_tables(Context& context, const TreeNode& tables);
/// Up to the child `end`, if there is one.
ast::Table* lower_joined(Context& context, const TreeNode& joined, const TreeNode* end = nullptr);
ast::Table* lower_table(Context& context, const TreeNode& table);
ast::Table* make_named_table(Context& context, ast::Path name, Span span);
ast::DerivedTable* make_derived(Context& context, const ast::Query* query, Span span);
ast::Alias lower_alias(Context& context, const TreeNode& table_alias);
/// `join_condition` may be null.
ast::Join* make_join(Context& context, const ast::Table* left, const TreeNode& join, const ast::Table* right,
                     const TreeNode* join_condition);

// reshaping.cpp

/// Applies a `pivot`, an `unpivot` or a `matchRecognize`.
ast::Table* lower_reshaping(Context& context, const ast::Table* input, const TreeNode& clause);
/// A `pivotStatement` or an `unpivotStatement`.
ast::Query* lower_reshaping_statement(Context& context, const TreeNode& statement);

// changes.cpp

/// Turns each name `default` into the keyword.
ast::ExprList with_defaults(Context& context, ast::ExprList values);
/// An `insert`, `update`, `deleteRows` or `merge`. `input` stands in for the query of an `insert`.
const ast::Statement* lower_change(Context& context, const TreeNode& change, const TreeNode* with_clause,
                                   const ast::Query* input = nullptr);
/// Spark's `from t insert ... insert ...`.
std::vector<const ast::Statement*> lower_inserts_from(Context& context, const TreeNode& query_or_change);
const ast::Statement* lower_multi_insert(Context& context, const TreeNode& multi_insert);

// statements.cpp

/// One statement, but for Spark's insert into several tables.
std::vector<const ast::Statement*> lower_statement(Context& context, const TreeNode& statement);

// definitions.cpp

const ast::Statement* lower_create_table(Context& context, const TreeNode& statement);
const ast::Statement* lower_create_function(Context& context, const TreeNode& statement);
const ast::Statement* lower_alter_table(Context& context, const TreeNode& alter_table);

}  // namespace headwater::parser
