#include <algorithm>
#include <map>

#include "analysis/expressions.h"
#include "base/text.h"
#include "base/unknown.h"
#include "lint/duplicate_row.h"
#include "lint/promises.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::duplicate_row {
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
  const std::size_t width = tree[source].columns.size();
  for (int depth = 0; depth < kMaxFollowedDepth && tree[source].query; ++depth) {
    const Query& body = tree[tree[source].query];
    if (body.columns.size() != width) break;
    if (!body.cells.empty()) return &body;
    if (!keeps_every_row(body) || body.where || body.sources.size() != 1 ||
        body.columns != tree[body.sources.front()].columns)
      break;
    source = body.sources.front();
  }
  return nullptr;
}

/// `unique` are the columns of the source in which no two rows may agree, if the promise is to hold.
void check_values(const Statement& statement, const Promise& promise, SourceId source,
                  std::span<const Name> unique) {
  const Tree& tree = statement.tree;
  const Query* const values = values_of(tree, source);
  if (values == nullptr || unique.empty()) return;
  const std::vector<DefinitionId>& columns = tree[source].columns;
  std::vector<std::size_t> positions;
  for (const Name column : unique) {
    const auto found =
        std::ranges::find(columns, column, [&](DefinitionId each) { return name_of(tree, each); });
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
                      .message = duplicate_row_message(key, promise.key->columns),
                      .notes = {{"the first", first->second}}});
  }
}

void check_promise(const Statement& statement, const Promise& promise) {
  const Tree& tree = statement.tree;
  const Query& select = *promise.select;
  const auto promised_of = [&](SourceId source) {
    std::vector<Name> names;
    for (const Column column : promise.columns) {
      if (column.source == source) names.push_back(column.name);
    }
    return names;
  };
  if (select.sources.size() == 1)
    return check_values(statement, promise, select.sources.front(), promised_of(select.sources.front()));
  for (const resolved::Join& join : select.joins) {
    if (join.right.size() != 1 || join.kind > ast::JoinKind::kLeft || !join.condition) continue;
    const SourceId joined = join.right.front();
    std::vector<Column> read;
    if (!collect_columns(tree, select, tree[join.condition], read)) continue;
    // Two rows that agree in all that the join reads match the same rows.
    std::vector<Name> unique = promised_of(joined);
    for (const Column column : read) {
      if (column.source == joined && !std::ranges::contains(unique, column.name))
        unique.push_back(column.name);
    }
    check_values(statement, promise, joined, unique);
  }
}

void check_rule(const Statement& statement) {
  if (std::ranges::all_of(statement.tree.queries, [](const Query& query) { return query.cells.empty(); }))
    return;
  for (const Promise& promise : follow_promises(statement)) {
    if (promise.key->is_grain && !promise.select->where) check_promise(statement, promise);
  }
}

const Registration kRegistration({
    .rule = kDuplicateRow,
    .page =
        {Topic::kWrongNumbers,
         "VALUES or a seed repeats a key that a test wants to be unique.",
         R"(The test fails only after the table is built, and a join to it doubles rows meanwhile. A list that the tested model
joins counts too.)",
         {R"(# models/schema.yml
models: [{name: rates, columns: [{name: currency, data_tests: [unique]}]}])",
          R"(-- models/rates.sql
select * from (values ('EUR', 1.0), ('USD', 1.1), ('EUR', 1.2)) as t (currency, rate))"},
         {R"(-- models/rates.sql
select * from (values ('EUR', 1.0), ('USD', 1.1), ('GBP', 1.2)) as t (currency, rate))"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::duplicate_row
