#include <algorithm>
#include <span>

#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

/// `select *` with the options that SET, DROP or RENAME stand for.
const ast::Expr* changed_star(Context& context, Name verb, const TreeNode& select_list) {
  std::vector<ast::Path> dropped;
  std::vector<ast::Rename> renamed;
  for (const ast::Named& item : context.each(select_list, sym::selectItem, lower_named_item)) {
    if (const auto* column = item.value->as<ast::ColumnRef>(); column != nullptr && verb == "drop") {
      dropped.push_back(column->parts);
    } else if (column != nullptr && !item.name.empty()) {
      renamed.push_back({column->parts, item.name});
    } else {
      context.refuse(item.value->span, verb == "drop" ? "expected a column's name"
                                                      : "expected a column, `as` and its new name");
    }
  }
  auto* const star = context.make<ast::Star>(select_list.span);
  star->exclude = context.arena.copy(dropped);
  star->rename = context.arena.copy(renamed);
  return star;
}

/// `a = b or c`, split at its first `=`.
ast::Named lower_setting(Context& context, const TreeNode& select_item) {
  Cursor cursor(select_item.first());
  const TreeNode* const name = cursor.take().only_child();
  if (name != nullptr && name->symbol == sym::IDENT && cursor.take(sym::EQ) != nullptr) {
    return {lower_operators(context, cursor), lower_name(context, *name)};
  }
  context.refuse(select_item.span, "expected a column, `=` and its new value");
  return {make_unknown(context, UnknownReason::kEarlierError, select_item.span)};
}

void lower_verb(Context& context, ast::Select& select, Name verb, const TreeNode& select_list) {
  if (verb == "assert") {
    select.where = lower_expr(context, select_list.first().first());
  } else if (verb == "set") {
    auto* const star = context.make<ast::Star>(select_list.span);
    star->replace = context.each(select_list, sym::selectItem, lower_setting);
    select.items = context.one(ast::SelectItem{star->span, star});
  } else if (verb == "drop" || verb == "rename") {
    select.items = context.one(ast::SelectItem{select_list.span, changed_star(context, verb, select_list)});
  } else {
    std::vector<ast::SelectItem> items{select.items.front()};
    for (const ast::SelectItem& item : context.each(select_list, sym::selectItem, lower_select_item))
      items.push_back(item);
    select.items = context.arena.copy(items);
  }
}

/// Each column that a grouping item names comes out once.
void add_key_columns(std::vector<ast::SelectItem>& items, const ast::SelectItem& key, std::string_view text) {
  const auto* const set = key.value->as<ast::GroupingSet>();
  const auto* const row = key.value->as<ast::Row>();
  if (set != nullptr || row != nullptr) {
    for (const ast::Expr* part : set != nullptr ? set->items : row->elements)
      add_key_columns(items, {part->span, part}, text);
  } else if (std::ranges::none_of(items, [&](const ast::SelectItem& item) {
               return item.span.in(text) == key.span.in(text);
             })) {
    items.push_back(key);
  }
}

void lower_aggregate(Context& context, ast::Select& select, const TreeNode& pipe) {
  std::vector<ast::SelectItem> items;
  std::vector<const ast::Expr*> keys;
  if (const TreeNode* groups = pipe.find(sym::pipeGroups)) {
    for (ast::SelectItem key : context.each(groups->first(), sym::selectItem, lower_select_item)) {
      key.value = as_grouping(context, key.value);
      keys.push_back(key.value);
      add_key_columns(items, key, context.text);
    }
  }
  if (const TreeNode* aggregates = pipe.find(sym::pipeItems)) {
    for (const ast::SelectItem& item : context.each(*aggregates, sym::selectItem, lower_select_item))
      items.push_back(item);
  }
  if (items.empty()) context.refuse(pipe.span, "`aggregate` needs an aggregate or `group by`");
  select.items = context.arena.copy(items);
  select.group_by = context.arena.copy(keys);
}

ast::Query* lower_set_operation(Context& context, const ast::Query* input, const TreeNode& pipe) {
  const ast::SetOperand shared = lower_set_operator(context, pipe);
  auto* const chain = context.make<ast::SetOperation>(input->span.to(pipe.span));
  chain->first = input;
  chain->rest = context.each(pipe, sym::queryTerm, [&](Context& inner, const TreeNode& term) {
    ast::SetOperand operand = shared;
    operand.query = lower_query_term(inner, term);
    return operand;
  });
  return chain;
}

}  // namespace

ast::Query* lower_pipe(Context& context, ast::Query* input, const TreeNode& pipe) {
  const TreeNode& operation = pipe.first().next();
  if (operation.symbol == sym::SET_OPERATOR) return lower_set_operation(context, input, pipe);
  if (operation.symbol == sym::SAMPLE) {
    input->modifiers =
        context.with_modifier(input->modifiers, operation, {operation.span.begin, pipe.span.end});
    return input;
  }

  ast::DerivedTable* const table = make_derived(context, input, input->span);
  table->piped = true;
  ast::Select* const select = select_all_from(context, table, pipe.span);
  select->span.begin = input->span.begin;
  select->keeps_tables = true;
  select->windows = lower_windows(context, pipe.find(sym::windowClause));
  switch (operation.symbol) {
    case sym::selectHead:
      lower_select_head(context, *select, operation);
      select->keeps_tables = false;
      break;
    case sym::AGGREGATE:
      lower_aggregate(context, *select, pipe);
      select->keeps_tables = false;
      break;
    case sym::PIPE_VERB: lower_verb(context, *select, context.last_word(operation), operation.next()); break;
    case sym::DISTINCT: select->distinct = true; break;
    case sym::where: {
      const bool has_window =
          std::ranges::contains(std::span(&operation, operation.size), sym::OVER, &TreeNode::symbol);
      (has_window ? select->qualify : select->where) = lower_clause(context, &operation);
      break;
    }
    case sym::AS:
    case sym::IDENT:
      table->alias.name = lower_name(context, pipe.get(sym::IDENT));
      table->piped = false;
      break;
    case sym::JOIN:
      select->from = context.one<const ast::Table*>(make_join(
          context, table, operation, lower_table(context, operation.next()), pipe.find(sym::joinCondition)));
      break;
    case sym::CALL:
      select->from = context.one<const ast::Table*>(lower_table(context, operation.next()));
      break;
    case sym::orderBy:
    case sym::arrangeBy:
    case sym::limit:
    case sym::offset: lower_query_suffix(context, *select, operation); break;
    default: {
      ast::Table* const reshaped = lower_reshaping(context, table, operation);
      if (const TreeNode* alias = pipe.find(sym::tableAlias)) reshaped->alias = lower_alias(context, *alias);
      select->from = context.one<const ast::Table*>(reshaped);
    }
  }
  return select;
}

}  // namespace headwater::parser
