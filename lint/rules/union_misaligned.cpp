#include <algorithm>

#include "base/format.h"
#include "lint/rules.h"
#include "lint/sql/check.h"

namespace headwater::lint {
namespace {

/// Empty for a column whose name the engine made up.
std::vector<Name> written_names(const Statement& statement, const Query& arm) {
  std::vector<Name> names;
  names.reserve(arm.columns.size());
  for (const Index column : arm.columns) {
    const Detail::Definition& definition = statement.detail.definitions[column];
    const Expression* const value =
        definition.expression == kNone ? nullptr : &statement.expression(definition.expression);
    const bool is_made_up =
        value != nullptr && value->kind != ast::ExprKind::kColumnRef && value->span.contains(definition.span);
    names.push_back(is_made_up ? Name() : definition.name.lower());
  }
  return names;
}

/// `select a, b from t union select b, a from t` gives each pair both ways round, on purpose.
bool mirrors(const Statement& statement, const Query& first, const Query& arm, std::size_t position) {
  const auto read = [&](Index source) { return statement.detail.sources[source].definition; };
  if (arm.kind != ast::QueryKind::kSelect || !std::ranges::equal(first.sources, arm.sources, {}, read, read))
    return false;
  const std::optional<Column> column = statement.output_of(arm, position).column;
  return column && column->name == statement.name_of(arm.columns[position]);
}

Span place_of(const Statement& statement, const Query& arm, std::size_t position) {
  const Index column = arm.columns[position];
  for (const Detail::Star& star : arm.stars) {
    if (std::ranges::contains(star.columns, column)) return star.span;
  }
  const Span name = statement.detail.definitions[column].span;
  return name.empty() ? arm.span : name;
}

void check_arm(const Statement& statement, const Query& first, std::span<const Name> expected,
               const Query& arm) {
  const std::vector<Name> names = written_names(statement, arm);
  for (std::size_t position = 0; position < names.size(); ++position) {
    const Name name = names[position];
    const Name wanted = expected[position];
    if (name == wanted || name.empty() || wanted.empty()) continue;
    // Each has to have a partner elsewhere, which nothing else fills.
    if (std::ranges::count(expected, name) != 1 || std::ranges::count(names, name) != 1 ||
        std::ranges::count(names, wanted) != 1)
      continue;
    if (mirrors(statement, first, arm, position)) return;
    return statement.report(
        {.rule = rules::kUnionMisaligned,
         .span = place_of(statement, arm, position),
         .message = formatted("`{}` ends up in the column `{}`", name.text(), wanted.text()),
         .help = "columns are matched by position: list them in the first query's order",
         .notes = {{formatted("the first query has `{}` in this position", wanted.text()),
                    place_of(statement, first, position)}}});
  }
}

}  // namespace

void check_union_misaligned(const Statement& statement) {
  // A table that is only described may store its columns in another order.
  const auto has_known_order = [&](const Query& arm) {
    return !arm.open && arm.kind != ast::QueryKind::kValues &&
           std::ranges::all_of(arm.stars, [&](const Detail::Star& star) {
             return std::ranges::all_of(star.columns, [&](Index column) {
               const Name table = statement.detail.definitions[column].relation;
               const semantic::Schema* const schema = table.empty() ? nullptr : statement.schema_of(table);
               return schema == nullptr || schema->origin == semantic::Schema::Origin::kInferred;
             });
           });
  };
  for (const Query& operation : statement.detail.queries) {
    if (operation.arms.size() < 2 || operation.by_name) continue;
    const Query& first = statement.detail.queries[operation.arms.front()];
    if (!has_known_order(first)) continue;
    const std::vector<Name> expected = written_names(statement, first);
    for (const Index index : std::span(operation.arms).subspan(1)) {
      const Query& arm = statement.detail.queries[index];
      if (arm.columns.size() == expected.size() && has_known_order(arm))
        check_arm(statement, first, expected, arm);
    }
  }
}

}  // namespace headwater::lint
