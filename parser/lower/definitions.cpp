#include <algorithm>

#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

/// Whether one of the words that the grammar skipped among the children of `parent` is `word`.
bool skips(const Context& context, const TreeNode& parent, std::string_view word) {
  for (const TreeNode& child : parent) {
    if (child.symbol == sym::OTHER && context.has_word(child, word)) return true;
  }
  return false;
}

/// From a `columnDefinition` or a `partitionField`.
ast::ColumnDefinition lower_column(Context& context, const TreeNode& node) {
  ast::ColumnDefinition column{.span = node.span, .name = lower_name(context, node.first())};
  for (const TreeNode& part : node) {
    if (part.symbol == sym::type) column.type = lower_type(context, part);
    // A generated column's expression is not kept, but lowering it reports what the dialect refuses.
    if (part.symbol == sym::expr) lower_expr(context, part);
    column.not_null |=
        part.symbol == sym::NOT_NULL || (part.symbol == sym::KEY && context.has_word(part, "primary"));
  }
  return column;
}

bool names_field(const Context& context, const ast::ColumnDefinition& column) {
  return !column.name.span.empty() && context.text.substr(column.name.span.end).starts_with('.');
}

struct TableParts {
  std::vector<ast::ColumnDefinition> columns;
  std::vector<ast::Path> like;
  ast::List<ast::Identifier> primary_key;
  std::vector<ast::List<ast::Identifier>> keys;

  void add_elements(Context& context, const TreeNode& table_elements) {
    for (const TreeNode& element : table_elements) {
      for (const TreeNode& part : element) {
        if (part.symbol == sym::columnDefinition) add_column(context, part);
        if (part.symbol == sym::tableName) like.push_back(lower_table_name(context, part));
        if (part.symbol == sym::key) add_key(context, part.first(), lower_names(context, part));
      }
    }
  }

  void add_column(Context& context, const TreeNode& column_definition) {
    columns.push_back(lower_column(context, column_definition));
    for (const TreeNode& option : column_definition) {
      if (option.symbol == sym::KEY || option.symbol == sym::UNIQUE)
        add_key(context, option, context.one(columns.back().name));
    }
  }

  void add_key(const Context& context, const TreeNode& keyword, ast::List<ast::Identifier> names) {
    if (names.empty()) return;
    const bool is_primary = context.has_word(keyword, "primary");
    if (is_primary) primary_key = names;
    keys.insert(is_primary ? keys.begin() : keys.end(), names);
  }

  ast::ColumnDefinition* find(const ast::Identifier& name) {
    const auto found = std::ranges::find(columns, name.name.lower(),
                                         [](const auto& column) { return column.name.name.lower(); });
    return found == columns.end() ? nullptr : &*found;
  }
};

void lower_parameter(Context& context, const TreeNode& node, std::vector<ast::FunctionParameter>& parameters,
                     std::vector<ast::ColumnDefinition>& outputs) {
  ast::FunctionParameter parameter;
  Name mode;
  // A macro's parameters have no types, so a lone word is a name there, and a type in a function.
  const bool is_named =
      node.count(sym::type) == 2 || node.has(sym::ANY_TYPE) || context.has(Feature::kMacros);
  for (const TreeNode& part : node) {
    if (part.symbol == sym::PARAMETER_MODE) {
      mode = context.last_word(part);
    } else if (part.symbol == sym::ARGUMENT_NAME) {
      parameter.name = lower_name(context, part);
    } else if (part.symbol == sym::type && is_named && parameter.name.empty()) {
      parameter.name = lower_name(context, part.first());
    } else if (part.symbol == sym::type) {
      parameter.type = lower_type(context, part);
    }
    parameter.has_default |=
        part.symbol == sym::DEFAULT || part.symbol == sym::EQ || part.symbol == sym::NAMED_ARROW;
  }
  parameter.variadic = mode == "variadic";
  if (mode != "out") parameters.push_back(parameter);
  if (mode == "out" || mode == "inout") outputs.push_back({node.span, parameter.name, parameter.type});
}

void add_returned_columns(Context& context, const TreeNode& returns_table,
                          std::vector<ast::ColumnDefinition>& columns) {
  if (const TreeNode* aliases = returns_table.find(sym::columnAliases)) {
    for (const ast::ColumnAlias& column : lower_column_aliases(context, *aliases))
      columns.push_back({column.name.span, column.name, column.type});
  } else if (const TreeNode* fields = returns_table.find(sym::typeArguments)) {
    for (const ast::TypeArgument& field : context.each(*fields, sym::typeArgument, lower_type_argument)) {
      columns.push_back({field.name.span, field.name, field.type});
    }
  }
}

void lower_alter_action(Context& context, const TreeNode& node, std::vector<ast::AlterAction>& actions) {
  const auto add = [&](ast::AlterKind kind, const ast::ColumnDefinition& column, ast::Path new_name = {}) {
    // After a change to one of its fields, a column stays, with a type that is not known.
    if (names_field(context, column))
      return actions.push_back({ast::AlterKind::kSetType, {column.span, column.name}});
    actions.push_back({kind, column, new_name, node.has(sym::IF_EXISTS)});
  };
  const TreeNode* const listed = node.find(sym::names);
  const ast::List<ast::Identifier> names = lower_names(context, listed != nullptr ? *listed : node);
  switch (node.first().symbol) {
    case sym::ADD_COLUMN: {
      TableParts parts;
      if (const TreeNode* elements = node.find(sym::tableElements)) parts.add_elements(context, *elements);
      for (const auto& column : context.each(node, sym::columnDefinition, lower_column))
        parts.columns.push_back(column);
      for (const ast::ColumnDefinition& column : parts.columns) add(ast::AlterKind::kAddColumn, column);
      break;
    }
    case sym::DROP_COLUMN:
      for (const ast::Identifier& name : names) add(ast::AlterKind::kDropColumn, {name.span, name});
      break;
    case sym::RENAME_TO:
      add(ast::AlterKind::kRenameTable, {}, lower_table_name(context, node.get(sym::tableName)));
      break;
    case sym::RENAME_COLUMN:
      add(ast::AlterKind::kRenameColumn, {names.front().span, names.front()}, names.last(1));
      break;
    case sym::ALTER_COLUMN:
      if (const TreeNode* type = node.find(sym::type))
        add(ast::AlterKind::kSetType, {node.span, names.front(), lower_type(context, *type)});
      break;
    default: break;
  }
}

