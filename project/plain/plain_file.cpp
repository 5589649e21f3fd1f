#include "project/plain/plain_file.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::project {
namespace {

/// A statement that we could not follow still counts as the query or definition that it starts to be, so that
/// its readers find an open relation.
semantic::StatementOutline outline_unfollowed(const ast::UnfollowedStatement& statement,
                                              const semantic::Dialect& dialect) {
  if (statement.target.empty())
    return {.effect = statement.is_query ? semantic::Effect::kQuery : semantic::Effect::kNone};
  semantic::ObjectName target{.span = statement.target.front().span.to(statement.target.back().span)};
  for (const ast::Identifier& part : statement.target)
    target.parts.push_back(dialect.names().stored(part.name, part.quoted));
  return {.effect = semantic::Effect::kDefine, .target = std::move(target)};
}

/// Null unless it is an ALTER TABLE that leaves the table its name.
const ast::AlterTable* as_change_of_columns(const ast::Statement* statement) {
  const auto* const alter = statement->as<ast::AlterTable>();
  const bool renames = alter != nullptr && std::ranges::contains(alter->actions, ast::AlterKind::kRenameTable,
                                                                 &ast::AlterAction::kind);
  return renames ? nullptr : alter;
}

bool alter_same_table(const ast::Statement* first, const ast::Statement* second) {
  const ast::AlterTable* const left = as_change_of_columns(first);
  const ast::AlterTable* const right = as_change_of_columns(second);
  return left != nullptr && right != nullptr &&
         std::ranges::equal(left->name, right->name,
                            [](const ast::Identifier& one, const ast::Identifier& other) {
                              return one.name == other.name && one.quoted == other.quoted;
                            });
}

/// Makes one statement of those in a row that alter the same table. Each statement leaves a version of the
/// table with all its columns, and nothing can read the versions between these.
void join_alters(parser::Script& script) {
  std::vector<const ast::Statement*> statements;
  for (const auto run : script.statements | std::views::chunk_by(alter_same_table)) {
    statements.push_back(run.front());
    if (run.size() == 1) continue;
    std::vector<ast::AlterAction> actions;
    for (const ast::Statement* statement : run)
      std::ranges::copy(statement->get<ast::AlterTable>().actions, std::back_inserter(actions));
    ast::AlterTable joined = run.front()->get<ast::AlterTable>();
    joined.span.end = run.back()->span.end;
    joined.actions = script.arena.copy(actions);
    statements.back() = script.arena.make(joined);
  }
  script.statements = std::move(statements);
}

}  // namespace

std::size_t PlainFile::target_at(std::size_t position) const {
  std::size_t first = position;
  while (first > 0 && statements[first - 1] == statements[position]) --first;
  return position - first;
}

PlainFilePtr parse_plain_file(SourceFilePtr source, const semantic::Dialect& dialect) {
  auto file = std::make_shared<PlainFile>();
  file->script = parser::parse(source->text(), dialect.syntax());
  join_alters(file->script);
  for (const ast::Statement* statement : file->script.statements) {
    const auto* const unfollowed = statement->as<ast::UnfollowedStatement>();
    semantic::StatementOutline outline = unfollowed != nullptr
                                             ? outline_unfollowed(*unfollowed, dialect)
                                             : semantic::outline(*statement, source->text(), dialect);
    std::vector<semantic::ObjectName> more_targets = std::exchange(outline.more_targets, {});
    file->outlines.push_back(outline);
    for (semantic::ObjectName& target : more_targets)
      file->outlines.emplace_back(outline).target = std::move(target);
    file->statements.resize(file->outlines.size(), statement);
  }
  file->source = std::move(source);
  return file;
}

}  // namespace headwater::project
