#include "frontends/dbt/render/seed_query.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>
#include <variant>

#include "base/text.h"
#include "engine/schemas.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/result_table.h"
#include "parser/parse.h"
#include "project/csv_fields.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// The first alternative is NULL.
using Cell = std::variant<std::monostate, std::int64_t, std::string>;
using Row = std::vector<Cell>;

/// Makes the result of the call that asked unknown.
[[noreturn]] void give_up() { jinja::fail_unknown(UnknownReason::kWarehouseCall); }

void require(bool is_understood) {
  if (!is_understood) give_up();
}

std::int64_t integer_of(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  require(error == std::errc() && end == text.end());
  return number;
}

Value value_of(const Cell& cell) {
  if (const auto* const number = std::get_if<std::int64_t>(&cell)) return *number;
  return std::holds_alternative<std::string>(cell) ? Value(std::get<std::string>(cell)) : Value::none();
}

bool is_count(const ast::Expr& expr) {
  const auto* const call = expr.as<ast::Call>();
  return call != nullptr && call->name.back().name.lower() == "count" && call->window == nullptr &&
         call->filter == nullptr && call->arguments.size() == 1 &&
         call->arguments.front().value->kind == ast::ExprKind::kStar;
}

class SeedQuery {
 public:
  SeedQuery(const ast::Select& select, const semantic::Schema& schema) : select_(select), schema_(schema) {}

  std::vector<std::vector<Value>> run(std::string_view csv, std::string_view delimiter) const {
    std::vector<Group> groups = read_groups(csv, delimiter);
    // An empty answer is never a stand-in for rows that a hook or another tool loads.
    require(!groups.empty());
    for (const ast::OrderItem& key : std::views::reverse(select_.order_by)) {
      const ast::Expr& expr = item_for(*key.value);
      std::ranges::stable_sort(groups, [&](const Group& left, const Group& right) {
        return key.descending ? evaluate(expr, right) < evaluate(expr, left)
                              : evaluate(expr, left) < evaluate(expr, right);
      });
    }
    // Which rows a limit keeps hangs on ties and on the engine's collation.
    if (select_.limit != nullptr) require(evaluate(*select_.limit, {}) >= Cell(std::ssize(groups)));

    std::vector<std::vector<Value>> rows;
    for (const Group& group : groups) {
      std::vector<Value>& row = rows.emplace_back();
      for (const ast::SelectItem& item : select_.items) row.push_back(value_of(evaluate(*item.value, group)));
    }
    return rows;
  }

 private:
  /// The rows that become one row of the result.
  struct Group {
    std::vector<std::string> first;
    std::int64_t count = 1;
  };

  std::vector<Group> read_groups(std::string_view csv, std::string_view delimiter) const {
    std::vector<const ast::Expr*> keys;
    for (const ast::Expr* const key : select_.group_by) keys.push_back(&item_for(*key));
    require(keys.empty() || !select_.distinct);
    for (const ast::SelectItem& item : select_.items) {
      require(!is_count(*item.value) || !select_.group_by.empty());
      if (select_.distinct) keys.push_back(item.value);
    }

    std::vector<Group> groups;
    std::map<Row, std::size_t> positions;
    CsvFields fields(csv, delimiter);
    for (bool is_header = true; fields.skip_blank_lines(), !fields.at_end(); is_header = false) {
      Group row;
      do row.first.emplace_back(fields.next());
      while (!fields.row_ended());
      if (is_header || (select_.where != nullptr && !passes(*select_.where, row))) continue;
      Row key;
      for (const ast::Expr* const expr : keys) key.push_back(evaluate(*expr, row));
      const std::size_t position =
          keys.empty() ? groups.size() : positions.emplace(key, groups.size()).first->second;
      if (position == groups.size()) {
        groups.push_back(std::move(row));
      } else {
        ++groups[position].count;
      }
    }
    return groups;
  }

  /// The select item that a position or an alias stands for, or else the key itself.
  const ast::Expr& item_for(const ast::Expr& key) const {
    if (const auto* const literal = key.as<ast::Literal>()) {
      const std::int64_t position = integer_of(literal->text);
      require(position >= 1 && position <= std::ssize(select_.items));
      return *select_.items[static_cast<std::size_t>(position - 1)].value;
    }
    const auto* const column = key.as<ast::ColumnRef>();
    for (const ast::SelectItem& item : select_.items) {
      if (column != nullptr && item.alias.name.lower() == column->parts.front().name.lower())
        return *item.value;
    }
    return key;  // NOLINT(bugprone-return-const-ref-from-parameter): the tree outlives the call.
  }

  Cell evaluate(const ast::Expr& expr, const Group& row) const {
    if (is_count(expr)) return row.count;
    if (const auto* const literal = expr.as<ast::Literal>()) {
      if (literal->literal == ast::LiteralKind::kString) return std::string(literal->text);
      return integer_of(literal->text);
    }
    const auto* const column = expr.as<ast::ColumnRef>();
    if (column == nullptr) give_up();
    const std::optional<std::size_t> position = engine::position_of(schema_, column->parts.back().name);
    if (!position || *position >= row.first.size()) give_up();
    const std::string& text = row.first[*position];
    if (text.empty()) return {};
    // Adapters differ on whether these are NULL.
    require(!trim(text).empty() && !equals_ignoring_case(trim(text), "null"));
    const semantic::TypeKind kind = schema_.columns[*position].type.kind();
    if (kind == semantic::TypeKind::kText) return text;
    require(kind == semantic::TypeKind::kInteger || kind == semantic::TypeKind::kDecimal);
    return integer_of(text);
  }

