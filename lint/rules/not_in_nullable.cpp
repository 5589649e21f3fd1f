#include <algorithm>
#include <set>
#include <utility>

#include "base/format.h"
#include "lint/rules.h"
#include "lint/sql/check.h"
#include "lint/sql/conditions.h"

namespace headwater::lint {
namespace {

using ast::ExprKind;

/// Looks for a reason to expect nulls in a column. Knowing nothing of it is none.
class NullSearch {
 public:
  explicit NullSearch(const Statement& statement) : statement_(statement) {}

  std::optional<Problem::Note> in_output(const Query& query, std::size_t position, int depth = 0) {
    if (depth > kMaxFollowedDepth || position >= query.columns.size() || query.by_name ||
        !visited_.emplace(&query, position).second) {
      return std::nullopt;
    }
    for (const Index arm : query.arms) {
      if (auto reason = in_output(statement_.detail.queries[arm], position, depth + 1)) return reason;
    }
    if (query.kind != ast::QueryKind::kSelect || query.having != kNone) return std::nullopt;
    const Output output = statement_.output_of(query, position);
    if (output.expression != kNone) {
      const Expression& value = statement_.expression(output.expression);
      if (value.type.never_null()) return std::nullopt;
      if (makes_null(value) && query.where == kNone) return Problem::Note{"this can give null", value.span};
    }
    return output.column ? in_column(query, *output.column, depth) : std::nullopt;
  }

 private:
  static bool makes_null(const Expression& value) {
    return is_null_literal(value) || (value.kind == ExprKind::kCall && value.name == "nullif");
  }

  std::optional<Problem::Note> in_column(const Query& select, Column column, int depth) {
    if (is_filtered(select, column)) return std::nullopt;
    for (const Detail::Join& join : select.joins) {
      if (std::ranges::contains(optional_sources(join), column.source) && select.where == kNone)
        return Problem::Note{"this join can leave it null", join.keyword};
    }
    if (const Query* const body = statement_.body_of(column.source)) {
      const std::optional<std::size_t> position = statement_.position_in(*body, column.name);
      return position ? in_output(*body, *position, depth + 1) : std::nullopt;
    }
    const Name table = statement_.table_of(column.source);
    const semantic::Schema* const schema = table.empty() ? nullptr : statement_.schema_of(table);
    if (schema == nullptr || !may_hold_null(*schema, column.name)) return std::nullopt;
    return Problem::Note{
        .message = "nothing says that it is never null", .relation = table, .column = column.name};
  }

  static bool may_hold_null(const semantic::Schema& schema, Name name) {
    const auto column =
        std::ranges::find(schema.columns, name, [](const auto& each) { return each.name.lower(); });
    const auto is_its_key = [&](const semantic::Key& key) {
      return key.columns.size() == 1 && key.columns[0] == name;
    };
    return column != schema.columns.end() && column->type.is_known() && !column->type.never_null() &&
           std::ranges::none_of(schema.keys, is_its_key);
  }

  /// Any condition that reads the column may be there to keep its nulls out.
  bool is_filtered(const Query& select, Column column) const {
    const auto reads_it = [&](Index condition) {
      std::vector<Column> columns;
      return condition != kNone &&
             (!statement_.collect_columns(select, statement_.expression(condition), columns) ||
              std::ranges::contains(columns, column));
    };
    return reads_it(select.where) || std::ranges::any_of(select.joins, [&](const Detail::Join& join) {
             return join.kind == ast::JoinKind::kInner &&
                    (reads_it(join.condition) ||
                     std::ranges::contains(join.using_columns, column.name, &Name::lower));
           });
  }

  const Statement& statement_;
  std::set<std::pair<const Query*, std::size_t>> visited_;
};

void check_subquery(const Statement& statement, const Expression& test, const Query& subquery) {
  if (subquery.columns.size() != 1 || test.children.size() != 1) return;
  std::optional<Problem::Note> reason = NullSearch(statement).in_output(subquery, 0);
  if (!reason) return;
  const Detail::Definition& column = statement.detail.definitions[subquery.columns.front()];
  const std::string name = statement.code(
      column.expression == kNone ? subquery.span : statement.expression(column.expression).span);
  statement.report({.rule = rules::kNotInNullable,
                    .span = test.span,
                    .message = formatted("one null in {} makes this NOT IN keep no rows", name),
                    .help = "use NOT EXISTS, or filter the nulls out of the subquery",
                    .notes = {std::move(*reason)}});
}

void check_list(const Statement& statement, const Expression& test) {
  for (std::size_t position = 1; position < test.children.size(); ++position) {
    const Expression& item = statement.child(test, position);
    if (!is_null_literal(item)) continue;
    return statement.report({.rule = rules::kNotInNullable,
                             .span = item.span,
                             .message = formatted("with a null in its list, NOT IN is never true for {}",
                                                  statement.code(statement.child(test, 0).span)),
                             .help = "leave the null out: NOT IN drops null values anyway"});
  }
}

}  // namespace

void check_not_in_nullable(const Statement& statement) {
  for (const Expression& value : statement.detail.expressions) {
    const bool has_not_before = value.kind == ExprKind::kUnary && value.name == "not";
    const Expression& test = has_not_before ? statement.child(value, 0) : value;
    if (test.kind != ExprKind::kQuantified || test.name != "in" || test.negated == has_not_before) continue;
    if (test.query != kNone) {
      check_subquery(statement, test, statement.detail.queries[test.query]);
    } else if (test.negated) {
      check_list(statement, test);
    }
  }
}

}  // namespace headwater::lint
