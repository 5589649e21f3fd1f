#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

using ast::JoinKind;

ast::Table* make_unknown_table(Context& context, UnknownReason reason, Span span) {
  auto* const unknown = context.make<ast::UnknownTable>(span);
  unknown->reason = reason;
  return unknown;
}

ast::Table* make_external(Context& context, std::string_view location, Span span) {
  auto* const external = context.make<ast::ExternalTable>(span);
  external->location = context.arena.copy(location);
  return external;
}

ast::TableFunction* make_function(Context& context, const ast::Call* call, Span span) {
  auto* const function = context.make<ast::TableFunction>(span);
  function->calls = context.one(call);
  return function;
}

/// What `table(...)` or LATERAL VIEW holds.
ast::Table* table_from(Context& context, const ast::Expr& expr, Span span) {
  if (const auto* call = expr.as<ast::Call>()) return make_function(context, call, span);
  if (const auto* subquery = expr.as<ast::Subquery>()) return make_derived(context, subquery->query, span);
  if (const auto* column = expr.as<ast::ColumnRef>()) return make_named_table(context, column->parts, span);
  if (const auto* unknown = expr.as<ast::UnknownExpr>())
    return make_unknown_table(context, unknown->reason, span);
  return make_external(context, expr.span.in(context.text), span);
}

ast::Table* lower_rows_from(Context& context, const TreeNode& table) {
  std::vector<const ast::Call*> calls;
  for (const ast::Expr* term : context.each(table, sym::term, lower_term)) {
    if (const auto* call = term->as<ast::Call>()) {
      calls.push_back(call);
    } else {
      context.refuse(term->span, "expected a function call");
    }
  }
  // Column lists for single functions would need a place of their own in the tree.
  if (calls.empty() || table.has(sym::columnAliases))
    return make_unknown_table(context, UnknownReason::kUnsupported, table.span);
  auto* const function = context.make<ast::TableFunction>(table.span);
  function->calls = context.arena.copy(calls);
  return function;
}

ast::Table* lower_named_table(Context& context, const TreeNode& table_name, Cursor& cursor) {
  const ast::Path name = lower_table_name(context, table_name);
  if (const TreeNode* arguments = cursor.take(sym::arguments)) {
    if (!context.has(Feature::kTableCalls) && name.back().name.lower() != "unnest" && !name.back().hole) {
      context.refuse(table_name.span,
                     formatted("a table function must be within `table(...)` in {}", context.syntax.name()));
    }
    return make_function(context, lower_arguments(context, name, *arguments),
                         table_name.span.to(arguments->span));
  }
  if (cursor.take(sym::ALIAS_COLON) != nullptr) {
    ast::Table* const aliased = lower_table(context, cursor.take());
    aliased->alias.name = name.back();
    return aliased;
  }
  if (cursor.symbol() != sym::subscript) return make_named_table(context, name, table_name.span);
  // `from t, t.orders[0].items` unnests that array.
  const TreeNode* const first = &cursor.peek();
  const TreeNode* last = first;
  while (cursor.symbol() == sym::subscript || cursor.symbol() == sym::DOT || cursor.symbol() == sym::IDENT)
    last = &cursor.take();
  Cursor steps(first, last + last->size);
  const ast::Expr* const array = lower_suffixes(context, make_column(context, name), steps);
  return make_function(context, make_call(context, "unnest", {array}, array->span), array->span);
}

