#include <algorithm>
#include <map>

#include "analysis/expressions.h"
#include "base/format.h"
#include "base/text.h"
#include "base/unknown.h"
#include "lint/duplicate_row.h"
#include "lint/promises.h"
#include "lint/registry.h"
#include "lint/statement.h"
#include "lint/template_text.h"

namespace headwater::lint {
namespace {

using ast::ExprKind;

/// Equal for two literals of the same value. Empty for a null, and for anything that is no literal.
std::string value_of(const Statement& statement, const Expression& cell) {
  if (cell.kind == ExprKind::kCast) return value_of(statement, statement.tree.child(cell, 0));
  if (cell.kind != ExprKind::kLiteral || is_null_literal(cell) || has_hole(cell.literal)) return {};
  const std::string_view written = cell.span.in(statement.text);
  return is_digit(written.front()) ? to_lower(written) : std::string(written);
}

/// The VALUES whose rows a source gives unchanged, if any.
const Query* values_of(const Tree& tree, SourceId source) {
  const QueryId body = tree[source].query;
  return body && !tree[body].cells.empty() && tree[body].columns.size() == tree[source].columns.size()
             ? &tree[body]
             : nullptr;
}

void check_promise(const Statement& statement, const Promise& promise) {
  const Tree& tree = statement.tree;
  const SourceId source = promise.select->sources.front();
  const Query* const values = values_of(tree, source);
  if (values == nullptr) return;
  const std::vector<DefinitionId>& columns = tree[source].columns;
  std::vector<std::size_t> positions;
  for (const Column column : promise.columns) {
    const auto found =
        std::ranges::find(columns, column.name, [&](DefinitionId each) { return name_of(tree, each); });
    if (found == columns.end()) return;
    positions.push_back(static_cast<std::size_t>(found - columns.begin()));
  }
  std::map<std::vector<std::string>, Span> seen;
  for (std::size_t row = 0; row + columns.size() <= values->cells.size(); row += columns.size()) {
    std::vector<std::string> key;
    key.reserve(positions.size());
    for (const std::size_t position : positions)
      key.push_back(value_of(statement, tree[values->cells[row + position]]));
    if (std::ranges::contains(key, std::string())) continue;
    const Span span = tree[values->cells[row + positions.front()]].span;
    const auto [first, is_new] = seen.try_emplace(key, span);
    if (is_new) continue;
    statement.report({.rule = kDuplicateRow,
                      .span = span,
                      .message = formatted("a second row has {}, but {} must be unique",
                                           quoted_code(join(key, ", ")), listed(promise.key->columns)),
                      .notes = {{"the first", first->second}}});
  }
}

void check_rule(const Statement& statement) {
  if (std::ranges::all_of(statement.tree.queries, [](const Query& query) { return query.cells.empty(); }))
    return;
  for (const Promise& promise : follow_promises(statement)) {
    if (promise.key->is_grain && promise.select->sources.size() == 1 && !promise.select->where)
      check_promise(statement, promise);
  }
}

const Registration kRegistration({
    .rule = kDuplicateRow,
    .page = {Topic::kWrongNumbers,
             "VALUES or a seed repeats a key that a test wants to be unique.",
             R"(The test fails only after the table is built, and a join to it doubles rows meanwhile.)",
             {R"(# models/schema.yml
models: [{name: rates, columns: [{name: currency, data_tests: [unique]}]}])",
              R"(-- models/rates.sql
select * from (values ('EUR', 1.0), ('USD', 1.1), ('EUR', 1.2)) as t (currency, rate))"},
             {R"(-- models/rates.sql
select * from (values ('EUR', 1.0), ('USD', 1.1), ('GBP', 1.2)) as t (currency, rate))"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint
