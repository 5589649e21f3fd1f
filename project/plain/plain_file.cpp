#include "project/plain/plain_file.h"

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

}  // namespace

std::size_t PlainFile::target_at(std::size_t position) const {
  std::size_t first = position;
  while (first > 0 && statements[first - 1] == statements[position]) --first;
  return position - first;
}

PlainFilePtr parse_plain_file(SourceFilePtr source, const semantic::Dialect& dialect) {
  auto file = std::make_shared<PlainFile>();
  file->script = parser::parse(source->text(), dialect.syntax());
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
