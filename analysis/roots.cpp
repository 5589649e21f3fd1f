#include "analysis/roots.h"

#include "analysis/expressions.h"

namespace headwater::analysis {

Root root_of(const Tree& tree, Column column) {
  for (int depth = 0; depth < kMaxFollowedDepth; ++depth) {
    const Query* const body = body_of(tree, column.source);
    if (body == nullptr) {
      const Name table = table_of(tree, column.source);
      return table.empty() ? Root() : Root{table, column.name};
    }
    const std::optional<std::size_t> position = position_in(tree, *body, column.name);
    if (body->kind != Query::Kind::kSelect || !position) return {};
    const Output output = output_of(tree, *body, *position);
    if (!output.column) return {.expression = output.expression ? &tree[output.expression] : nullptr};
    column = *output.column;
  }
  return {};
}

Root root_of(const Tree& tree, const Expression& value) {
  const Expression* named = &value;
  while (named->item) named = &tree[named->item];
  if (named->source) return root_of(tree, Column{named->source, named->name.lower()});
  return {.expression = named->kind == ast::ExprKind::kColumnRef ? nullptr : named};
}

Root root_of_output(const Tree& tree, const Query& query, std::size_t position) {
  if (query.kind != Query::Kind::kSelect) return {};
  const Output output = output_of(tree, query, position);
  if (output.column) return root_of(tree, *output.column);
  return {.expression = output.expression ? &tree[output.expression] : nullptr};
}

std::vector<semantic::JoinedColumns> joined_columns(const Tree& tree) {
  std::vector<semantic::JoinedColumns> all;
  for (const Query& select : tree.queries) {
    for (const resolved::Join& join : select.joins) {
      for (const Expression* condition : conjuncts_of(tree, join.condition)) {
        if (!is_comparison(*condition) || condition->name != "=") continue;
        const Expression& one = tree.child(*condition, 0);
        const Expression& other = tree.child(*condition, 1);
        if (one.name.lower() == other.name.lower()) continue;
        const Root left = root_of(tree, one);
        const Root right = root_of(tree, other);
        if (!left.relation.empty() && !right.relation.empty())
          all.push_back({condition->span, {left.relation, left.column}, {right.relation, right.column}});
      }
    }
  }
  return all;
}

}  // namespace headwater::analysis
