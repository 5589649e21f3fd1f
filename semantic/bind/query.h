#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parser/ast_statement.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// `outer` is the scope that it may be correlated with.
Relation bind_query(Context& context, const ast::Query& query, Scope* outer);
/// Gives `relation` the influences that `scope` collected.
void finish_rows(Context& context, const Scope& scope, Relation& relation);

// In select.cpp, select_list.cpp and set_operation.cpp.
Relation bind_select(Context& context, const ast::Select& select, Scope* outer);
/// Also serves RETURNING.
Relation bind_select_list(Context& context, Scope& scope, ast::List<ast::SelectItem> items);
Relation bind_set_operation(Context& context, const ast::SetOperation& operation, Scope* outer);

// In ordering.cpp.
/// DISTINCT, ORDER BY and LIMIT of a select whose list gave `result`.
void bind_select_order(Context& context, Scope& scope, const Relation& result);
/// ORDER BY and LIMIT of any other query. `arms` are those of a set operation.
void bind_result_order(Context& context, const ast::Query& query, Scope* outer, Relation& result,
                       std::span<const ColumnList* const> arms = {});

// In cte.cpp.

/// Binds the CTEs of a WITH, and keeps their names visible while it lives.
class [[nodiscard]] CteScope {
 public:
  CteScope(Context& context, const ast::With& with, Scope* outer);
  CteScope(const CteScope&) = delete;
  CteScope& operator=(const CteScope&) = delete;
  ~CteScope();

 private:
  Context& context_;
  std::vector<Name> names_;
  std::optional<UnknownReason> hidden_before_;
};

/// The CTE that a table's name means, which then counts as read. Null if there is none.
const Cte* find_cte(Context& context, const ast::Identifier& name);
/// Lets the later arms of `operation` read its first, if it is the body of a recursive CTE.
void offer_anchor(Context& context, const ast::SetOperation& operation, const Relation& first);
/// An engine that never looks into an unused CTE refuses nothing in it, so its errors become warnings.
void excuse_unused_ctes(Context& context);

}  // namespace headwater::semantic::binder