/// Takes the table itself, and leaves what follows it.
ast::Table* lower_source(Context& context, const TreeNode& table, Cursor& cursor) {
  const TreeNode& first = cursor.take();
  switch (first.symbol) {
    case sym::tableName: return lower_named_table(context, first, cursor);
    case sym::LPAREN: {
      const TreeNode& inner = cursor.take();
      const Span span = first.span.to(cursor.take().span);
      if (inner.symbol == sym::query) return make_derived(context, lower_query(context, inner), span);
      ast::Table* const joined = lower_joined(context, inner);
      if (joined->kind == ast::TableKind::kJoin) static_cast<ast::Join*>(joined)->bracketed = true;
      return joined;
    }
    case sym::TABLE_OF:
      return table_from(context, *lower_clause(context, &table), first.span.to(table.get(sym::RPAREN).span));
    case sym::ROWS_FROM: return lower_rows_from(context, table);
    case sym::VALUES_TABLE: return make_derived(context, lower_values(context, table), table.span);
    case sym::keywordCall: return make_function(context, lower_keyword_call(context, first), first.span);
    case sym::standardCall: {
      ast::TableFunction* const function =
          make_function(context, lower_standard_call(context, first), first.span);
      function->alias.columns = lower_declared_columns(context, first);
      return function;
    }
    case sym::UNPIVOT_VALUE: {
      const ast::Expr* const object = lower_term(context, cursor.take());
      return make_function(context, make_call(context, "unpivot", {object}, first.span.to(object->span)),
                           table.span);
    }
    case sym::STRING:
      context.require(Feature::kFileTables, first.span, "a string as a table");
      return make_external(context, string_value(context, first), first.span);
    case sym::STAGE: return make_external(context, first.span.in(context.text), first.span);
    default: return make_unknown_table(context, UnknownReason::kUnsupported, table.span);
  }
}

void lower_modifier(Context& context, ast::Table& table, const TreeNode& table_modifier) {
  const TreeNode& keyword = table_modifier.first();
  auto* const function =
      table.kind == ast::TableKind::kFunction ? static_cast<ast::TableFunction*>(&table) : nullptr;
  if (keyword.symbol == sym::WITH_ORDINALITY && function != nullptr) function->with_ordinality = true;
  if (keyword.symbol != sym::WITH_OFFSET && keyword.symbol != sym::AT) {
    table.modifiers = context.with_modifier(table.modifiers, keyword, table_modifier.span);
    return;
  }
  const TreeNode* const name = table_modifier.find(sym::IDENT);
  const ast::Identifier index =
      name != nullptr ? lower_name(context, *name) : made_up_name("offset", keyword.span);
  if (function != nullptr) function->index_alias = index;
  if (table.kind == ast::TableKind::kName) static_cast<ast::TableName&>(table).index_alias = index;
}

/// Redshift's `unpivot x as v at k` names two columns, not a table.
void name_unpivoted_columns(Context& context, ast::TableFunction& function) {
  std::vector<ast::ColumnAlias> columns{{function.alias.name}};
  if (!function.index_alias.empty()) columns.push_back({function.index_alias});
  function.alias = {.columns = context.arena.copy(columns)};
  function.index_alias = {};
}

ast::Table* lower_lateral_view(Context& context, const ast::Table* left, const TreeNode& lateral_view) {
  const TreeNode& keyword = lateral_view.first();
  ast::Table* const view = table_from(context, *lower_term(context, keyword.next()),
                                      {keyword.next().span.begin, lateral_view.span.end});
  if (view->kind == ast::TableKind::kFunction) static_cast<ast::TableFunction*>(view)->lateral = true;
  if (const TreeNode* name = lateral_view.find(sym::IDENT)) view->alias.name = lower_name(context, *name);
  if (const TreeNode* columns = lateral_view.find(sym::nameList)) {
    view->alias.columns = context.each(*columns, sym::IDENT, [](Context& inner, const TreeNode& column) {
      return ast::ColumnAlias{lower_name(inner, column)};
    });
  }
  ast::Join* const join = make_join(context, left, keyword, view, nullptr);
  join->join = context.has_word(keyword, "outer") ? JoinKind::kLeft : JoinKind::kCross;
  return join;
}

JoinKind kind_of_join(const Context& context, const TreeNode& join) {
  const auto says = [&](std::string_view word) { return context.has_word(join, word); };
  if (join.token_count == 1) return JoinKind::kInner;
  if (says("semi")) return says("right") ? JoinKind::kRightSemi : JoinKind::kSemi;
  if (says("anti")) return says("right") ? JoinKind::kRightAnti : JoinKind::kAnti;
  if (says("left")) return JoinKind::kLeft;
  if (says("right")) return JoinKind::kRight;
  if (says("full")) return JoinKind::kFull;
  if (says("cross")) return JoinKind::kCross;
  return says("positional") ? JoinKind::kPositional : JoinKind::kInner;
}

