#include <algorithm>
#include <utility>

#include "base/format.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

/// Clauses come in the order of their ranks. Those of equal rank may come in any order in some dialect.
int rank_of(Symbol clause) {
  switch (clause) {
    case sym::fromClause: return 1;
    case sym::where:
    case sym::startWith:
    case sym::connectBy: return 2;
    case sym::groupBy:
    case sym::having: return 3;
    case sym::qualify:
    case sym::windowClause: return 4;
    default: return 0;
  }
}

void check_clause_order(Context& context, const TreeNode& select) {
  const TreeNode* last = nullptr;
  for (const TreeNode& clause : select) {
    if (rank_of(clause.symbol) == 0) continue;
    const Span keyword = clause.first().span;
    if (select.find(clause.symbol) != &clause ||
        (clause.symbol == sym::fromClause && select.has(sym::tables))) {
      context.refuse(keyword, formatted("a second `{}` in one query", context.words(clause.first())),
                     clause.symbol == sym::where ? "join the conditions with `and`" : "");
    } else if (last != nullptr && rank_of(clause.symbol) < rank_of(last->symbol)) {
      context.refuse(keyword, formatted("`{}` must come before `{}`", context.words(clause.first()),
                                        context.words(last->first())));
    }
    last = &clause;
  }
}

ast::ExprList as_groupings(Context& context, ast::ExprList items) {
  std::vector<const ast::Expr*> lowered;
  lowered.reserve(items.size());
  for (const ast::Expr* item : items) lowered.push_back(as_grouping(context, item));
  return context.arena.copy(lowered);
}

const ast::Expr* make_grouping_set(Context& context, ast::GroupingForm form, ast::ExprList items, Span span) {
  auto* const set = context.make<ast::GroupingSet>(span);
  set->form = form;
  set->items = as_groupings(context, items);
  return set;
}

void lower_group_by(Context& context, ast::Select& select, const TreeNode& group_by) {
  const TreeNode* const list = group_by.find(sym::exprList);
  if (list == nullptr) {
    if (group_by.has(sym::ALL)) context.require(Feature::kGroupByAll, group_by.span, "`group by all`");
    select.group_by_all = true;
    return;
  }
  select.group_by = as_groupings(context, lower_exprs(context, *list));
  if (const TreeNode* rollup = group_by.find(sym::WITH_ROLLUP)) {
    const auto form =
        context.last_word(*rollup) == "cube" ? ast::GroupingForm::kCube : ast::GroupingForm::kRollup;
    select.group_by = context.one(make_grouping_set(context, form, select.group_by, group_by.span));
  } else if (const TreeNode* sets = group_by.find(sym::GROUPING_SETS)) {
    std::vector<const ast::Expr*> items(select.group_by.begin(), select.group_by.end());
    items.push_back(lower_grouping_sets(context, *sets, sets->next()));
    select.group_by = context.arena.copy(items);
  }
}

/// An item of a real select list, where less is allowed than in PIVOT.
ast::SelectItem lower_output(Context& context, const TreeNode& select_item) {
  const ast::SelectItem item = lower_select_item(context, select_item);
  if (const TreeNode* string = select_item.find(sym::STRING);
      string != nullptr && !context.has(Feature::kStringAliases)) {
    context.refuse(string->span, "expected a name, found a string",
                   formatted("{} quotes names with {}", context.syntax.name(),
                             name_quote(context.syntax) == '"' ? "`\"`" : "backticks"));
  } else if (const TreeNode* number = select_item.find(sym::NUMBER)) {
    context.refuse(number->span, "expected a name, found a number");
  }
  return item;
}

void lower_select_clause(Context& context, ast::Select& select, const TreeNode& clause) {
  switch (clause.symbol) {
    case sym::selectHead: lower_select_head(context, select, clause); break;
    case sym::tables: select.from = lower_tables(context, clause); break;
    case sym::fromClause: select.from = lower_tables(context, clause.get(sym::tables)); break;
    case sym::where: select.where = lower_clause(context, &clause); break;
    case sym::startWith: select.start_with = lower_clause(context, &clause); break;
    case sym::connectBy: select.connect_by = lower_exprs(context, clause.get(sym::exprList)); break;
    case sym::groupBy: lower_group_by(context, select, clause); break;
    case sym::having: select.having = lower_clause(context, &clause); break;
    case sym::qualify: select.qualify = lower_clause(context, &clause); break;
    case sym::windowClause: select.windows = lower_windows(context, &clause); break;
    case sym::listExclude:
      select.exclude = context.each(clause.get(sym::columnPaths), sym::columnPath, lower_names);
      break;
    case sym::USING_SAMPLE:
      select.modifiers = context.with_modifier(select.modifiers, clause, clause.span.to(clause.next().span));
      break;
    case sym::selectInto: context.select_into = &clause; break;
    case sym::HOLE: select.incomplete = context.hole_reason(clause); break;
    case sym::script:
      // Hive's `select transform(...) using 'script'` gives whatever the script prints.
      select.items = context.one(
          ast::SelectItem{clause.span, make_unknown(context, UnknownReason::kUnsupported, clause.span)});
      select.incomplete = UnknownReason::kUnsupported;
      break;
    default: break;
  }
}

