#include "base/text.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

std::vector<const ast::Statement*> lower_query_or_change(Context& context, const TreeNode& node) {
  const TreeNode* const with_clause = node.find(sym::withClause);
  const TreeNode& body = with_clause != nullptr ? with_clause->next() : node.first();
  if (body.symbol != sym::queryBody) return {lower_change(context, body, with_clause)};
  if (node.has(sym::insert)) return lower_inserts_from(context, node);

  const ast::Query* const query = lower_query_body(context, body, with_clause);
  if (const TreeNode* into = context.select_into) {
    auto* const table = context.make<ast::CreateTable>(node.span);
    table->name = lower_table_name(context, into->get(sym::tableName));
    table->temporary =
        context.has_word(into->first(), "temp") || context.has_word(into->first(), "temporary");
    table->query = query;
    return {table};
  }
  auto* const statement = context.make<ast::QueryStatement>(node.span);
  statement->query = query;
  return {statement};
}

/// `first ->> second` is the second query, with the first as a CTE called `$1`.
const ast::Statement* lower_flow(Context& context, const TreeNode& statement) {
  const TreeNode& first = statement.get(sym::queryOrChange);
  const ast::Query* const input =
      lower_query_body(context, first.get(sym::queryBody), first.find(sym::withClause));
  auto* const flow = context.make<ast::NestedQuery>(statement.span);
  const ast::Identifier name = made_up_name("$1", statement.get(sym::FLOW).span);
  flow->with.ctes = context.one(ast::Cte{.span = first.span, .name = name, .query = input});
  flow->query = lower_query(context, statement.get(sym::query));
  auto* const lowered = context.make<ast::QueryStatement>(statement.span);
  lowered->query = flow;
  return lowered;
}

const ast::Statement* lower_use(Context& context, const TreeNode& node) {
  const TreeNode& keyword = node.first();
  const Name object = context.last_word(keyword);
  std::vector<ast::Path> names;
  for (const TreeNode& name : node) {
    if (name.symbol == sym::tableName) names.push_back(lower_table_name(context, name));
    if (name.symbol != sym::STRING) continue;
    const std::string schemas = string_value(context, name);
    for (const std::string_view schema : split(schemas, ','))
      names.push_back(context.one(made_up_name(trim(schema), name.span)));
  }
  auto* const use = context.make<ast::Use>(node.span);
  use->names = context.arena.copy(names);
  use->use = keyword.symbol == sym::SEARCH_PATH            ? ast::UseKind::kSearchPath
             : object == "database" || object == "catalog" ? ast::UseKind::kDatabase
             : object == "schema" || object == "namespace" ? ast::UseKind::kSchema
                                                           : ast::UseKind::kUnspecified;
  return use;
}

}  // namespace

std::vector<const ast::Statement*> lower_statement(Context& context, const TreeNode& statement) {
  if (const TreeNode* query = statement.find(sym::queryOrChange)) {
    if (statement.has(sym::FLOW) && query->has(sym::queryBody)) return {lower_flow(context, statement)};
    return lower_query_or_change(context, *query);
  }
  if (statement.has(sym::createTable)) return {lower_create_table(context, statement)};
  if (statement.has(sym::createFunction)) return {lower_create_function(context, statement)};
  const TreeNode& node = statement.first();
  if (node.symbol == sym::multiInsert) return {lower_multi_insert(context, node)};
  if (node.symbol == sym::alterTable) return {lower_alter_table(context, node)};
  if (node.symbol == sym::use) return {lower_use(context, node)};
  auto* const drop = context.make<ast::Drop>(node.span);
  drop->names = context.each(node, sym::tableName, lower_table_name);
  return {drop};
}

}  // namespace headwater::parser
