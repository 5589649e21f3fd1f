#include <algorithm>

#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

/// The names in `x` or `(x, y)`, added to `names`. False if the term is anything else.
bool collect_parameters(Context& context, const TreeNode& term, std::vector<ast::Identifier>& names) {
  const TreeNode& first = term.first();
  if (term.count(sym::INERT_SUFFIX) + first.size + 1 != term.size) return false;
  if (first.symbol == sym::IDENT) {
    names.push_back(lower_name(context, first));
    return true;
  }
  if (first.symbol != sym::group || first.has(sym::query)) return false;
  for (const TreeNode& expr : first) {
    if (expr.symbol == sym::expr &&
        (expr.only_child() == nullptr || !collect_parameters(context, expr.first(), names)))
      return false;
  }
  return true;
}

const ast::Expr* make_lambda(Context& context, ast::List<ast::Identifier> parameters, const ast::Expr* body,
                             Span span) {
  auto* const lambda = context.make<ast::Lambda>(span);
  lambda->parameters = parameters;
  lambda->body = body;
  return lambda;
}

/// Null unless `expr` is `x -> ...`, perhaps in parentheses.
const ast::Expr* lower_arrow_lambda(Context& context, const TreeNode& expr) {
  Cursor cursor(expr);
  const TreeNode* const term = cursor.take(sym::term);
  if (term == nullptr) return nullptr;
  if (cursor.done()) {
    const TreeNode* const group = term->only_child();
    const bool is_wrapped = group != nullptr && group->symbol == sym::group && group->count(sym::expr) == 1;
    return is_wrapped ? lower_arrow_lambda(context, group->get(sym::expr)) : nullptr;
  }
  std::vector<ast::Identifier> parameters;
  if (!context.has_word(cursor.take(), "->") || !collect_parameters(context, *term, parameters))
    return nullptr;
  return make_lambda(context, context.arena.copy(parameters), lower_operators(context, cursor), expr.span);
}

const ast::Expr* table_argument(Context& context, const TreeNode& parent, Span span,
                                ast::SubqueryForm form = ast::SubqueryForm::kTable) {
  const TreeNode* const name = parent.find(sym::tableName);
  const ast::Query* const query =
      name == nullptr
          ? lower_query(context, parent.get(sym::query))
          : select_all_from(context, make_named_table(context, lower_table_name(context, *name), name->span),
                            span);
  return make_subquery(context, form, query, span);
}

ast::Named lower_argument(Context& context, const TreeNode& argument, bool may_be_lambda) {
  Cursor cursor(argument);
  ast::Named lowered{};
  const bool is_variadic = cursor.take(sym::VARIADIC) != nullptr;
  if (const TreeNode* name = cursor.take(sym::ARGUMENT_NAME)) {
    lowered.name = lower_name(context, *name);
    cursor.take();
  }
  const TreeNode& value = cursor.take();
  switch (value.symbol) {
    case sym::expr:
      lowered.value = may_be_lambda ? lower_arrow_lambda(context, value) : nullptr;
      if (lowered.value == nullptr) lowered.value = lower_expr(context, value);
      // The array stands for any number of arguments, each like its elements.
      if (is_variadic) {
        auto* const element = context.make<ast::Subscript>(argument.span);
        element->base = lowered.value;
        element->index = make_literal(context, ast::LiteralKind::kInteger, "1", argument.first().span);
        lowered.value = element;
      }
      break;
    case sym::query: {
      const bool is_table = context.token(value).is("table");
      lowered.value =
          make_subquery(context, is_table ? ast::SubqueryForm::kTable : ast::SubqueryForm::kScalar,
                        lower_query(context, value), value.span);
      break;
    }
    case sym::LAMBDA:
      lowered.value = make_lambda(context, lower_names(context, value.next()),
                                  lower_clause(context, &argument), value.span.to(argument.span));
      break;
    case sym::MODEL:
      lowered.value = table_argument(context, argument, argument.span, ast::SubqueryForm::kModel);
      break;
    default: lowered.value = table_argument(context, value, value.span);
  }
  return lowered;
}

ast::NullTreatment null_treatment(const Context& context, const TreeNode& leaf, ast::NullTreatment known) {
  if (context.has_word(leaf, "ignore")) return ast::NullTreatment::kIgnore;
  return context.has_word(leaf, "respect") ? ast::NullTreatment::kRespect : known;
}

