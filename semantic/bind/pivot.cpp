// PIVOT, UNPIVOT and MATCH_RECOGNIZE, which make one table of another.

#include <algorithm>
#include <array>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "parser/ast_walk.h"
#include "semantic/bind/aggregate.h"
#include "semantic/bind/default_name.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/from.h"
#include "semantic/bind/pivot_names.h"
#include "semantic/bind/query.h"
#include "semantic/bind/star.h"
#include "semantic/types/type_names.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

/// What the three share: the input's scope, and the columns that pass through.
class Reshaper {
 public:
  Reshaper(Context& statement, Scope* outer, Span span, const ast::Table& input)
      : context(statement), scope{.outer = outer} {
    scope.query = context.record_query(resolved::Query::Kind::kReshape, span, outer);
    bind_table(context, scope, input);
    scope.clause = Clause::kSelect;
  }

  /// Binds an expression whose columns do not pass through.
  Value consume(const ast::Expr& expr) {
    note_consumed(expr);
    return bind_expression(context, scope, expr);
  }

  void pass_the_rest() {
    result = expand_sources(context, scope, scope.sources);
    const bool is_placed = result.placed == result.columns.size();
    std::erase_if(result.columns,
                  [&](const Expansion::Column& it) { return consumed.contains(it.slot.name.lower()); });
    result.placed = is_placed ? result.columns.size() : 0;
    std::vector<Name> names(consumed.begin(), consumed.end());
    std::ranges::sort(names, std::less<>());
    for (OpenPart& part : result.parts) {
      for (const Name name : names) part.exclude(name);
    }
  }

  void add(const Slot& slot) {
    if (result.placed == result.columns.size() && adds_none(result.parts)) ++result.placed;
    result.columns.push_back({slot});
  }

  void add_key(const ast::Expr& expr, const Value& value) {
    add(make_slot(context, default_name(context, expr, value).name, expr.span, value));
  }

  /// Without an alias of its own, the result goes by its input's name.
  Source finish() {
    Source source{.relation = relation_of(context, std::move(result))};
    finish_rows(context, scope, source.relation);
    if (!scope.sources.empty()) source.name = scope.sources.front().name;
    return source;
  }

  Context& context;
  Scope scope;
  Expansion result;
  std::unordered_set<Name> consumed;  ///< In lower case.

 private:
  void note_consumed(const ast::Expr& expr) {
    if (const auto* const column = expr.as<ast::ColumnRef>()) {
      consumed.insert(column->parts.back().name.lower());
    }
    ast::for_each_child(expr, [&](const ast::Expr& child) { note_consumed(child); });
  }
};

Value bind_aggregate(Reshaper& table, const ast::Expr& expr) {
  const Tally before = table.scope.tally;
  const Value value = table.consume(expr);
  const Tally holds = table.scope.tally.since(before);
  if (holds.aggregates + holds.unknowns + holds.holes == 0)
    table.context.report(rules::kInvalidQuery, expr.span, "PIVOT needs an aggregate here",
                         "if each cell has one row, `max` will do");
  return value;
}

/// Where the values are spelled out in names, they are constants of the key's type, and never bare words.
void check_values(Reshaper& table, const ast::PivotKey& key, const Value& bound) {
  Context& context = table.context;
  if (key.key->kind == ast::ExprKind::kRow) return;
  context.accept(check_groupable(context.dialect, bound.type(), "PIVOT"), bound);
  Scope no_tables{.outer = table.scope.outer, .query = table.scope.query};
  for (const ast::Named& written : key.values) {
    const Value value = bind_expression(context, no_tables, *written.value);
    context.accept(check_coercion(context.dialect, value.operand, column_type(context.dialect, bound.type())),
                   value);
  }
}

/// The values of each group, with a star's columns each a group of its own.
std::vector<std::vector<Value>> bind_groups(Reshaper& table, const ast::Unpivot& unpivot) {
  std::vector<std::vector<Value>> groups;
  for (const ast::UnpivotGroup& group : unpivot.groups) {
    const ast::Expr* const only = group.columns.size() == 1 ? group.columns.front() : nullptr;
    if (only != nullptr && only->kind == ast::ExprKind::kStar) {
      for (const Expansion::Column& column :
           expand_star(table.context, table.scope, only->get<ast::Star>()).columns) {
        groups.push_back({value_of(column.slot, only->span)});
        table.context.record_spelling(column.slot.definition);
        table.consumed.insert(column.slot.name.lower());
      }
      continue;
    }
    Repetition& repetition = table.scope.repetition = {};
    do {
      std::vector<Value>& values = groups.emplace_back();
      for (const ast::Expr* column : group.columns) {
        values.push_back(table.consume(*column));
        if (const ExpressionId node = values.back().node; node && group.label == nullptr)
          table.context.record_spelling(table.context.tree[node].definition);
      }
      table.consumed.insert(repetition.column.lower());
    } while (++repetition.index < repetition.count);
  }
  return groups;
}

