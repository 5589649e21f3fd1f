// The clauses of one SELECT, in the order in which they can refer to each other.

#include <algorithm>
#include <vector>

#include "semantic/bind/aggregate.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/from.h"
#include "semantic/bind/query.h"

namespace headwater::semantic::binder {
namespace {

/// Finds each `column is not null` that all the rows must pass.
void note_not_null(Scope& scope, const ast::Expr& condition) {
  if (const auto* const logical = condition.as<ast::Logical>(); logical != nullptr && logical->is_and) {
    for (const ast::Expr* operand : logical->operands) note_not_null(scope, *operand);
  }
  const auto* const test = condition.as<ast::Is>();
  if (test == nullptr || test->test != ast::IsTest::kNull || !test->negated) return;
  const auto* const column = test->operand->as<ast::ColumnRef>();
  if (column == nullptr || column->parts.size() > 2) return;
  scope.not_null[column->parts.back().name.lower()] =
      column->parts.size() == 2 ? column->parts[0].name.lower() : Name();
}

bool has_grouping_sets(const ast::Select& select) {
  return std::ranges::contains(select.group_by, ast::ExprKind::kGroupingSet, &ast::Expr::kind);
}

/// Makes the column that `group by window(at, '5 minutes')` gives, so that the select list can read it.
void add_named_keys(Context& context, Scope& scope) {
  for (const ast::Expr* key : scope.select->group_by) {
    const auto* const call = key->as<ast::Call>();
    if (call == nullptr) continue;
    const Name name = call->name.back().name.lower();
    if (!has_trait(find_function(context.dialect, name.text()), FunctionTrait::kNamesKey)) continue;
    ColumnList& columns = context.new_columns();
    columns.add(make_slot(context, name, key->span, bind_in(context, scope, Clause::kGroupBy, *key)));
    add_source(context, scope, {.relation = {.columns = &columns, .placed = 1}, .is_shadowed = true});
    add_key(scope, {.identity = name.hash()});
  }
}

/// `select * from t where ...` has the very columns of `t`, so it shares their list.
const ast::Star* lone_star(const Scope& scope) {
  const ast::Select& select = *scope.select;
  if (select.items.size() != 1 || scope.sources.size() != 1 || scope.sources[0].qualified_only)
    return nullptr;
  const auto* const star = select.items[0].value->as<ast::Star>();
  if (star == nullptr || !star->qualifier.empty() || star->base != nullptr || star->pattern != nullptr ||
      star->from_macro || !star->exclude.empty() || !star->replace.empty() || !star->rename.empty()) {
    return nullptr;
  }
  const bool needs_items = select.distinct || !select.distinct_on.empty() || !select.group_by.empty() ||
                           select.group_by_all || select.having != nullptr || !select.order_by.empty() ||
                           select.order_by_all || !select.exclude.empty() || !scope.not_null.empty();
  // A bare NULL gets a type once it is read from a subquery.
  const auto is_null = [](const Slot& slot) { return slot.type().kind() == TypeKind::kNull; };
  return needs_items || std::ranges::any_of(*scope.sources[0].relation.columns, is_null) ? nullptr : star;
}

Relation share_columns(Context& context, const Scope& scope, const ast::Star& star) {
  const Relation& input = scope.sources.front().relation;
  context.tree[scope.query].stars.push_back(
      {star.span, definitions_of(context, *input.columns), input.open().has_value()});
  return {.columns = input.columns, .parts = input.parts, .placed = input.placed, .star = star.span};
}

void bind_filters(Context& context, Scope& scope, const Relation& result) {
  const ast::Select& select = *scope.select;
  const auto filter = [&](Clause clause, const ast::Expr* condition, std::string_view keyword) {
    return condition == nullptr ? ExpressionId()
                                : context.node_of(bind_filter(context, scope, clause, *condition, keyword));
  };
  const ExpressionId where = filter(Clause::kWhere, select.where, "WHERE");
  filter(Clause::kWhere, select.start_with, "START WITH");
  for (const ast::Expr* condition : select.connect_by) filter(Clause::kWhere, condition, "CONNECT BY");
  bind_group_by(context, scope, result);
  const ExpressionId having = filter(Clause::kHaving, select.having, "HAVING");
  const ExpressionId qualify = filter(Clause::kQualify, select.qualify, "QUALIFY");
  if (select.qualify != nullptr && scope.tally.windows + scope.tally.unknowns == 0 && !select.incomplete &&
      context.has(NameFeature::kQualifyNeedsWindow)) {
    context.report(rules::kInvalidQuery, select.qualify->span,
                   "QUALIFY needs a window function, here or in the select list",
                   "to filter by anything else, use WHERE or HAVING");
  }
  resolved::Query& query = context.tree[scope.query];
  query.where = where;
  query.having = having;
  query.qualify = qualify;
}

}  // namespace

Relation bind_select(Context& context, const ast::Select& select, Scope* outer) {
  Scope scope{.outer = outer, .select = &select};
  scope.query = context.record_query(resolved::Query::Kind::kSelect, select.span, outer);
  bind_from(context, scope, select.from);
  if (select.incomplete) {
    context.note_gap(*select.incomplete, select.span);
    add_source(context, scope, {.relation = unknown_relation(*select.incomplete), .any_name = true});
    scope.hidden_items = select.incomplete;
    scope.grouping.unsure = true;
  }
  add_named_keys(context, scope);
  if (has_grouping_sets(select)) {
    for (Source& source : scope.sources) source.nullable = true;
  } else if (select.where != nullptr) {
    note_not_null(scope, *select.where);
  }

  const ast::Star* const star = lone_star(scope);
  Relation result =
      star != nullptr ? share_columns(context, scope, *star) : bind_select_list(context, scope, select.items);
  bind_filters(context, scope, result);
  bind_select_order(context, scope, result);
  const bool is_grouped = check_grouping(context, scope);
  if (is_grouped && !scope.grouping.has_keys) scope.add_meaning(1);

  finish_rows(context, scope, result);
  result.form = select.select_as;
  if (result.form == ast::SelectAs::kValue && result.size() > 1)
    context.report(rules::kColumnCount, (*result.columns)[1].item, "SELECT AS VALUE takes one column");
  result.query = scope.query;
  resolved::Query& query = context.tree[scope.query];
  query.grouped = is_grouped;
  query.expands = query.expands || !select.connect_by.empty();
  query.grouping_sets = has_grouping_sets(select);
  query.distinct = select.distinct && select.distinct_on.empty();
  if (select.keeps_tables) result.piped_tables = &context.piped_tables.emplace_back(std::move(scope.sources));
  return result;
}

}  // namespace headwater::semantic::binder