bool needs_condition(const Context& context, const TreeNode& join) {
  return !context.has_word(join, "cross") && !context.has_word(join, "natural") &&
         !context.has_word(join, "positional");
}

/// The joins that get a condition, in order. Conditions pair with joins as brackets do, so in
/// `a join b join c on x on y` the second join is within the first.
std::vector<const TreeNode*> joins_with_conditions(Context& context, Cursor cursor, bool has_hole) {
  const bool optional = context.has(Feature::kOptionalJoinConditions);
  std::vector<const TreeNode*> waiting;
  std::vector<const TreeNode*> paired;
  while (!cursor.done()) {
    const TreeNode& part = cursor.take();
    if (part.symbol == sym::JOIN && (optional || needs_condition(context, part))) {
      waiting.push_back(&part);
    } else if (part.symbol == sym::joinCondition && waiting.empty()) {
      context.refuse(part.first().span, "there is no join here that takes a condition");
    } else if (part.symbol == sym::joinCondition) {
      paired.push_back(waiting.back());
      waiting.pop_back();
    }
  }
  if (!optional && !waiting.empty() && !has_hole) {
    context.refuse(waiting.front()->span,
                   formatted("this `{}` needs `on` or `using`", context.words(*waiting.front())),
                   "to pair every row with every row, write `cross join`");
  }
  std::ranges::sort(paired);
  return paired;
}

/// `{%- if` joins its hole to the last word of an alias or a condition, and it may hold more joins.
void note_attached_hole(Context& context, const TreeNode& part) {
  const std::string_view text = part.span.in(context.text);
  if (text.size() <= kHoleBytes || is_space(text[text.size() - kHoleBytes - 1])) return;
  if (const auto hole = hole_at(text.substr(text.size() - kHoleBytes))) context.table_hole = hole;
}

}  // namespace

ast::List<const ast::Table*> lower_tables(Context& context, const TreeNode& tables) {
  return context.each(tables, sym::joined, [](Context& inner, const TreeNode& joined) -> const ast::Table* {
    return lower_joined(inner, joined);
  });
}

ast::Table* lower_joined(Context& context, const TreeNode& joined, const TreeNode* end) {
  for (const TreeNode& part : joined) note_attached_hole(context, part);
  Cursor cursor(&joined.first(), end != nullptr ? end : &joined + joined.size);
  ast::Table* table = lower_table(context, cursor.take());
  if (cursor.done()) return table;
  const std::vector<const TreeNode*> paired = joins_with_conditions(context, cursor, joined.has(sym::HOLE));
  struct OpenJoin {
    const ast::Table* left;
    const TreeNode* keyword;
  };
  std::vector<OpenJoin> open;
  while (!cursor.done()) {
    const TreeNode& part = cursor.take();
    if (part.symbol == sym::HOLE) {
      context.table_hole = context.hole_reason(part);
    } else if (part.symbol == sym::lateralView) {
      table = lower_lateral_view(context, table, part);
    } else if (part.symbol == sym::JOIN && std::ranges::binary_search(paired, &part)) {
      open.push_back({table, &part});
      table = lower_table(context, cursor.take());
    } else if (part.symbol == sym::JOIN) {
      table = make_join(context, table, part, lower_table(context, cursor.take()), nullptr);
    } else if (!open.empty()) {
      table = make_join(context, open.back().left, *open.back().keyword, table, &part);
      open.pop_back();
    }
  }
  return table;
}

