#include "ide/column_origin.h"

#include <algorithm>
#include <utility>

#include "engine/schemas.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;

/// Only a dependency cycle makes a longer chain.
constexpr std::size_t kMaxChain = 100'000;

std::optional<Column> passed_into(Analysis& analysis, const lineage::ColumnName& column) {
  const lineage::Relation* const relation = analysis.snapshot().find_relation(column.relation);
  if (relation == nullptr) return std::nullopt;
  const InspectedStatement* const statement = analysis.defining_statement(*relation);
  if (statement == nullptr || !tree_of(*statement).result) return std::nullopt;
  const resolved::Tree& tree = tree_of(*statement);
  const std::vector<resolved::DefinitionId>& outputs = tree[tree.result].columns;
  if (const std::optional<std::size_t> position =
          engine::position_of(*statement->bound->schema, column.column)) {
    // `create view v (a, b)` gives its own names.
    const bool keeps_name =
        *position < outputs.size() && tree[outputs[*position]].name.lower() == column.column.lower();
    return keeps_name ? std::optional<Column>(Local{statement, outputs[*position]}) : std::nullopt;
  }
  for (const semantic::StarPass& pass : statement->bound->passes) {
    const std::optional<Name> source = pass.source_of(column.column);
    if (pass.certain && source && source->lower() == column.column.lower())
      return lineage::ColumnName{pass.relation, *source};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Column> column_of(const Symbol& symbol) {
  if (const auto* const stored = symbol.as<lineage::ColumnName>()) return *stored;
  const Local* const local = symbol.as<Local>();
  return local != nullptr && local->is_column() ? std::optional<Column>(*local) : std::nullopt;
}

std::vector<resolved::DefinitionId> passed_definitions(const resolved::Tree& tree, Follow follow) {
  std::vector<resolved::DefinitionId> passed(tree.definitions.size());
  for (const resolved::DefinitionId index : ids_of(tree.definitions)) {
    const resolved::Definition& definition = tree[index];
    if (definition.kind != Kind::kColumn || !definition.expression) continue;
    const resolved::Expression& whole = tree[definition.expression];
    // A cast with no alias may be named after its column.
    const bool is_bare_cast =
        whole.kind == ast::ExprKind::kCast && definition.span == whole.span && !whole.children.empty();
    const resolved::Expression& value =
        is_bare_cast && follow == Follow::kName ? tree.child(whole, 0) : whole;
    if (value.kind != ast::ExprKind::kColumnRef || !value.definition) continue;
    const bool is_bare = definition.span.end == whole.span.end &&
                         tree[value.definition].name.lower() == definition.name.lower();
    if (is_bare || follow == Follow::kValue) passed[index.index()] = value.definition;
  }
  // A set operation takes its names from its first arm.
  for (const resolved::Query& query : tree.queries) {
    if (query.arms.empty()) continue;
    const std::vector<resolved::DefinitionId>& first = tree[query.arms.front()].columns;
    for (std::size_t position = 0; position < std::min(first.size(), query.columns.size()); ++position) {
      if (query.columns[position] != first[position])
        passed[query.columns[position].index()] = first[position];
    }
  }
  return passed;
}

std::vector<Column> upstream_chain(Analysis& analysis, const Column& start, Follow follow) {
  std::vector<Column> chain;
  std::vector<Name> relations;
  const InspectedStatement* statement = nullptr;
  std::vector<resolved::DefinitionId> passed;
  for (std::optional<Column> next = start; next && chain.size() < kMaxChain;) {
    chain.push_back(*std::exchange(next, std::nullopt));
    if (const auto* const stored = std::get_if<lineage::ColumnName>(&chain.back())) {
      if (std::ranges::contains(relations, stored->relation)) break;
      relations.push_back(stored->relation);
      next = passed_into(analysis, *stored);
      continue;
    }
    const Local local = std::get<Local>(chain.back());
    if (std::exchange(statement, local.statement) != local.statement)
      passed = passed_definitions(tree_of(*statement), follow);
    if (local.definition().kind == Kind::kTableColumn) {
      next = lineage::ColumnName{local.definition().relation, local.definition().name};
    } else if (passed[local.id.index()]) {
      next = Local{statement, passed[local.id.index()]};
    }
  }
  return chain;
}

Location place_of(Analysis& analysis, const Column& column) {
  if (const Local* const local = std::get_if<Local>(&column)) {
    const resolved::Definition& definition = local->definition();
    const bool is_written = definition.kind != Kind::kTableColumn && !definition.span.empty();
    return is_written ? origin_of(*local->statement, definition.span).location : Location();
  }
  const auto& stored = std::get<lineage::ColumnName>(column);
  const lineage::Relation* const relation = analysis.snapshot().find_relation(stored.relation);
  if (relation == nullptr || !relation->schema || passed_into(analysis, stored)) return {};
  const std::optional<std::size_t> position = engine::position_of(*relation->schema, stored.column);
  return position && *position < relation->places.size() ? relation->places[*position] : Location();
}

const semantic::Column* find_stored_column(Analysis& analysis, const lineage::ColumnName& column) {
  const lineage::Relation* const relation = analysis.snapshot().find_relation(column.relation);
  if (relation == nullptr || !relation->schema) return nullptr;
  const std::optional<std::size_t> position = engine::position_of(*relation->schema, column.column);
  return position ? &relation->schema->columns[*position] : nullptr;
}

}  // namespace headwater::ide