ast::FrameBound lower_bound(Context& context, const TreeNode& bound) {
  const TreeNode* const offset = bound.find(sym::expr);
  const Name side = context.last_word(offset != nullptr ? offset->next() : bound.first());
  return {side == "preceding"   ? ast::BoundKind::kPreceding
          : side == "following" ? ast::BoundKind::kFollowing
                                : ast::BoundKind::kCurrentRow,
          offset != nullptr ? lower_expr(context, *offset) : nullptr};
}

/// All that stands between a call's brackets beside its arguments.
void lower_modifiers(Context& context, ast::Call& call, const TreeNode& arguments) {
  call.modifiers = lower_exprs(context, arguments);
  std::size_t index = 0;
  for (const TreeNode& child : arguments) {
    if (child.symbol == sym::CALL_MODIFIER && context.has_word(child, "limit") &&
        index < call.modifiers.size())
      call.limit = call.modifiers[index];
    if (child.symbol == sym::expr) ++index;
    if (child.symbol == sym::DISTINCT) call.distinct = true;
    if (child.symbol == sym::orderBy) call.order_by = lower_order_items(context, child);
    if (child.symbol == sym::NULL_TREATMENT) call.nulls = null_treatment(context, child, call.nulls);
  }
}

/// What the grammar reads as a call, but is other syntax.
const ast::Expr* reinterpret(Context& context, const ast::Call& call) {
  const ast::Call* const special = call_of(call, {"exists", "array", "row", "columns"});
  if (special == nullptr) return &call;
  const Name name = call.name.front().name.lower();
  if (name == "columns")
    return context.has(Feature::kColumnsExpression) ? make_columns(context, call, false) : &call;
  if (name == "row") {
    auto* const row = context.make<ast::Row>(call.span);
    row->elements = values_of(context, call.arguments);
    return row;
  }
  if (call.arguments.size() != 1) return &call;
  const ast::Expr& argument = *call.arguments.front().value;
  const ast::SubqueryForm form = name == "exists" ? ast::SubqueryForm::kExists : ast::SubqueryForm::kArray;
  if (name == "exists" && argument.kind == ast::ExprKind::kUnknown) return &argument;
  const auto* const subquery = argument.as<ast::Subquery>();
  if (subquery == nullptr || subquery->form == ast::SubqueryForm::kExists ||
      subquery->form == ast::SubqueryForm::kArray)
    return &call;
  return make_subquery(context, form, subquery->query, call.span);
}

}  // namespace

const ast::Expr* lower_call(Context& context, ast::Path name, const TreeNode& call,
                            const ast::Expr* receiver) {
  // BigQuery's `avg(sum(x) group by day)` is a query of its own, for which the tree has no place.
  if (call.first().has(sym::CALL_GROUPING))
    return make_unknown(context, UnknownReason::kUnsupported, name.front().span.to(call.span));
  ast::Call* const lowered = lower_arguments(context, name, call.first(), receiver);
  for (const TreeNode& suffix : call) {
    if (suffix.symbol == sym::callSuffix) lower_call_suffix(context, *lowered, suffix);
  }
  return reinterpret(context, *lowered);
}

ast::Call* lower_arguments(Context& context, ast::Path name, const TreeNode& arguments,
                           const ast::Expr* receiver) {
  auto* const call = context.make<ast::Call>(
      (receiver != nullptr ? context.extent(receiver) : name.front().span).to(arguments.span));
  call->name = name;
  // Where `->` also reads JSON, the first of several arguments is the list: `list_filter(j -> 'a', x -> x >
  // 0)`.
  const bool always_lambdas = context.has(Feature::kLambdas);
  const bool takes_lambda = always_lambdas || context.syntax.word(name.back().name.lower()).takes_lambda;
  const TreeNode* const query = arguments.find(sym::queryArgument);
  bool is_list = !always_lambdas && receiver == nullptr && query == nullptr && name.size() == 1 &&
                 arguments.count(sym::argument) > 1;
  call->arguments = context.each(arguments, sym::argument, [&](Context& inner, const TreeNode& argument) {
    const bool may_be_lambda = takes_lambda && !is_list;
    is_list = false;
    return lower_argument(inner, argument, may_be_lambda);
  });
  const std::optional<UnknownReason> doubt = context.doubt_in(arguments.span);
  if (receiver != nullptr || doubt || query != nullptr) {
    std::vector<ast::Named> all(call->arguments.begin(), call->arguments.end());
    if (query != nullptr) {
      // A name with a hole in it may end with FROM.
      all.insert(all.begin(), name.back().hole ? ast::Named{table_argument(context, *query, query->span)}
                                               : lower_argument(context, *query, false));
    }
    if (receiver != nullptr) all.insert(all.begin(), {receiver});
    // A repair or a hole may hide more arguments.
    if (doubt && call_of(*call, {"exists", "array", "any", "some", "all", "unnest", "columns"}) == nullptr) {
      all.push_back({make_unknown(context, *doubt, {arguments.span.end, arguments.span.end})});
    }
    call->arguments = context.arena.copy(all);
  }
  if (receiver != nullptr) call->form = ast::CallForm::kLowered;
  lower_modifiers(context, *call, arguments);
  return call;
}

