#include <algorithm>

#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

bool is_default(const ast::Expr* value) {
  const ast::Identifier* const name = lone_name(*value);
  return name != nullptr && !name->quoted && name->name.lower() == "default";
}

ast::TableName* make_target(Context& context, const TreeNode& table_name) {
  auto* const target = context.make<ast::TableName>(table_name.span);
  target->name = lower_table_name(context, table_name);
  return target;
}

/// Null unless the table is a plain name.
const ast::TableName* target_of(const ast::Table* table) { return table->as<ast::TableName>(); }

ast::List<ast::Assignment> lower_assignments(Context& context, const TreeNode& assignments) {
  std::vector<ast::Assignment> lowered;
  for (const TreeNode& assignment : assignments) {
    if (assignment.symbol != sym::assignment) continue;
    const TreeNode* const several = assignment.find(sym::columnPaths);
    const ast::List<ast::Path> columns =
        context.each(several != nullptr ? *several : assignment, sym::columnPath, lower_names);
    const ast::Expr* const value = lower_clause(context, &assignment);
    const ast::ExprList values =
        with_defaults(context, several != nullptr ? elements_of(context, value) : context.one(value));
    if (values.size() != columns.size()) {
      lowered.push_back({columns, value});
      continue;
    }
    for (std::size_t index = 0; index < columns.size(); ++index)
      lowered.push_back({columns.subspan(index, 1), values[index]});
  }
  return context.arena.copy(lowered);
}

/// `partition (day = '2024-01-31', hour)`: only those with a value.
ast::List<ast::Named> lower_partition_values(Context& context, const TreeNode& group) {
  std::vector<ast::Named> values;
  for (const ast::Expr* item : lower_exprs(context, group)) {
    const auto* const equality = item->as<ast::Binary>();
    if (const ast::Identifier* name = equality != nullptr ? lone_name(*equality->left) : nullptr)
      values.push_back({equality->right, *name});
  }
  return context.arena.copy(values);
}

ast::Change* lower_insert(Context& context, const TreeNode& node, const ast::Query* query) {
  auto* const insert = context.make<ast::Insert>(node.span);
  ast::TableName* const target = make_target(context, node.get(sym::tableName));
  insert->target = target;
  insert->query = query;
  insert->overwrite = context.has_word(node.first(), "overwrite");
  for (const TreeNode& part : node) {
    switch (part.symbol) {
      case sym::IDENT: target->alias.name = lower_name(context, part); break;
      case sym::columnPaths:
        insert->columns = context.each(part, sym::columnPath, [](Context& inner, const TreeNode& path) {
          return lower_name(inner, path.first());
        });
        break;
      case sym::group: insert->partition_values = lower_partition_values(context, part); break;
      case sym::BY_NAME: insert->by_name = context.last_word(part) == "name"; break;
      case sym::onConflict:
        if (const TreeNode* assignments = part.find(sym::assignments))
          insert->on_conflict = lower_assignments(context, *assignments);
        insert->on_conflict_where = lower_clause(context, part.find(sym::where));
        break;
      default: break;
    }
  }
  return insert;
}

ast::Change* lower_update(Context& context, const TreeNode& node) {
  auto* const update = context.make<ast::Update>(node.span);
  update->target = target_of(lower_joined(context, node.get(sym::joined)));
  update->assignments = lower_assignments(context, node.get(sym::assignments));
  if (const TreeNode* from = node.find(sym::fromClause))
    update->from = lower_tables(context, from->get(sym::tables));
  update->where = lower_clause(context, node.find(sym::where));
  return update;
}

ast::Change* lower_delete(Context& context, const TreeNode& node) {
  auto* const deletion = context.make<ast::Delete>(node.span);
  deletion->target = target_of(lower_table(context, node.get(sym::table)));
  if (const TreeNode* tables = node.find(sym::tables)) deletion->from = lower_tables(context, *tables);
  deletion->where = lower_clause(context, node.find(sym::where));
  return deletion;
}

ast::MergeClause lower_merge_clause(Context& context, const TreeNode& node) {
  const TreeNode& when = node.first();
  const TreeNode& action = node.get(sym::THEN).next();
  ast::MergeClause clause{.span = node.span};
  clause.match = !context.has_word(when, "not")     ? ast::MergeMatch::kMatched
                 : context.has_word(when, "source") ? ast::MergeMatch::kNotMatchedBySource
                                                    : ast::MergeMatch::kNotMatchedByTarget;
  clause.action = action.symbol == sym::UPDATE         ? ast::MergeAction::kUpdate
                  : action.symbol == sym::MERGE_INSERT ? ast::MergeAction::kInsert
                  : context.has_word(action, "delete") ? ast::MergeAction::kDelete
                                                       : ast::MergeAction::kNothing;
  if (action.symbol != sym::MERGE_ACTION) clause.source_columns = ast::MergeColumns::kAllByPosition;
  for (const TreeNode& part : node) {
    switch (part.symbol) {
      case sym::expr: clause.condition = lower_expr(context, part); break;
      case sym::columnPaths: clause.columns = lower_column_names(context, part); break;
      case sym::assignments: clause.assignments = lower_assignments(context, part); break;
      case sym::group: clause.values = with_defaults(context, lower_exprs(context, part)); break;
      default: break;
    }
    if (part.symbol == sym::assignments || part.symbol == sym::group || part.symbol == sym::DEFAULT_VALUES) {
      clause.source_columns = ast::MergeColumns::kListed;
    } else if (part.symbol == sym::star ||
               (part.symbol == sym::BY_NAME && context.last_word(part) == "name")) {
      clause.source_columns = ast::MergeColumns::kAllByName;
    }
  }
  return clause;
}

