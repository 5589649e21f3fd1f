#include "frontends/plain/plain_file.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "frontends/plain/templated_sql.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::plain {
namespace {

/// A statement that we could not follow still counts as the query or definition that it starts to be, so that
/// its readers find an open relation.
semantic::StatementSummary summarize_unfollowed(const ast::UnfollowedStatement& statement,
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

/// A signature needs no tables, so it is known before any statement is in order.
void add_functions(PlainFile& file, const semantic::Dialect& dialect) {
  struct NoTables final : semantic::Environment {
    semantic::TableAnswer find_table(const semantic::ObjectName& name) override {
      return engine::undeclared_table(name);
    }
  } environment;
  for (std::size_t position = 0; position < file.summaries.size(); ++position) {
    if (file.summaries[position].effect != semantic::Effect::kFunction || !file.summaries[position].target)
      continue;
    semantic::BoundStatement bound =
        semantic::bind(*file.statements[position], file.rendering->text, dialect, environment);
    if (bound.function) file.functions.emplace_back(position, std::move(bound.function));
  }
}

/// `fault` is why its Jinja was not rendered, if it was tried.
void add_findings(PlainFile& file, const Diagnostic* fault) {
  if (file.statements.empty()) {
    for (const Problem& problem : file.script.problems)
      file.findings.push_back(engine::locate(problem, file.rendering->map));
  }
  if (!file.script.template_marker) return;
  file.findings.push_back(
      {{.rule = rules::kUnrenderedTemplate,
        .location = fault == nullptr ? file.place_of(*file.script.template_marker) : fault->location,
        .message = "this looks like a template, so the statements that use it are not checked",
        .help = fault == nullptr ? "" : "it could not be rendered: " + fault->message}});
}

}  // namespace

std::span<const Problem> PlainFile::problems_at(std::size_t position) const {
  const auto first_problem_of = [&](std::size_t statement) {
    if (statement == 0) return script.problems.begin();
    if (statement == statements.size()) return script.problems.end();
    return std::ranges::lower_bound(script.problems, statements[statement]->span.begin, {},
                                    [](const Problem& problem) { return problem.span.begin; });
  };
  return {first_problem_of(position), first_problem_of(position + 1)};
}

std::size_t PlainFile::target_at(std::size_t position) const {
  std::size_t first = position;
  while (first > 0 && statements[first - 1] == statements[position]) --first;
  return position - first;
}

std::shared_ptr<PlainFile> parse_statements(engine::RenderingPtr rendering,
                                            const semantic::Dialect& dialect) {
  auto file = std::make_shared<PlainFile>();
  file->rendering = std::move(rendering);
  const std::string_view text = file->rendering->text;
  file->script = parser::parse(text, dialect.syntax());
  join_alters(file->script);
  for (const ast::Statement* statement : file->script.statements) {
    const auto* const unfollowed = statement->as<ast::UnfollowedStatement>();
    semantic::StatementSummary summary = unfollowed != nullptr
                                             ? summarize_unfollowed(*unfollowed, dialect)
                                             : semantic::summarize(*statement, text, dialect);
    std::vector<semantic::ObjectName> more_targets = std::exchange(summary.more_targets, {});
    file->summaries.push_back(summary);
    for (semantic::ObjectName& target : more_targets)
      file->summaries.emplace_back(summary).target = std::move(target);
    file->statements.resize(file->summaries.size(), statement);
  }
  add_functions(*file, dialect);
  return file;
}

PlainFilePtr parse_plain_file(SourceFilePtr source, const semantic::Dialect& dialect,
                              const project::Json& vars) {
  const auto rendered = render_script(source, vars);
  const std::shared_ptr<PlainFile> file =
      parse_statements(rendered && *rendered
                           ? **rendered
                           : std::make_shared<const engine::Rendering>(
                                 std::string(source->text()), SourceMap::identity({source, source->whole()})),
                       dialect);
  file->source = std::move(source);
  file->is_rendered = rendered && *rendered;
  add_findings(*file, rendered && !*rendered ? &rendered->error() : nullptr);
  return file;
}

}  // namespace headwater::plain