  bool compares(const ast::Expr& left, const ast::Expr& right, const Group& row, bool wants_equal) const {
    const Cell first = evaluate(left, row);
    const Cell second = evaluate(right, row);
    if (first == Cell() || second == Cell()) return false;
    require(first.index() == second.index());
    return (first == second) == wants_equal;
  }

  bool passes(const ast::Expr& condition, const Group& row) const {
    if (const auto* const chain = condition.as<ast::Logical>()) {
      const auto holds = [&](const ast::Expr* operand) { return passes(*operand, row); };
      return chain->is_and ? std::ranges::all_of(chain->operands, holds)
                           : std::ranges::any_of(chain->operands, holds);
    }
    if (const auto* const test = condition.as<ast::Is>(); test != nullptr && test->test == ast::IsTest::kNull)
      return (evaluate(*test->operand, row) == Cell()) != test->negated;
    if (const auto* const list = condition.as<ast::Quantified>()) {
      require(list->quantifier == ast::Quantifier::kIn && !list->list.empty());
      const auto matches = [&](const ast::Expr* item) {
        return compares(*list->operand, *item, row, !list->negated);
      };
      return list->negated ? std::ranges::all_of(list->list, matches)
                           : std::ranges::any_of(list->list, matches);
    }
    const auto* const binary = condition.as<ast::Binary>();
    if (binary == nullptr) give_up();
    require(binary->op.op == ast::Operator::kEqual || binary->op.op == ast::Operator::kNotEqual);
    return compares(*binary->left, *binary->right, row, binary->op.op == ast::Operator::kEqual);
  }

  const ast::Select& select_;
  const semantic::Schema& schema_;
};

/// Null unless the script is one SELECT of one table, with no clause but those that `SeedQuery` runs.
const ast::Select* simple_select(const parser::Script& script) {
  if (script.statements.size() != 1 || !script.problems.empty()) return nullptr;
  const auto* const query = script.statements.front()->as<ast::QueryStatement>();
  const auto* const select = query == nullptr ? nullptr : query->query->as<ast::Select>();
  if (select == nullptr || select->from.size() != 1) return nullptr;
  const bool has_more = !select->with.ctes.empty() || select->having != nullptr ||
                        select->qualify != nullptr || select->offset != nullptr || select->group_by_all ||
                        select->order_by_all || !select->distinct_on.empty() || !select->connect_by.empty();
  const ast::Table& table = *select->from.front();
  return has_more || table.kind != ast::TableKind::kName || !table.alias.columns.empty() ? nullptr : select;
}

std::vector<std::string> names_of(const ast::Select& select, const semantic::NameRules& rules) {
  std::vector<std::string> names;
  for (const ast::SelectItem& item : select.items) {
    const auto* const column = item.value->as<ast::ColumnRef>();
    const ast::Identifier& name = item.alias.empty() && column != nullptr ? column->parts.back() : item.alias;
    require(!name.empty());
    names.push_back(rules.stored(name.name, name.quoted).str());
  }
  return names;
}

Value run_on_seed(Context& context, std::string_view sql, const ManifestNode& seed,
                  std::string_view printed) {
  const semantic::Dialect& dialect = *context.project().dialect;
  const parser::Script script = parser::parse(sql, dialect.syntax());
  const ast::Select* const select = simple_select(script);
  if (select == nullptr) give_up();
  const ast::Path table = select->from.front()->get<ast::TableName>().name;
  require(table.front().span.to(table.back().span).in(sql) == printed);

  const Node& node = *seed.node;
  const Json& config = *seed.discovery->config;
  context.log.add(ReadKind::kSeedRows, {}, node.id);
  // A hook may load other rows.
  const Json* const hooks = find_member(config, "post-hook");
  require((hooks == nullptr || hooks->empty()) && !node.schema->open && node.definition.file);
  return result_table(names_of(*select, dialect.names()),
                      SeedQuery(*select, *node.schema)
                          .run(node.definition.file->text(), text_member(config, "delimiter").value_or(",")));
}

}  // namespace

Value answer_from_seed(Context& context, const Value& sql) {
  Value unknown = Value::unknown(UnknownReason::kWarehouseCall);
  if (context.execution == nullptr || !sql.is_string() || sql.unknown_reason()) return unknown;
  for (const PrintedRelation& printed : context.execution->result.relations) {
    const ManifestNode* const node = context.execution->manifest.find(printed.id);
    if (node == nullptr || node->node->kind != NodeKind::kSeed || !sql.as_string().contains(printed.text))
      continue;
    try {
      return run_on_seed(context, sql.as_string(), *node, printed.text);
    } catch (const jinja::Error& error) {
      if (!error.unknown) throw;
    }
  }
  return unknown;
}

}  // namespace headwater::dbt