bool unpivots_with(const Context& context, Type first, Type type) {
  if (!context.has(NameFeature::kUnpivotSameKinds) || first.kind() <= TypeKind::kNull ||
      type.kind() <= TypeKind::kNull)
    return true;
  if (context.has(NameFeature::kUnpivotSameTypes)) return first.base() == type.base();
  return first.kind() == type.kind() || (is_number(first.kind()) && is_number(type.kind()));
}

Type unpivoted_type(Context& context, std::span<const Value> values) {
  for (const Value& value : values) {
    const Type first = values.front().type();
    const Type type = value.type();
    if (unpivots_with(context, first, type)) continue;
    context.report({.message = formatted("UNPIVOT cannot put `{}` in one column with `{}`", type.spelling(),
                                         first.spelling()),
                    .help = "cast them to one type first"},
                   value.span, {&value, 1});
    return failed_type();
  }
  return context.accept(common_type(context.dialect, context.operands_of(values), Merge::kValues), {},
                        values);
}

Slot unpivoted_column(Reshaper& table, const ast::Unpivot& unpivot,
                      const std::vector<std::vector<Value>>& groups, std::size_t index) {
  Context& context = table.context;
  std::vector<Value> values;
  Fingerprint meaning = 0;
  for (const std::vector<Value>& group : groups) {
    if (index >= group.size()) continue;
    values.push_back(group[index].linked(kReshaped));
    meaning = combine(meaning, group[index].fingerprints.meaning);
    if (!unpivot.include_nulls) table.scope.add_influence(group[index], Via::kFilter);
  }
  Type type = values.empty() ? Type() : unpivoted_type(context, values);
  if (!unpivot.include_nulls && unpivot.value_columns.size() == 1) type = type.with_never_null(true);
  const ast::Identifier& name = unpivot.value_columns[index];
  Slot slot = make_slot(context, context.stored(name), name.span, type, context.join_flows(values), meaning);
  std::vector<StepId> arms(values.size());
  std::ranges::transform(values, arms.begin(),
                         [&](const Value& value) { return derive(context, slot.name, value); });
  slot.step = derive_from_arms(context, slot.name, arms);
  return slot;
}

Slot name_column(Reshaper& table, const ast::Unpivot& unpivot,
                 const std::vector<std::vector<Value>>& groups) {
  Context& context = table.context;
  Type type = text_type(context.dialect);
  Fingerprint meaning = 0;
  for (const ast::UnpivotGroup& group : unpivot.groups) {
    if (group.label == nullptr) continue;
    const Value label = bind_expression(context, table.scope, *group.label);
    if (label.type().kind() == TypeKind::kInteger) type = label.type();
    meaning = combine(meaning, label.fingerprints.meaning);
  }
  std::vector<Edge> edges;
  for (const std::vector<Value>& group : groups) {
    for (const Value& value : group) {
      edges.push_back({value.flow, kSteers});
      meaning = combine(meaning, value.fingerprints.identity);
    }
  }
  return make_slot(context, context.stored(unpivot.name_column), unpivot.name_column.span,
                   type.with_never_null(true), context.flows.join(edges), meaning);
}

}  // namespace

