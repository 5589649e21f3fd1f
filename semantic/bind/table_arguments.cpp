#include "semantic/bind/table_arguments.h"

#include <algorithm>
#include <array>

#include "semantic/bind/expression.h"
#include "semantic/bind/from.h"

namespace headwater::semantic::binder {
namespace {

const Function* function_of(const Context& context, const ast::Call& call) {
  return find_table_function(context.dialect, spelled(call.name));
}

const ast::Query* table_in(const ast::Named& argument) {
  const auto* const subquery = argument.value->as<ast::Subquery>();
  const bool is_table =
      subquery != nullptr && argument.name.name.lower() != "query_value" &&
      (subquery->form == ast::SubqueryForm::kScalar || subquery->form == ast::SubqueryForm::kTable);
  return is_table ? subquery->query : nullptr;
}

}  // namespace

std::vector<ast::Named> with_tables_marked(const Context& context, const ast::Call& call,
                                           std::deque<ast::Subquery>& tables) {
  std::vector<ast::Named> arguments(call.arguments.begin(), call.arguments.end());
  const Function* const function = function_of(context, call);
  if (function != nullptr && !has_trait(function, FunctionTrait::kTakesTables)) return arguments;
  for (ast::Named& argument : arguments) {
    if (table_in(argument) == nullptr) continue;
    tables.emplace_back(argument.value->get<ast::Subquery>()).form = ast::SubqueryForm::kTable;
    argument.value = &tables.back();
  }
  return arguments;
}

std::optional<Relation> bind_passing_call(Context& context, Scope& scope, const ast::Call& call) {
  const Function* const function = function_of(context, call);
  const bool searches = has_trait(function, FunctionTrait::kSearchesTable);
  if ((!searches && !has_trait(function, FunctionTrait::kPassesTable)) ||
      std::ranges::none_of(call.arguments, table_in))
    return std::nullopt;
  std::vector<Value> rows;
  std::vector<ast::Named> others;
  Relation last;
  for (const ast::Named& argument : call.arguments) {
    if (table_in(argument) == nullptr) {
      others.push_back(argument);
      continue;
    }
    last = as_table(context, bind_inner_query(context, scope, *table_in(argument)), {});
    scope.add_meaning(last.rows_meaning);
    rows.push_back(row_of(context, last, argument.value->span));
  }
  ast::Call rest = call;
  rest.arguments = others;
  Value own = bind_table_call(context, scope, rest);
  scope.add_influence(own, Via::kJoin);
  // What the function computes may rest on any column that it is passed.
  std::vector<Value> inputs = rows;
  inputs.push_back(own);
  own.flow = context.flows.follow(context.join_flows(inputs), {});
  for (const Value& row : rows) own.fingerprints.add(row.fingerprints);

  Relation result = function_columns(context, own);
  ColumnList& columns = context.new_columns();
  if (searches) {
    const std::array names{Name("base"), Name("query")};
    for (std::size_t index = std::min(rows.size(), names.size()); index-- > 0;)
      columns.add(make_slot(context, names[index], rows[index].span, rows[index]));
  } else {
    for (const Slot& slot : *last.columns) columns.add(slot);
    result.parts.insert(result.parts.end(), last.parts.begin(), last.parts.end());
  }
  for (const Slot& slot : *result.columns) columns.add(slot);
  result.columns = &columns;
  result.placed = result.is_counted() ? columns.size() : 0;
  return result;
}

}  // namespace headwater::semantic::binder