ast::Join* make_join(Context& context, const ast::Table* left, const TreeNode& join, const ast::Table* right,
                     const TreeNode* join_condition) {
  auto* const lowered =
      context.make<ast::Join>(left->span.to(join_condition != nullptr ? join_condition->span : right->span));
  lowered->join = kind_of_join(context, join);
  lowered->left = left;
  lowered->right = right;
  lowered->keyword = join.span;
  lowered->natural = context.has_word(join, "natural");
  lowered->asof = context.has_word(join, "asof");
  if (join_condition == nullptr) return lowered;
  for (const TreeNode& part : *join_condition) {
    if (part.symbol == sym::expr)
      (join_condition->has(sym::NEAREST) ? lowered->nearness : lowered->on) = lower_expr(context, part);
    if (part.symbol == sym::group) lowered->match_condition = lower_group(context, part);
    if (part.symbol != sym::usingColumns) continue;
    lowered->using_columns = lower_column_names(context, part.get(sym::columnPaths));
    if (const TreeNode* alias = part.find(sym::IDENT)) lowered->using_alias = lower_name(context, *alias);
  }
  return lowered;
}

ast::Table* lower_table(Context& context, const TreeNode& table) {
  Cursor cursor(table);
  const bool lateral = cursor.take(sym::LATERAL) != nullptr;
  const TreeNode* const prefix = cursor.take(sym::TABLE_PREFIX);
  ast::Table* lowered = lower_source(context, table, cursor);
  if (prefix != nullptr)
    lowered->modifiers = context.with_modifier(lowered->modifiers, *prefix, prefix->span);
  if (lateral && lowered->kind == ast::TableKind::kDerived)
    static_cast<ast::DerivedTable*>(lowered)->lateral = true;
  if (lateral && lowered->kind == ast::TableKind::kFunction)
    static_cast<ast::TableFunction*>(lowered)->lateral = true;
  while (!cursor.done()) {
    const TreeNode& part = cursor.take();
    switch (part.symbol) {
      case sym::tableModifier:
        if (part.first().symbol == sym::OPAQUE_MODIFIER)
          lowered = make_unknown_table(context, UnknownReason::kUnsupported, table.span);
        lower_modifier(context, *lowered, part);
        break;
      case sym::tableAlias: {
        const ast::Alias alias = lower_alias(context, part);
        lowered->alias = {alias.name, alias.columns.empty() ? lowered->alias.columns : alias.columns};
        lowered->span.end = part.span.end;
        break;
      }
      case sym::pivot:
      case sym::unpivot:
      case sym::matchRecognize: lowered = lower_reshaping(context, lowered, part); break;
      default: break;
    }
  }
  if (table.first().symbol == sym::UNPIVOT_VALUE && lowered->kind == ast::TableKind::kFunction) {
    name_unpivoted_columns(context, *static_cast<ast::TableFunction*>(lowered));
  }
  return lowered;
}

ast::Table* make_named_table(Context& context, ast::Path name, Span span) {
  if (name.size() == 1 && name.front().empty())
    return make_unknown_table(context, UnknownReason::kEarlierError, span);
  for (const ast::Identifier& part : name) {
    if (part.hole == UnknownReason::kUnsupported && !has_hole(part.name.text()))
      return make_external(context, part.name.text(), span);
    if (part.hole) return make_unknown_table(context, *part.hole, span);
  }
  auto* const table = context.make<ast::TableName>(span);
  table->name = name;
  return table;
}

ast::DerivedTable* make_derived(Context& context, const ast::Query* query, Span span) {
  auto* const table = context.make<ast::DerivedTable>(span);
  table->query = query;
  return table;
}

ast::Alias lower_alias(Context& context, const TreeNode& table_alias) {
  ast::Alias alias;
  for (const TreeNode& part : table_alias) {
    if (part.symbol == sym::STRING)
      context.require(Feature::kStringAliases, part.span, "a string as an alias");
    if (part.symbol == sym::IDENT || part.symbol == sym::STRING) alias.name = lower_name(context, part);
    if (part.symbol == sym::columnAliases) alias.columns = lower_column_aliases(context, part);
  }
  return alias;
}

}  // namespace headwater::parser
