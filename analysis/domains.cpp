#include "analysis/domains.h"

#include <algorithm>
#include <array>

namespace headwater::analysis {
namespace {

using ast::ExprKind;
using semantic::Domain;

/// Their result has the unit of their first argument.
constexpr auto kKeepUnit = std::to_array<std::string_view>(
    {"abs", "any_value", "avg", "coalesce", "first_value", "greatest", "ifnull", "lag", "last_value", "lead",
     "least", "max", "median", "min", "nullif", "nvl", "round", "sum"});

const Domain* find_domain(const Tree& tree, Name relation, Name column) {
  const semantic::Schema* const schema = relation.empty() ? nullptr : tree.schema_of(relation);
  if (schema == nullptr) return nullptr;
  const auto found = std::ranges::find(schema->domains, column, &Domain::column);
  return found == schema->domains.end() ? nullptr : &*found;
}

bool keeps_unit(const Expression& value) {
  if (value.children.empty()) return false;
  if (value.kind == ExprKind::kCall) return std::ranges::contains(kKeepUnit, value.name.text());
  // To add hours to a time may be the very way to another time zone.
  const bool is_sum = value.kind == ExprKind::kBinary && (value.name == "+" || value.name == "-");
  return value.kind == ExprKind::kCast || (is_sum && is_number(value.type.kind()));
}

}  // namespace

bool reads_domains(const Tree& tree) {
  return std::ranges::any_of(tree.tables, [](const resolved::Table& table) {
    return table.schema && !table.schema->domains.empty();
  });
}

const Domain* domain_of(const Tree& tree, const Root& root) {
  return find_domain(tree, root.relation, root.column);
}

const Domain* unit_of(const Tree& tree, const Root& root) {
  Root next = root;
  for (int depth = 0; depth < kMaxFollowedDepth && next.expression != nullptr && keeps_unit(*next.expression);
       ++depth)
    next = root_of(tree, tree.child(*next.expression, 0));
  const Domain* const domain = domain_of(tree, next);
  return domain != nullptr && !domain->unit.empty() ? domain : nullptr;
}

std::vector<Domain> inherited_domains(const semantic::BoundStatement& statement) {
  const Tree& tree = *statement.tree;
  std::vector<Domain> domains;
  if (!tree.shows_result || !reads_domains(tree)) return domains;
  const Query& result = tree[tree.result];
  const auto has_domain = [&](const semantic::ColumnSource& source) {
    return find_domain(tree, source.relation, source.column.lower()) != nullptr;
  };
  for (std::size_t position = 0; position < std::min(statement.columns.size(), result.columns.size());
       ++position) {
    if (std::ranges::none_of(statement.columns[position].sources, has_domain)) continue;
    const Root root = root_of_output(tree, result, position);
    const Domain* const whole = domain_of(tree, root);
    const Domain* const from = whole != nullptr ? whole : unit_of(tree, root);
    if (from == nullptr) continue;
    Domain& domain = domains.emplace_back(*from);
    domain.column = name_of(tree, result.columns[position]);
    if (whole == nullptr) domain.values.clear();
  }
  return domains;
}

}  // namespace headwater::analysis
