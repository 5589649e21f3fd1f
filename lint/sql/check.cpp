#include "lint/sql/check.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "lint/levels.h"
#include "lint/rules.h"
#include "lint/sql/keys.h"
#include "lint/sql/tags.h"
#include "parser/ast_statement.h"
#include "project/project.h"

namespace headwater::lint {
namespace {

struct Check {
  Rule rule;
  void (*run)(const Statement&);
  bool needs_all_text = false;  ///< What a hole hides could prove it wrong.
};

constexpr auto kChecks = std::to_array<Check>({
    {rules::kIntegerDivision, check_integer_division},
    {rules::kNotInNullable, check_not_in_nullable, true},
    {rules::kNullComparison, check_null_comparison},
    {rules::kOuterJoinUndone, check_outer_join_undone},
    {rules::kUnionMisaligned, check_union_misaligned},
    {rules::kUnusedCte, check_unused_cte, true},
});

Keys keys_of(const Statement& statement, const ast::Statement& syntax, KeyFinder& finder) {
  Keys keys;
  const auto* const create = syntax.as<ast::CreateTable>();
  if (create != nullptr) {
    for (const ast::List<ast::Identifier> columns : create->keys) {
      semantic::Key key;
      for (const ast::Identifier& column : columns) key.columns.push_back(column.name.lower());
      add_key(keys, std::move(key));
    }
  }
  const bool shows_query =
      create != nullptr ? create->columns.empty() : syntax.kind == ast::StatementKind::kQuery;
  if (shows_query && statement.detail.result != kNone) {
    for (const semantic::Key& key : finder.of_query(statement.detail.queries[statement.detail.result]))
      add_key(keys, key);
  }
  return keys;
}

}  // namespace

semantic::SchemaPtr check_statement(const Statement& statement, const ast::Statement& syntax, Name own_table,
                                    bool has_syntax_errors) {
  const project::LintSettings& settings = *statement.project.settings.lint;
  const bool has_all_text = !statement.bound.gap && !has_syntax_errors;
  for (const Check& check : kChecks) {
    if ((check.needs_all_text ? has_all_text : !has_syntax_errors) && is_wanted(settings, check.rule))
      check.run(statement);
  }
  Keys keys;
  if (has_all_text && is_wanted(settings, rules::kJoinFanOut)) {
    KeyFinder finder(statement);
    check_join_fan_out(statement, finder);
    keys = keys_of(statement, syntax, finder);
  }
  std::vector<semantic::ColumnTag> tags = inherited_tags(statement, own_table);
  if (keys.empty() && tags.empty()) return statement.bound.schema;
  semantic::Schema schema = *statement.bound.schema;
  schema.keys = std::move(keys);
  schema.tags = std::move(tags);
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

}  // namespace headwater::lint
