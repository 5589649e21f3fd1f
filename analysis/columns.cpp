#include "analysis/columns.h"

#include "analysis/expressions.h"

#include <algorithm>

namespace headwater::analysis {

using ast::ExprKind;
using Kind = resolved::Definition::Kind;

Name table_of(const Tree& tree, SourceId source) {
  const DefinitionId definition = tree[source].definition;
  if (!definition || tree[definition].kind != Kind::kTable) return {};
  // A list of column aliases makes other columns of it.
  const std::vector<DefinitionId>& columns = tree[source].columns;
  return columns.empty() || tree[columns.front()].kind == Kind::kTableColumn ? tree[definition].relation
                                                                             : Name();
}

const Query* body_of(const Tree& tree, SourceId source) {
  const QueryId body = tree[source].query;
  return body && tree[body].columns == tree[source].columns ? &tree[body] : nullptr;
}

std::optional<Column> column_of(const Tree& tree, const Expression& value) {
  const Expression* named = &value;
  while (named->item) named = &tree[named->item];
  return named->source ? std::optional(Column{named->source, named->name.lower()}) : std::nullopt;
}

bool collect_columns(const Tree& tree, const Query& query, const Expression& value,
                     std::vector<Column>& columns) {
  if (value.kind == ExprKind::kUnknown) return false;
  if (value.kind != ExprKind::kColumnRef) {
    return std::ranges::all_of(
        value.children, [&](ExpressionId each) { return collect_columns(tree, query, tree[each], columns); });
  }
  // An alias of a computed item is not followed, since each step could double the work.
  const std::optional<Column> column = column_of(tree, value);
  if (column && &tree[tree[column->source].owner] == &query && !std::ranges::contains(columns, *column))
    columns.push_back(*column);
  return column.has_value();
}

std::optional<std::size_t> position_in(const Tree& tree, const Query& query, Name column) {
  const auto found =
      std::ranges::find(query.columns, column, [&](DefinitionId each) { return name_of(tree, each); });
  if (found == query.columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - query.columns.begin());
}

Output output_of(const Tree& tree, const Query& select, std::size_t position) {
  const DefinitionId definition = select.columns[position];
  if (!select.stars.empty()) {
    for (const SourceId source : select.sources) {
      if (std::ranges::contains(tree[source].columns, definition))
        return {.column = Column{source, name_of(tree, definition)}};
    }
  }
  const ExpressionId item = tree[definition].expression;
  return item ? Output{item, column_of(tree, tree[item])} : Output();
}

bool follow_outputs(const Tree& tree, const Query& select, std::span<const Column> outputs,
                    std::vector<Column>& columns) {
  return std::ranges::all_of(outputs, [&](Column column) {
    const std::optional<std::size_t> position = position_in(tree, select, column.name);
    const Output output = position ? output_of(tree, select, *position) : Output();
    if (output.column) columns.push_back(*output.column);
    return output.column ||
           (output.expression && !holds(tree, tree[output.expression], &Expression::windowed) &&
            collect_columns(tree, select, tree[output.expression], columns));
  });
}

bool keeps_every_row(const Query& query) {
  return query.kind == Query::Kind::kSelect && !query.grouped && !query.distinct &&
         query.distinct_on.empty() && !query.qualify && !query.limit;
}

}  // namespace headwater::analysis
