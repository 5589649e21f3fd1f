#include <algorithm>
#include <set>
#include <utility>

#include "analysis/nulls.h"
#include "analysis/roots.h"
#include "base/format.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::not_in_nullable {
namespace {

using ast::ExprKind;

constexpr Rule kRule{"not-in-nullable", Severity::kWarning};

/// Looks for a reason to expect nulls in a column. A column of which nothing is known gives no reason.
class NullSearch {
 public:
  explicit NullSearch(const Tree& tree) : tree_(tree) {}

  std::optional<Problem::Note> in_output(const Query& query, std::size_t position, int depth = 0) {
    if (depth > kMaxFollowedDepth || position >= query.columns.size() || query.by_name ||
        !visited_.emplace(&query, position).second) {
      return std::nullopt;
    }
    for (const QueryId arm : query.arms) {
      if (auto reason = in_output(tree_[arm], position, depth + 1)) return reason;
    }
    if (query.kind != Query::Kind::kSelect || query.having) return std::nullopt;
    const Output output = output_of(tree_, query, position);
    if (output.expression) {
      const Expression& value = tree_[output.expression];
      if (value.type.never_null()) return std::nullopt;
      if (makes_null(value) && !query.where) return Problem::Note{"this can give null", value.span};
    }
    return output.column ? in_column(query, *output.column, depth) : std::nullopt;
  }

 private:
  static bool makes_null(const Expression& value) {
    const bool lacks_else =
        value.kind == ExprKind::kCase && value.children.size() % 2 == (value.has_operand ? 1 : 0);
    return is_null_literal(value) || lacks_else || (value.kind == ExprKind::kCall && value.name == "nullif");
  }

  std::optional<Problem::Note> in_column(const Query& select, Column column, int depth) {
    if (is_filtered(select, column)) return std::nullopt;
    for (const resolved::Join& join : select.joins) {
      if (std::ranges::contains(optional_sources(join), column.source) && !select.where)
        return Problem::Note{"this join can leave it null", join.keyword};
    }
    const Query* const body = body_of(tree_, column.source);
    if (body == nullptr) return find_null_test(root_of(tree_, column));
    const std::optional<std::size_t> position = position_in(tree_, *body, column.name);
    return position ? in_output(*body, *position, depth + 1) : std::nullopt;
  }

  /// Another place where the statement expects a null in the same column of a table.
  std::optional<Problem::Note> find_null_test(const Root& column) const {
    for (const Expression& test : tree_.expressions) {
      if (test.children.empty() || (test.name != "is null" && test.name != "coalesce")) continue;
      const Expression& tested = tree_.child(test, 0);
      const Root root = root_of(tree_, tested);
      if (!root.relation.empty() && root.relation == column.relation && root.column == column.column &&
          !is_optional(tested.source))
        return Problem::Note{"this expects a null in it", test.span};
    }
    return std::nullopt;
  }

  /// A test for null then only asks whether there was a match.
  bool is_optional(SourceId source) const {
    return source && std::ranges::any_of(tree_[tree_[source].owner].joins, [&](const resolved::Join& join) {
             return std::ranges::contains(optional_sources(join), source);
           });
  }

  /// Any condition that reads the column may be there to keep its nulls out.
  bool is_filtered(const Query& select, Column column) const {
    const auto reads_it = [&](ExpressionId condition) {
      std::vector<Column> columns;
      return condition && (!collect_columns(tree_, select, tree_[condition], columns) ||
                           std::ranges::contains(columns, column));
    };
    return reads_it(select.where) || std::ranges::any_of(select.joins, [&](const resolved::Join& join) {
             return join.kind == ast::JoinKind::kInner &&
                    (reads_it(join.condition) || std::ranges::contains(join.using_columns, column.name,
                                                                       [](const resolved::UsingColumn& each) {
                                                                         return each.name.lower();
                                                                       }));
           });
  }

  const Tree& tree_;
  std::set<std::pair<const Query*, std::size_t>> visited_;
};

void check_subquery(const Statement& statement, const Expression& test, const Query& subquery) {
  const Tree& tree = statement.tree;
  if (subquery.columns.size() != 1 || test.children.size() != 1) return;
  std::optional<Problem::Note> reason = NullSearch(tree).in_output(subquery, 0);
  if (!reason) return;
  const resolved::Definition& column = tree[subquery.columns.front()];
  const std::string name = statement.code(!column.expression ? subquery.span : tree[column.expression].span);
  statement.report({.rule = kRule,
                    .span = test.span,
                    .message = formatted("one null in {} makes this NOT IN keep no rows", name),
                    .help = "use NOT EXISTS, or filter the nulls out of the subquery",
                    .notes = {std::move(*reason)}});
}

void check_list(const Statement& statement, const Expression& test) {
  for (std::size_t position = 1; position < test.children.size(); ++position) {
    const Expression& item = statement.tree.child(test, position);
    if (!is_null_literal(item)) continue;
    return statement.report({.rule = kRule,
                             .span = item.span,
                             .message = formatted("with a null in its list, NOT IN is never true for {}",
                                                  statement.code(statement.tree.child(test, 0).span)),
                             .help = "leave the null out: NOT IN drops null values anyway"});
  }
}

void check_rule(const Statement& statement) {
  // What a hole hides may keep the nulls out.
  if (statement.bound.gap) return;
  const Tree& tree = statement.tree;
  for (const Expression& value : tree.expressions) {
    const bool has_not_before = value.kind == ExprKind::kUnary && value.name == "not";
    const Expression& test = has_not_before ? tree.child(value, 0) : value;
    if (test.kind != ExprKind::kQuantified || test.name != "in" || test.negated == has_not_before) continue;
    if (test.query) {
      check_subquery(statement, test, tree[test.query]);
    } else if (test.negated) {
      check_list(statement, test);
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "NOT IN compares with values that can be null.",
         R"(`x not in (1, null)` is never true, so one null empties the result. A subquery's column is suspect if an outer join, `nullif` or a CASE with no
ELSE gives it, or if the same statement tests it for null elsewhere. That a column merely could hold a null is not enough.)",
         {"select name from customers where id not in (select nullif(customer_id, 0) from orders)"},
         {"select name from customers c where not exists (select 1 from orders o where o.customer_id = "
          "c.id)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::not_in_nullable