Source bind_pivot(Context& context, Scope* outer, const ast::Pivot& pivot) {
  Reshaper table(context, outer, pivot.span, *pivot.input);
  std::vector<Value> aggregates;
  for (const ast::Named& aggregate : pivot.aggregates)
    aggregates.push_back(bind_aggregate(table, *aggregate.value));
  if (aggregates.empty()) aggregates.push_back({.operand = {.type = bigint_type(context.dialect)}});
  std::vector<Value> inputs;
  for (const ast::PivotKey& key : pivot.keys) {
    for (const ast::Expr* element : elements_of(key.key))
      inputs.push_back(table.consume(*element).linked(kSteers));
    if (context.rules.pivot_values == PivotValues::kSpelledOut && !inputs.empty())
      check_values(table, key, inputs.back());
    if (key.query != nullptr) bind_inner_query(context, table.scope, *key.query);
  }
  if (pivot.default_value != nullptr)
    inputs.push_back(bind_expression(context, table.scope, *pivot.default_value));
  const FlowId steering = context.join_flows(inputs);
  Fingerprint meaning = 0;
  for (const Value& input : inputs) meaning = combine(meaning, input.fingerprints.meaning);

  if (pivot.group_by.empty()) table.pass_the_rest();
  for (const ast::Expr* key : pivot.group_by)
    table.add_key(*key, bind_expression(context, table.scope, *key));
  for (const Expansion::Column& key : table.result.columns)
    table.scope.add_influence(value_of(key.slot, {}), Via::kGroupBy);

  const std::optional<std::vector<PivotLabel>> labels = labels_of(context, pivot);
  if (!labels) {
    context.note_gap(UnknownReason::kWarehouseCall, pivot.span, "a PIVOT's columns depend on the data");
    const FlowId flow = context.flows.join(
        std::array{Edge{context.join_flows(aggregates), kUnchanged}, Edge{steering, kUnchanged}});
    if (why_open(table.result.parts)) doubt_parts(table.result.parts);
    table.result.parts.push_back({.reason = UnknownReason::kWarehouseCall,
                                  .pass = {.certain = !why_open(table.result.parts)},
                                  .flow = flow,
                                  .meaning = meaning});
    return table.finish();
  }
  for (const PivotLabel& label : *labels) {
    for (std::size_t index = 0; index < aggregates.size(); ++index) {
      const Value& aggregate = aggregates[index];
      Slot slot = make_slot(
          context, pivot_column_name(context, pivot, label, index, aggregate), label.span,
          aggregate.type().nullable(),
          context.flows.join(std::array{Edge{aggregate.flow, kUnchanged}, Edge{steering, kUnchanged}}),
          combine(combine(meaning, label.meaning), aggregate.fingerprints.meaning));
      slot.step = derive(context,
                         {.kind = Derivation::Step::Kind::kPivot,
                          .name = slot.name,
                          .span = aggregate.span,
                          .label = label.span},
                         aggregate);
      table.add(slot);
    }
  }
  return table.finish();
}

Source bind_unpivot(Context& context, Scope* outer, const ast::Unpivot& unpivot) {
  Reshaper table(context, outer, unpivot.span, *unpivot.input);
  const std::vector<std::vector<Value>> groups = bind_groups(table, unpivot);
  table.pass_the_rest();
  if (table.scope.tally.holes > 0) {
    table.result.placed = 0;
    table.result.parts.push_back({.reason = UnknownReason::kWarehouseCall, .unlikely = true});
  }
  const Slot names = name_column(table, unpivot, groups);
  table.scope.add_meaning(names.meaning);
  if (!context.has(NameFeature::kUnpivotNameLast)) table.add(names);
  for (std::size_t index = 0; index < unpivot.value_columns.size(); ++index)
    table.add(unpivoted_column(table, unpivot, groups, index));
  if (context.has(NameFeature::kUnpivotNameLast)) table.add(names);
  return table.finish();
}

Source bind_match_recognize(Context& context, Scope* outer, const ast::MatchRecognize& match) {
  Reshaper table(context, outer, match.span, *match.input);
  Scope& scope = table.scope;
  if (match.all_rows) table.pass_the_rest();
  for (const ast::Expr* key : match.partition_by) {
    const Value value = bind_expression(context, scope, *key);
    scope.add_influence(value, Via::kGroupBy);
    if (!match.all_rows) table.add_key(*key, value);
  }
  for (const ast::OrderItem& item : match.order_by)
    scope.add_influence(bind_sort_key(context, scope, item), Via::kSort);

  const Relation input = relation_of(context, expand_sources(context, scope, scope.sources));
  for (const ast::Identifier& variable : match.variables) {
    scope.sources.push_back(
        {.relation = input, .name = context.stored(variable), .nullable = true, .qualified_only = true});
  }
  scope.within.pattern = true;
  for (const ast::Named& definition : match.definitions)
    scope.add_influence(bind_expression(context, scope, *definition.value), Via::kFilter);
  for (const ast::Named& measure : match.measures) {
    Value value = bind_expression(context, scope, *measure.value);
    value.operand = {.type = value.type().nullable()};
    table.add(make_slot(context, context.stored(measure.name), measure.name.span, value));
  }
  // The pattern is not in the tree.
  scope.add_meaning(fingerprint_of(to_lower(Span{match.input->span.end, match.span.end}.in(context.text))));
  return table.finish();
}

}  // namespace headwater::semantic::binder