void lower_call_suffix(Context& context, ast::Call& call, const TreeNode& call_suffix) {
  call.span.end = call_suffix.span.end;
  const TreeNode& keyword = call_suffix.first();
  switch (keyword.symbol) {
    case sym::OVER: call.window = lower_window(context, keyword.next()); break;
    case sym::FILTER: call.filter = lower_clause(context, &call_suffix); break;
    case sym::WITHIN_GROUP:
      call.within_group = true;
      call.order_by = lower_order_items(context, call_suffix.get(sym::orderBy));
      break;
    default: call.nulls = null_treatment(context, keyword, call.nulls);
  }
}

ast::Call* make_call(Context& context, std::string_view name, const std::vector<const ast::Expr*>& arguments,
                     Span span) {
  auto* const call = context.make<ast::Call>(span);
  call->name = context.one(made_up_name(name, {span.begin, span.begin}));
  call->form = ast::CallForm::kLowered;
  std::vector<ast::Named> unnamed;
  unnamed.reserve(arguments.size());
  for (const ast::Expr* argument : arguments) unnamed.push_back({argument});
  call->arguments = context.arena.copy(unnamed);
  return call;
}

const ast::Call* call_of(const ast::Expr& expr, std::initializer_list<std::string_view> names) {
  const auto* const call = expr.as<ast::Call>();
  const bool is_plain = call != nullptr && call->form == ast::CallForm::kPlain && call->name.size() == 1 &&
                        !call->name.front().quoted && call->window == nullptr;
  return is_plain && std::ranges::contains(names, call->name.front().name.lower().text()) ? call : nullptr;
}

ast::ExprList values_of(Context& context, ast::List<ast::Named> arguments) {
  std::vector<const ast::Expr*> values;
  values.reserve(arguments.size());
  for (const ast::Named& argument : arguments) values.push_back(argument.value);
  return context.arena.copy(values);
}

const ast::Window* lower_window(Context& context, const TreeNode& window_or_name) {
  ast::Window window{.span = window_or_name.span};
  if (window_or_name.is_token()) window.base = lower_name(context, window_or_name);
  for (const TreeNode& part : window_or_name) {
    switch (part.symbol) {
      case sym::IDENT: window.base = lower_name(context, part); break;
      case sym::partitionBy: window.partition_by = lower_exprs(context, part.get(sym::exprList)); break;
      case sym::orderBy:
      case sym::arrangeBy: window.order_by = lower_order_items(context, part); break;
      case sym::frame: {
        const Name unit = context.last_word(part.first());
        window.frame = unit == "rows"    ? ast::FrameUnit::kRows
                       : unit == "range" ? ast::FrameUnit::kRange
                                         : ast::FrameUnit::kGroups;
        window.frame_start = lower_bound(context, part.get(sym::bound));
        if (const TreeNode* conjunction = part.find(sym::AND))
          window.frame_end = lower_bound(context, conjunction->next());
        if (const TreeNode* exclusion = part.find(sym::FRAME_EXCLUSION))
          window.exclusion = context.last_word(*exclusion);
        break;
      }
      default: break;
    }
  }
  return context.arena.make(window);
}

ast::List<ast::OrderItem> lower_order_items(Context& context, const TreeNode& parent) {
  return context.each(parent, sym::orderItem, [](Context& inner, const TreeNode& item) {
    ast::OrderItem lowered{lower_expr(inner, item.first())};
    for (const TreeNode& option : item) {
      if (option.symbol == sym::expr) continue;
      const Name word = inner.last_word(option);
      lowered.descending |= word == "desc" || word == ">";
      if (option.symbol == sym::NULL_ORDER)
        lowered.nulls = word == "first" ? ast::NullOrder::kFirst : ast::NullOrder::kLast;
    }
    return lowered;
  });
}

}  // namespace headwater::parser