/// A hole outside quotes and brackets, which may hold the rest of the SELECT.
std::optional<UnknownReason> find_bare_hole(const Context& context, const TreeNode& select) {
  for (std::size_t index = select.first_token; context.tokens[index].span.begin < select.span.end; ++index) {
    const Token& token = context.tokens[index];
    const bool is_quoted = std::string_view("\"`").contains(context.text[token.span.begin]);
    if (const auto hole = token.is_name() && !is_quoted ? hole_in(token.name.text()) : std::nullopt)
      return hole;
    if (token.opens()) index += token.partner;
  }
  return std::nullopt;
}

ast::List<ast::SelectItem> star_item(Context& context, Span span) {
  return context.one(ast::SelectItem{span, context.make<ast::Star>(span)});
}

}  // namespace

ast::Select* lower_select(Context& context, const TreeNode& select) {
  auto* const lowered = context.make<ast::Select>(select.span);
  const std::optional<UnknownReason> outer_hole = std::exchange(context.table_hole, std::nullopt);
  if (select.first().symbol == sym::LEADING_FROM && !select.has(sym::selectHead)) {
    lowered->items = star_item(context, select.first().span);
    lowered->keeps_tables = true;
    // A hole before the FROM may be its select list.
    if (select.first_token > 0)
      lowered->incomplete = hole_in(context.tokens[select.first_token - 1].name.text());
  }
  for (const TreeNode& clause : select) lower_select_clause(context, *lowered, clause);
  check_clause_order(context, select);
  if (const auto hole = std::exchange(context.table_hole, outer_hole)) lowered->incomplete = hole;
  if (const auto doubt = context.doubt_in(select.span)) lowered->incomplete = doubt;
  if (lowered->from.empty() && !lowered->incomplete) lowered->incomplete = find_bare_hole(context, select);
  return lowered;
}

void lower_select_head(Context& context, ast::Select& select, const TreeNode& select_head) {
  for (const TreeNode& part : select_head) {
    switch (part.symbol) {
      case sym::DISTINCT: select.distinct = true; break;
      case sym::DISTINCT_ON:
        select.distinct = true;
        select.distinct_on = lower_exprs(context, part.next());
        break;
      case sym::top: {
        const TreeNode& count = part.first().next();
        select.limit =
            count.symbol == sym::group ? lower_group(context, count) : lower_literal(context, count);
        break;
      }
      case sym::SELECT_WITH:
      case sym::arguments: select.modifiers = context.with_modifier(select.modifiers, part, part.span); break;
      case sym::SELECT_AS:
        select.select_as =
            context.last_word(part) == "struct" ? ast::SelectAs::kStruct : ast::SelectAs::kValue;
        break;
      case sym::selectList:
        select.items = context.each(part, sym::selectItem, [&](Context& inner, const TreeNode& node) {
          const ast::SelectItem item = lower_output(inner, node);
          // In `select {{ columns }} id`, the hole may end with a comma, so that `id` is no alias.
          const auto* const unknown = item.value->as<ast::UnknownExpr>();
          if (unknown != nullptr && !item.alias.empty() && !node.has(sym::AS))
            select.incomplete = unknown->reason;
          if (!node.has(sym::AS) && item.alias.hole) select.incomplete = item.alias.hole;
          return item;
        });
        break;
      default: break;
    }
  }
}

ast::SelectItem lower_select_item(Context& context, const TreeNode& select_item) {
  Cursor cursor(select_item);
  const TreeNode& expr = cursor.take();
  if (cursor.take(sym::ALIAS_COLON) != nullptr) {
    const TreeNode& name = expr.first().first();
    const bool is_name = expr.size == 3 && (name.symbol == sym::IDENT || name.symbol == sym::STRING);
    if (!is_name) context.refuse(expr.span, "expected a name before `:`");
    return {select_item.span, lower_expr(context, cursor.take()),
            is_name ? lower_name(context, name) : ast::Identifier()};
  }
  ast::SelectItem item{select_item.span, lower_expr(context, expr)};
  cursor.take(sym::AS);
  if (const TreeNode* names = cursor.take(sym::names)) {
    item.column_aliases = lower_names(context, *names);
  } else if (!cursor.done()) {
    item.alias = lower_name(context, cursor.take());
  }
  return item;
}

ast::Named lower_named_item(Context& context, const TreeNode& select_item) {
  const ast::SelectItem item = lower_select_item(context, select_item);
  return {item.value, item.alias};
}

ast::List<ast::NamedWindow> lower_windows(Context& context, const TreeNode* window_clause) {
  if (window_clause == nullptr) return {};
  return context.each(*window_clause, sym::namedWindow, [](Context& inner, const TreeNode& window) {
    return ast::NamedWindow{lower_name(inner, window.first()),
                            lower_window(inner, window.get(sym::AS).next())};
  });
}

const ast::Expr* lower_grouping_sets(Context& context, const TreeNode& keyword, const TreeNode& group) {
  return make_grouping_set(context, ast::GroupingForm::kSets, lower_exprs(context, group),
                           keyword.span.to(group.span));
}

const ast::Expr* as_grouping(Context& context, const ast::Expr* expr) {
  const ast::Call* const call = call_of(*expr, {"rollup", "cube"});
  if (call == nullptr) return expr;
  const bool is_cube = call->name.front().name.lower() == "cube";
  return make_grouping_set(context, is_cube ? ast::GroupingForm::kCube : ast::GroupingForm::kRollup,
                           values_of(context, call->arguments), call->span);
}

ast::Select* select_all_from(Context& context, const ast::Table* table, Span span) {
  auto* const select = context.make<ast::Select>(span);
  select->items = star_item(context, span);
  select->from = context.one(table);
  select->incomplete = context.doubt_in(span);
  return select;
}

}  // namespace headwater::parser