/// What the words around its name make of the table.
void read_table_kind(Context& context, const TreeNode& statement, ast::CreateTable* table) {
  const TreeNode& node = statement.get(sym::createTable);
  if (context.last_word(node.first()) == "view") {
    table->form = skips(context, statement, "materialized") ? ast::RelationForm::kMaterializedView
                                                            : ast::RelationForm::kView;
  }
  table->temporary = skips(context, statement, "temp") || skips(context, statement, "temporary") ||
                     skips(context, statement, "volatile");
  table->external = skips(context, statement, "external");
  const TreeNode* const source = node.find(sym::TABLE_SOURCE);
  table->clones =
      source != nullptr && !context.has_word(*source, "like") && !context.has_word(*source, "partition");
}

}  // namespace

const ast::Statement* lower_create_table(Context& context, const TreeNode& statement) {
  const TreeNode& node = statement.get(sym::createTable);
  auto* const table = context.make<ast::CreateTable>(statement.span);
  read_table_kind(context, statement, table);
  TableParts parts;
  for (const TreeNode& part : node) {
    if (part.symbol == sym::tableName && table->name.empty()) {
      table->name = lower_table_name(context, part);
    } else if (part.symbol == sym::tableName) {
      parts.like.push_back(lower_table_name(context, part));
    } else if (part.symbol == sym::tableElements && parts.columns.empty()) {
      parts.add_elements(context, part);
    } else if (part.symbol == sym::partitionField && part.has(sym::type) &&
               parts.find(lower_name(context, part.first())) == nullptr) {
      parts.columns.push_back(lower_column(context, part));
    } else if (part.symbol == sym::query) {
      table->query = lower_query(context, part);
    } else if (part.symbol == sym::select) {
      if (!context.has(Feature::kOptionalAs))
        context.refuse(context.token(part).span, "expected `as` before the query",
                       "or is a `;` missing between two statements?");
      table->query = lower_select(context, part);
    }
  }
  for (const ast::Identifier& name : parts.primary_key) {
    if (ast::ColumnDefinition* column = parts.find(name)) column->not_null = true;
  }
  table->columns = context.arena.copy(parts.columns);
  table->keys = context.arena.copy(parts.keys);
  table->like = context.arena.copy(parts.like);
  const bool has_holes =
      std::ranges::any_of(parts.columns, [](const auto& column) { return column.name.hole.has_value(); });
  // With no list after WITH PARTITION COLUMNS, the files' paths give those columns.
  const bool lists_all = !skips(context, node, "of") && !(table->external && skips(context, node, "columns"));
  const bool is_described = (node.has(sym::tableElements) && lists_all) || !parts.like.empty();
  table->open = has_holes || (table->query == nullptr && (!is_described || context.doubt_in(statement.span)));
  return table;
}

const ast::Statement* lower_create_function(Context& context, const TreeNode& statement) {
  const TreeNode& node = statement.get(sym::createFunction);
  const TreeNode& signature = node.get(sym::signature);
  auto* const function = context.make<ast::CreateFunction>(statement.span);
  function->name = lower_table_name(context, signature.first());
  function->aggregate = context.has_word(node.first(), "aggregate");
  function->temporary = skips(context, statement, "temp") || skips(context, statement, "temporary");
  function->returns_table = context.has_word(node.first(), "table");
  std::vector<ast::FunctionParameter> parameters;
  std::vector<ast::ColumnDefinition> columns;
  for (const TreeNode& parameter : signature) {
    if (parameter.symbol == sym::parameter) lower_parameter(context, parameter, parameters, columns);
  }
  if (const TreeNode* returns = node.find(sym::RETURNS)) {
    function->returns = lower_type(context, returns->next().first());
    function->returns_table |= context.has_word(*returns, "setof");
  }
  if (const TreeNode* returns = node.find(sym::returnsTable)) {
    function->returns_table = true;
    add_returned_columns(context, *returns, columns);
  }
  function->parameters = context.arena.copy(parameters);
  function->columns = context.arena.copy(columns);
  return function;
}

const ast::Statement* lower_alter_table(Context& context, const TreeNode& alter_table) {
  if (const TreeNode* query = alter_table.find(sym::query)) {
    auto* const view = context.make<ast::CreateTable>(alter_table.span);
    view->form = ast::RelationForm::kView;
    view->name = lower_table_name(context, alter_table.get(sym::tableName));
    view->query = lower_query(context, *query);
    return view;
  }
  std::vector<ast::AlterAction> actions;
  for (const TreeNode& action : alter_table) {
    if (action.symbol == sym::alterAction) lower_alter_action(context, action, actions);
  }
  if (actions.empty()) return context.make<ast::SkippedStatement>(alter_table.span);
  auto* const alter = context.make<ast::AlterTable>(alter_table.span);
  alter->name = lower_table_name(context, alter_table.get(sym::tableName));
  alter->actions = context.arena.copy(actions);
  return alter;
}

}  // namespace headwater::parser
