#include <algorithm>
#include <span>

#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

ast::List<ast::Named> lower_items(Context& context, const TreeNode* select_list) {
  return select_list == nullptr ? ast::List<ast::Named>()
                                : context.each(*select_list, sym::selectItem, lower_named_item);
}

ast::PivotKey lower_pivot_key(Context& context, const TreeNode& pivot_key) {
  const TreeNode* const query = pivot_key.find(sym::query);
  return {lower_expr(context, pivot_key.first()), lower_items(context, pivot_key.find(sym::selectList)),
          query != nullptr ? lower_query(context, *query) : nullptr};
}

/// From a `pivot` or a `pivotStatement`.
ast::Table* lower_pivot(Context& context, const ast::Table* input, const TreeNode& node) {
  auto* const pivot = context.make<ast::Pivot>({std::min(input->span.begin, node.span.begin), node.span.end});
  pivot->input = input;
  pivot->aggregates = lower_items(context, node.find(sym::selectList));
  pivot->keys = context.each(node, sym::pivotKey, lower_pivot_key);
  if (const TreeNode* value = node.find(sym::group)) pivot->default_value = lower_group(context, *value);
  const TreeNode* const group_by = node.find(sym::groupBy);
  if (const TreeNode* list = group_by != nullptr ? group_by->find(sym::exprList) : nullptr)
    pivot->group_by = lower_exprs(context, *list);
  return pivot;
}

ast::UnpivotGroup lower_unpivot_group(Context& context, const TreeNode& select_item) {
  const ast::SelectItem item = lower_select_item(context, select_item);
  ast::UnpivotGroup group{elements_of(context, item.value)};
  if (const TreeNode* number = select_item.find(sym::NUMBER)) {
    group.label = lower_literal(context, *number);
  } else if (!item.alias.span.empty()) {
    group.label = make_literal(context, ast::LiteralKind::kString, item.alias.name.text(), item.alias.span);
  }
  return group;
}

/// From an `unpivot` or an `unpivotStatement`.
ast::Table* lower_unpivot(Context& context, const ast::Table* input, const TreeNode& node) {
  auto* const unpivot =
      context.make<ast::Unpivot>({std::min(input->span.begin, node.span.begin), node.span.end});
  unpivot->input = input;
  unpivot->groups = context.each(node.get(sym::selectList), sym::selectItem, lower_unpivot_group);
  unpivot->include_nulls = context.has_word(node.first(), "include");
  const ast::List<ast::Identifier> names = lower_names(context, node);
  const TreeNode* const values = node.has(sym::names) ? node.find(sym::names) : node.find(sym::nameList);
  unpivot->name_column = names.empty() ? made_up_name("name", node.first().span) : names.back();
  unpivot->value_columns = values != nullptr ? lower_names(context, *values)
                           : names.empty()   ? context.one(made_up_name("value", node.first().span))
                                             : names.first(1);
  return unpivot;
}

ast::List<ast::Identifier> pattern_variables(Context& context, const TreeNode& match_recognize) {
  std::vector<ast::Identifier> variables;
  const auto add = [&](const TreeNode& leaf) {
    if (!leaf.is_token() || leaf.is_missing() || !context.token(leaf).is_name() ||
        context.token(leaf).is("permute"))
      return;
    const ast::Identifier name = lower_name(context, leaf);
    const auto is_same = [&](const ast::Identifier& other) {
      return other.name.lower() == name.name.lower();
    };
    if (std::ranges::none_of(variables, is_same)) variables.push_back(name);
  };
  const TreeNode& pattern = match_recognize.get(sym::balanced);
  std::ranges::for_each(std::span(&pattern, pattern.size), add);
  for (const TreeNode& part : match_recognize) {
    if (part.symbol == sym::subset || part.symbol == sym::definition) add(part.first());
  }
  return context.arena.copy(variables);
}

ast::Table* lower_match_recognize(Context& context, const ast::Table* input, const TreeNode& node) {
  auto* const match = context.make<ast::MatchRecognize>(input->span.to(node.span));
  match->input = input;
  if (const TreeNode* partition = node.find(sym::partitionBy))
    match->partition_by = lower_exprs(context, partition->get(sym::exprList));
  if (const TreeNode* order = node.find(sym::orderBy)) match->order_by = lower_order_items(context, *order);
  if (const TreeNode* rows = node.find(sym::ROWS_PER_MATCH)) match->all_rows = context.has_word(*rows, "all");
  match->measures = lower_items(context, node.find(sym::selectList));
  match->variables = pattern_variables(context, node);
  match->definitions = context.each(node, sym::definition, [](Context& inner, const TreeNode& definition) {
    return ast::Named{lower_clause(inner, &definition), lower_name(inner, definition.first())};
  });
  return match;
}

}  // namespace

ast::Table* lower_reshaping(Context& context, const ast::Table* input, const TreeNode& clause) {
  if (clause.symbol == sym::matchRecognize) return lower_match_recognize(context, input, clause);
  const bool is_pivot = clause.symbol == sym::pivot || clause.symbol == sym::pivotStatement;
  return is_pivot ? lower_pivot(context, input, clause) : lower_unpivot(context, input, clause);
}

ast::Query* lower_reshaping_statement(Context& context, const TreeNode& statement) {
  const ast::Table* const input = lower_table(context, statement.get(sym::table));
  return select_all_from(context, lower_reshaping(context, input, statement), statement.span);
}

}  // namespace headwater::parser
