#include <algorithm>

#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::union_misaligned {
namespace {

constexpr Rule kRule{"union-misaligned", Severity::kWarning};

/// Empty for a column whose name the engine made up.
std::vector<Name> written_names(const Tree& tree, const Query& arm) {
  std::vector<Name> names;
  names.reserve(arm.columns.size());
  for (const DefinitionId column : arm.columns) {
    const resolved::Definition& definition = tree[column];
    const Expression* const value = !definition.expression ? nullptr : &tree[definition.expression];
    const bool is_made_up =
        value != nullptr && value->kind != ast::ExprKind::kColumnRef && value->span.contains(definition.span);
    names.push_back(is_made_up ? Name() : definition.name.lower());
  }
  return names;
}

/// `select a, b from t union select b, a from t` gives each pair both ways round, on purpose.
bool mirrors(const Tree& tree, const Query& first, const Query& arm, std::size_t position) {
  const auto read = [&](SourceId source) { return tree[source].definition; };
  if (arm.kind != Query::Kind::kSelect || !std::ranges::equal(first.sources, arm.sources, {}, read, read))
    return false;
  const std::optional<Column> column = output_of(tree, arm, position).column;
  return column && column->name == name_of(tree, arm.columns[position]);
}

Span place_of(const Tree& tree, const Query& arm, std::size_t position) {
  const DefinitionId column = arm.columns[position];
  for (const resolved::Star& star : arm.stars) {
    if (std::ranges::contains(star.columns, column)) return star.span;
  }
  const Span name = tree[column].span;
  return name.empty() ? arm.span : name;
}

void check_arm(const Statement& statement, const Query& first, std::span<const Name> expected,
               const Query& arm) {
  const Tree& tree = statement.tree;
  const std::vector<Name> names = written_names(tree, arm);
  for (std::size_t position = 0; position < names.size(); ++position) {
    const Name name = names[position];
    const Name wanted = expected[position];
    if (name == wanted || name.empty() || wanted.empty()) continue;
    // It is only a mix-up if both names stand once in this arm, and the first arm has this one elsewhere.
    if (std::ranges::count(expected, name) != 1 || std::ranges::count(names, name) != 1 ||
        std::ranges::count(names, wanted) != 1)
      continue;
    if (mirrors(tree, first, arm, position)) return;
    return statement.report(
        {.rule = kRule,
         .span = place_of(tree, arm, position),
         .message = formatted("`{}` ends up in the column `{}`", name.text(), wanted.text()),
         .help = "columns are matched by position: list them in the first query's order",
         .notes = {{formatted("the first query has `{}` in this position", wanted.text()),
                    place_of(tree, first, position)}}});
  }
}

void check_rule(const Statement& statement) {
  const Tree& tree = statement.tree;
  // A table that is only described may store its columns in another order.
  const auto has_known_order = [&](const Query& arm) {
    return !arm.open && arm.kind != Query::Kind::kValues &&
           std::ranges::all_of(arm.stars, [&](const resolved::Star& star) {
             return std::ranges::all_of(star.columns, [&](DefinitionId column) {
               const Name table = tree[column].relation;
               const semantic::Schema* const schema = table.empty() ? nullptr : tree.schema_of(table);
               return schema == nullptr || schema->is_inferred() || schema->is_in_order();
             });
           });
  };
  for (const Query& operation : tree.queries) {
    if (operation.arms.size() < 2 || operation.by_name) continue;
    const Query& first = tree[operation.arms.front()];
    if (!has_known_order(first)) continue;
    const std::vector<Name> expected = written_names(tree, first);
    for (const QueryId id : std::span(operation.arms).subspan(1)) {
      const Query& arm = tree[id];
      if (arm.columns.size() == expected.size() && has_known_order(arm))
        check_arm(statement, first, expected, arm);
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "The queries of a UNION have the same names in another order.",
         R"(UNION, INTERSECT and EXCEPT match columns by position, so values land in the wrong column wherever the types allow it. Reading one
table both ways round, as in `select a, b from t union select b, a from t`, is accepted.)",
         {R"(select name, email from customers
union all
select 'nobody@example.com' as email, 'Nobody' as name)"},
         {R"(select name, email from customers
union all
select 'Nobody' as name, 'nobody@example.com' as email)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::union_misaligned
