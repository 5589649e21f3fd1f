#include <utility>

#include "base/format.h"
#include "parser/lower/lower.h"
#include "parser/macro_star.h"

namespace headwater::parser {
namespace {

const ast::Expr* lower_element(Context& context, const TreeNode& element) {
  if (const TreeNode* expr = element.find(sym::expr)) return lower_expr(context, *expr);
  return lower_list(context, element);
}

const ast::Expr* apply_lambda(Context& context, std::string_view function, const ast::Expr* list,
                              const TreeNode& name_list, const ast::Expr* body, Span span) {
  auto* const lambda = context.make<ast::Lambda>(body->span);
  lambda->parameters = lower_names(context, name_list);
  lambda->body = body;
  return make_call(context, function, {list, lambda}, span);
}

/// `[x + 1 for x in l if x > 0]`
const ast::Expr* lower_comprehension(Context& context, const TreeNode& list, const TreeNode& comprehension) {
  context.require(Feature::kListComprehensions, comprehension.span, "a list comprehension");
  const TreeNode& names = comprehension.get(sym::nameList);
  const ast::ExprList parts = lower_exprs(context, comprehension);
  const ast::Expr* source = parts.front();
  if (parts.size() > 1)
    source = apply_lambda(context, "list_filter", source, names, parts.back(), comprehension.span);
  return apply_lambda(context, "list_apply", source, names, lower_element(context, list.get(sym::element)),
                      list.span);
}

ast::Named lower_struct_entry(Context& context, const TreeNode& entry) {
  const TreeNode& key = entry.first();
  // An `expr` of one `term` of one token.
  constexpr std::size_t kLoneTokenSize = 3;
  const bool is_named = entry.has(sym::COLON) && key.size == kLoneTokenSize;
  if (is_named)
    return {lower_expr(context, entry.get(sym::COLON).next()), lower_name(context, key.first().first())};
  context.refuse(key.span, "expected a field's name and `:`");
  return {make_unknown(context, UnknownReason::kEarlierError, entry.span)};
}

/// The one `selectItem` of a star's option, or those in its list.
const TreeNode* items_of(const TreeNode& option) {
  const TreeNode* const list = option.find(sym::selectList);
  return list != nullptr ? list : &option;
}

ast::Named lower_replacement(Context& context, const TreeNode& select_item) {
  const ast::Named item = lower_named_item(context, select_item);
  if (item.name.empty()) context.refuse(select_item.span, "expected `as` and a column's name after this");
  return item;
}

ast::Rename lower_rename(Context& context, const TreeNode& select_item) {
  const ast::Named item = lower_replacement(context, select_item);
  if (const auto* column = item.value->as<ast::ColumnRef>()) return {column->parts, item.name};
  context.refuse(item.value->span, "expected a column's name");
  return {context.one(ast::Identifier{.span = item.value->span}), item.name};
}

void lower_macro_star(Context& context, ast::Star& star) {
  const MacroStar macro = read_macro_star(star.span.in(context.text));
  std::vector<ast::Path> excluded;
  excluded.reserve(macro.except.size());
  for (const std::string& name : macro.except) {
    excluded.push_back(context.one(ast::Identifier{Name(name), star.span, false, hole_in(name)}));
  }
  star.from_macro = true;
  star.exclude = context.arena.copy(excluded);
  star.prefix = context.arena.copy(macro.prefix);
  star.suffix = context.arena.copy(macro.suffix);
}

}  // namespace

const ast::Expr* lower_list(Context& context, const TreeNode& list) {
  if (const TreeNode* comprehension = list.find(sym::comprehension))
    return lower_comprehension(context, list, *comprehension);
  auto* const array = context.make<ast::Array>(list.span);
  array->elements = context.each(list, sym::element, lower_element);
  return array;
}

const ast::Expr* lower_braces(Context& context, const TreeNode& braces) {
  const bool is_map = braces.first().symbol == sym::MAP;
  if (!is_map && context.has(Feature::kStructBraces)) {
    auto* const structure = context.make<ast::Struct>(braces.span);
    structure->fields = context.each(braces, sym::entry, lower_struct_entry);
    return structure;
  }
  std::vector<const ast::Expr*> keys;
  std::vector<const ast::Expr*> values;
  std::vector<const ast::Expr*> both;
  for (const TreeNode& entry : braces) {
    if (entry.symbol != sym::entry) continue;
    const ast::ExprList pair = lower_exprs(context, entry);
    if (pair.size() == 1 && pair.front()->kind != ast::ExprKind::kStar)
      context.refuse(entry.span, "expected `:` and a value after this");
    keys.push_back(pair.front());
    values.push_back(pair.back());
    both.insert(both.end(), pair.begin(), pair.end());
  }
  if (!is_map) return make_call(context, "object_construct_keep_null", both, braces.span);
  auto* const map = context.make<ast::Map>(braces.span);
  map->keys = context.arena.copy(keys);
  map->values = context.arena.copy(values);
  return map;
}

const ast::Expr* lower_structure(Context& context, const TreeNode& structure) {
  const ast::TypeName* type = nullptr;
  if (const TreeNode* arguments = structure.find(sym::typeArguments)) {
    type = context.arena.make(
        ast::TypeName{.span = structure.span.to(arguments->next().span),
                      .name = context.last_word(structure.first()),
                      .arguments = context.each(*arguments, sym::typeArgument, lower_type_argument)});
  }
  if (const TreeNode* string = structure.find(sym::STRING)) {
    return make_cast(context, lower_literal(context, *string), type, ast::CastForm::kTypedLiteral,
                     structure.span);
  }
  if (const TreeNode* fields = structure.find(sym::fields)) {
    auto* const lowered = context.make<ast::Struct>(structure.span);
    lowered->fields = context.each(*fields, sym::selectItem, lower_named_item);
    lowered->type = type;
    return lowered;
  }
  auto* const array = context.make<ast::Array>(structure.span);
  if (const TreeNode* elements = structure.find(sym::exprList))
    array->elements = lower_exprs(context, *elements);
  array->type = type;
  return array;
}

const ast::Expr* lower_named_row(Context& context, const TreeNode& group) {
  auto* const row = context.make<ast::Struct>(group.span);
  row->fields = context.each(group, sym::expr, [](Context& inner, const TreeNode& expr) {
    const TreeNode& after = expr.next();
    return ast::Named{lower_expr(inner, expr),
                      after.symbol == sym::FIELD_AS ? lower_name(inner, after.next()) : ast::Identifier()};
  });
  return row;
}

ast::Star* lower_star(Context& context, const TreeNode& star) {
  auto* const lowered = context.make<ast::Star>(star.span);
  Symbol last = sym::NONE;
  for (const TreeNode& option : star) {
    // The grammar lists the options in the order that the engines demand.
    if (!option.is_token() && std::exchange(last, option.symbol) >= option.symbol) {
      context.refuse(option.first().span,
                     formatted("`{}` is out of order after `*`", context.words(option.first())),
                     "leave columns out first, then replace, then rename, each at most once");
    }
    switch (option.symbol) {
      case sym::MACRO_STAR: lower_macro_star(context, *lowered); break;
      case sym::STRING: lowered->pattern = lower_literal(context, option); break;
      case sym::starReplace:
        lowered->replace = context.each(*items_of(option), sym::selectItem, lower_replacement);
        break;
      case sym::starRename:
        lowered->rename = context.each(*items_of(option), sym::selectItem, lower_rename);
        break;
      case sym::starExclude: {
        const TreeNode* const paths = option.find(sym::columnPaths);
        lowered->exclude = context.each(paths != nullptr ? *paths : option, sym::columnPath, lower_names);
        break;
      }
      default: break;
    }
  }
  return lowered;
}

const ast::Expr* make_columns(Context& context, const ast::Call& call, bool unpacked) {
  if (call.arguments.size() != 1) {
    context.refuse(call.span, "`columns` takes one argument");
    return make_unknown(context, UnknownReason::kEarlierError, call.span);
  }
  auto* const columns = context.make<ast::Columns>(call.span);
  columns->picker = call.arguments.front().value;
  columns->unpacked = unpacked;
  return columns;
}

}  // namespace headwater::parser