ast::Change* lower_merge(Context& context, const TreeNode& node) {
  auto* const merge = context.make<ast::Merge>(node.span);
  merge->target = target_of(lower_table(context, node.get(sym::table)));
  const TreeNode& source = node.get(sym::joined);
  const TreeNode* condition = nullptr;
  for (const TreeNode& part : source) condition = part.symbol == sym::joinCondition ? &part : nullptr;
  merge->source = lower_joined(context, source, condition);
  if (condition == nullptr) {
    context.refuse(source.span, "`merge` needs `on` and a condition after its source");
  } else if (const TreeNode* columns = condition->find(sym::usingColumns)) {
    merge->using_columns = lower_column_names(context, columns->get(sym::columnPaths));
  } else if (condition->has(sym::expr)) {
    merge->on = lower_clause(context, condition);
  }
  merge->clauses = context.each(node, sym::mergeClause, lower_merge_clause);
  if (node.has(sym::MERGE_SHORTHAND)) {
    merge->clauses = context.one(ast::MergeClause{.span = node.get(sym::MERGE_SHORTHAND).span,
                                                  .match = ast::MergeMatch::kNotMatchedByTarget,
                                                  .action = ast::MergeAction::kInsert,
                                                  .source_columns = ast::MergeColumns::kAllByPosition});
  }
  return merge;
}

}  // namespace

ast::ExprList with_defaults(Context& context, ast::ExprList values) {
  if (std::ranges::none_of(values, is_default)) return values;
  std::vector<const ast::Expr*> lowered(values.begin(), values.end());
  for (const ast::Expr*& value : lowered) {
    if (!is_default(value)) continue;
    auto* const keyword = context.make<ast::Keyword>(value->span);
    keyword->word = Name("default");
    value = keyword;
  }
  return context.arena.copy(lowered);
}

const ast::Statement* lower_change(Context& context, const TreeNode& change, const TreeNode* with_clause,
                                   const ast::Query* input) {
  const Span span = with_clause != nullptr ? with_clause->span.to(change.span) : change.span;
  if (change.first().symbol == sym::INSERT_DIRECTORY) return context.make<ast::SkippedStatement>(span);
  ast::Change* lowered = nullptr;
  switch (change.symbol) {
    case sym::update: lowered = lower_update(context, change); break;
    case sym::deleteRows: lowered = lower_delete(context, change); break;
    case sym::merge: lowered = lower_merge(context, change); break;
    default:
      if (input == nullptr && change.has(sym::query)) input = lower_query(context, change.get(sym::query));
      lowered = lower_insert(context, change, input);
  }
  if (lowered->target == nullptr) {
    auto* const unfollowed = context.make<ast::UnfollowedStatement>(span);
    unfollowed->reason = context.doubt_in(span).value_or(UnknownReason::kUnsupported);
    unfollowed->keyword = context.token(change).name.text();
    return unfollowed;
  }
  lowered->span = span;
  lowered->with = lower_with(context, with_clause);
  if (const TreeNode* returning = change.find(sym::returning)) {
    lowered->returning = context.each(returning->get(sym::selectList), sym::selectItem, lower_select_item);
  }
  return lowered;
}

std::vector<const ast::Statement*> lower_inserts_from(Context& context, const TreeNode& query_or_change) {
  const TreeNode& select = query_or_change.get(sym::queryBody).first().first();
  std::vector<const ast::Statement*> inserts;
  if (select.symbol != sym::select || !select.has(sym::tables) || select.has(sym::selectHead)) {
    context.refuse(query_or_change.get(sym::insert).first().span, "unexpected `insert` after a query",
                   "is a `;` missing between two statements?");
    return inserts;
  }
  for (const TreeNode& insert : query_or_change) {
    if (insert.symbol != sym::insert) continue;
    ast::Query* const query = insert.has(sym::query) ? lower_query(context, insert.get(sym::query)) : nullptr;
    if (query != nullptr && query->kind == ast::QueryKind::kSelect) {
      static_cast<ast::Select*>(query)->from = lower_tables(context, select.get(sym::tables));
    }
    inserts.push_back(lower_change(context, insert, query_or_change.find(sym::withClause), query));
  }
  return inserts;
}

const ast::Statement* lower_multi_insert(Context& context, const TreeNode& multi_insert) {
  std::vector<ast::InsertTarget> targets;
  const ast::Expr* condition = nullptr;
  for (const TreeNode& part : multi_insert) {
    if (part.symbol == sym::expr) condition = lower_expr(context, part);
    if (part.symbol == sym::ELSE) condition = nullptr;
    if (part.symbol != sym::insertTarget) continue;
    ast::InsertTarget& target =
        targets.emplace_back(condition, make_target(context, part.get(sym::tableName)));
    if (const TreeNode* names = part.find(sym::names)) target.columns = lower_names(context, *names);
    if (const TreeNode* values = part.find(sym::group))
      target.values = with_defaults(context, lower_exprs(context, *values));
  }
  auto* const insert = context.make<ast::MultiInsert>(multi_insert.span);
  insert->targets = context.arena.copy(targets);
  insert->query = lower_query(context, multi_insert.get(sym::query));
  return insert;
}

}  // namespace headwater::parser
