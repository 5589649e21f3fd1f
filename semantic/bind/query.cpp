#include "semantic/bind/query.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/holes.h"
#include "semantic/bind/statement.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

/// One column of VALUES, which holds no more than it must, since there may be millions of rows.
struct ValuesColumn {
  std::vector<Operand> operands;
  std::vector<Span> spans;
  std::vector<Edge> edges;
  Fingerprint meaning = 0;

  void add(const Value& value) {
    meaning = combine(meaning, value.fingerprints.meaning);
    if (value.flow != FlowId::kNone) edges.push_back({value.flow, kUnchanged});
    constexpr std::size_t kRecent = 16;
    const auto is_alike = [&](const Operand& other) {
      return other.type == value.type() && other.form == value.operand.form;
    };
    if (operands.size() >= kRecent && std::ranges::any_of(std::span(operands).last(kRecent), is_alike))
      return;
    operands.push_back(value.operand);
    spans.push_back(value.span);
  }

  Type type(Context& context) const {
    const Typed typed = common_type(context.dialect, operands, Merge::kValues);
    if (!typed) context.report(typed.error(), spans[typed.error().operand.value_or(0)], {});
    return typed.value_or(failed_type());
  }
};

Relation bind_values(Context& context, const ast::Values& values, Scope* outer) {
  Scope scope{.outer = outer, .clause = Clause::kValues};
  scope.query = context.record_query(resolved::Query::Kind::kValues, values.span, outer);
  std::vector<ValuesColumn> gathered;
  std::optional<UnknownReason> open;
  std::vector<ExpressionId> cells;
  bool is_ragged = false;
  for (const ast::ValuesRow& row : values.rows) {
    for (const ast::Expr* value : row.values) open = open ? open : exposed_hole(*value);
    if (gathered.empty()) gathered.resize(row.values.size());
    if (row.values.size() != gathered.size() && !open && !std::exchange(is_ragged, true)) {
      context.report(rules::kColumnCount, row.span,
                     formatted("this row has {}, but the first has {}", counted(row.values.size(), "value"),
                               gathered.size()));
    }
    for (std::size_t index = 0; index < row.values.size(); ++index) {
      const Value value = bind_expression(context, scope, *row.values[index]);
      if (row.values.size() == gathered.size()) gathered[index].add(value);
      cells.push_back(context.node_of(value));
    }
  }
  if (!is_ragged && !open) context.tree[scope.query].cells = std::move(cells);

  ColumnList& columns = context.new_columns();
  for (const ValuesColumn& column : gathered) {
    const Name name = context.rules.values_columns.at(columns.size());
    const Type type = open ? Type::unknown(*open) : column.type(context);
    Slot slot = make_slot(context, name, column.spans.front(), type, context.flows.join(column.edges),
                          column.meaning);
    slot.step =
        derive(context, {.kind = Derivation::Step::Kind::kValues, .name = name, .span = slot.item}, {});
    columns.add(slot);
  }
  Relation relation{.columns = &columns, .placed = columns.size(), .query = scope.query};
  if (open) relation.parts.push_back({.reason = *open});
  scope.add_meaning(values.rows.size());
  finish_rows(context, scope, relation);
  return relation;
}

}  // namespace

Relation bind_query(Context& context, const ast::Query& query, Scope* outer) {
  const CteScope ctes(context, query.with, outer);
  Relation relation;
  switch (query.kind) {
    case ast::QueryKind::kSelect: relation = bind_select(context, query.get<ast::Select>(), outer); break;
    case ast::QueryKind::kSetOperation:
      relation = bind_set_operation(context, query.get<ast::SetOperation>(), outer);
      break;
    case ast::QueryKind::kValues:
      relation = bind_values(context, query.get<ast::Values>(), outer);
      bind_result_order(context, query, outer, relation);
      break;
    case ast::QueryKind::kNested:
      relation = bind_query(context, *query.get<ast::NestedQuery>().query, outer);
      bind_result_order(context, query, outer, relation);
      break;
    case ast::QueryKind::kModification:
      context.note_gap(UnknownReason::kUnsupported, query.span,
                       "what a CTE writes is not in the lineage of its table");
      relation = bind_change(context, *query.get<ast::Modification>().statement, outer).returned;
      break;
    case ast::QueryKind::kUnknown:
      context.note_gap(query.get<ast::UnknownQuery>().reason, query.span);
      relation = unknown_relation(query.get<ast::UnknownQuery>().reason);
      break;
  }
  for (const ast::RowModifier& modifier : query.modifiers)
    relation.rows_meaning = combine(relation.rows_meaning, modifier.wording);
  note_clauses(context, query);
  context.record_columns(relation);
  return relation;
}

void finish_rows(Context& context, const Scope& scope, Relation& relation) {
  relation.rows = context.flows.join(scope.influences);
  relation.rows_meaning = scope.rows_meaning;
}

}  // namespace headwater::semantic::binder
