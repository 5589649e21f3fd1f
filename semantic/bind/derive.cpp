#include "semantic/bind/derive.h"

#include <algorithm>
#include <utility>

namespace headwater::semantic::binder {
namespace {

using Kind = Derivation::Step::Kind;

Name current_cte(const Context& context) {
  return context.current_cte == nullptr ? Name() : context.current_cte->syntax->name.name;
}

void add_input(std::vector<StepId>& inputs, StepId step) {
  if (step && !std::ranges::contains(inputs, step)) inputs.push_back(step);
}

/// Adds the steps of the columns that the expression names, and of those that its subqueries give.
void add_inputs(const Context& context, ExpressionId id, std::vector<StepId>& inputs) {
  const Deriving& deriving = *context.deriving;
  const resolved::Expression& expression = context.tree[id];
  if (const auto read = deriving.by_expression.find(id.index()); read != deriving.by_expression.end())
    add_input(inputs, read->second);
  for (const ExpressionId child : expression.children) add_inputs(context, child, inputs);
  if (const auto given = deriving.by_query.find(expression.query.index()); given != deriving.by_query.end()) {
    for (const StepId step : given->second) add_input(inputs, step);
  }
}

/// Adds up the clauses of one query, without those of the queries within it.
class ClauseNoter {
 public:
  explicit ClauseNoter(Context& context)
      : clauses_(context.deriving->result.clauses), cte_(current_cte(context)) {}

  void note(const ast::Query& query) {
    if (const auto* const select = query.as<ast::Select>()) note_select(*select);
    if (const auto* const operation = query.as<ast::SetOperation>()) {
      for (const ast::SetOperand& arm : operation->rest)
        add(Derivation::Clause::Kind::kSetOperator, arm.keyword);
    }
    for (const ast::OrderItem& item : query.order_by) add(Derivation::Clause::Kind::kOrder, item.value->span);
    for (const ast::Expr* count : {query.limit, query.offset}) {
      if (count != nullptr) add(Derivation::Clause::Kind::kLimit, count->span);
    }
    note_modifiers(query.modifiers);
  }

 private:
  void add(Derivation::Clause::Kind kind, Span span) { clauses_.push_back({kind, cte_, span}); }

  void note_modifiers(ast::List<ast::RowModifier> modifiers) {
    for (const ast::RowModifier& modifier : modifiers)
      add(Derivation::Clause::Kind::kModifier, modifier.span);
  }

  void note_select(const ast::Select& select) {
    for (const ast::Table* table : select.from) note_table(*table, true);
    for (const ast::Expr* condition : {select.where, select.having, select.qualify}) {
      if (condition != nullptr) note_filter(*condition);
    }
    for (const ast::Expr* key : select.group_by) note_key(select, *key);
    if (select.group_by_all) add(Derivation::Clause::Kind::kGrouping, {});
    if (select.distinct && select.distinct_on.empty()) add(Derivation::Clause::Kind::kDistinct, {});
    for (const ast::Expr* key : select.distinct_on) add(Derivation::Clause::Kind::kDistinct, key->span);
  }

  /// A position tells a reader nothing, so it stands for its select item.
  void note_key(const ast::Select& select, const ast::Expr& key) {
    Span span = key.span;
    const auto* const literal = key.as<ast::Literal>();
    for (std::size_t index = 0; literal != nullptr && index < select.items.size(); ++index) {
      const ast::SelectItem& item = select.items[index];
      if (literal->text == std::to_string(index + 1)) span = item.alias.empty() ? item.span : item.alias.span;
    }
    add(Derivation::Clause::Kind::kGrouping, span);
  }

  void note_filter(const ast::Expr& condition) {
    const auto* const logical = condition.as<ast::Logical>();
    if (logical == nullptr || !logical->is_and) return add(Derivation::Clause::Kind::kFilter, condition.span);
    for (const ast::Expr* operand : logical->operands) note_filter(*operand);
  }

  void note_table(const ast::Table& table, bool is_first) {
    note_modifiers(table.modifiers);
    if (const auto* const join = table.as<ast::Join>()) {
      note_table(*join->left, is_first);
      note_table(*join->right, false);
      add(Derivation::Clause::Kind::kJoin, {join->keyword.begin, join->span.end});
    } else if (const auto* const named = table.as<ast::TableName>(); named != nullptr && is_first) {
      add(Derivation::Clause::Kind::kFrom, named->name.front().span.to(named->name.back().span));
    } else if (is_first && table.kind != ast::TableKind::kDerived) {
      add(Derivation::Clause::Kind::kFrom, table.span);
    }
  }

  std::vector<Derivation::Clause>& clauses_;
  Name cte_;
};

}  // namespace

StepId derive(Context& context, Derivation::Step step, const Value& value) {
  if (!context.deriving) return {};
  step.cte = current_cte(context);
  if (value.node) {
    add_inputs(context, value.node, step.inputs);
  } else {
    add_input(step.inputs, value.step);
  }
  return resolved::append(context.deriving->result.steps, std::move(step));
}

StepId derive(Context& context, Name name, const Value& value) {
  if (!context.deriving) return {};
  const bool is_copy = value.node ? context.tree[value.node].kind == ast::ExprKind::kColumnRef
                                  : value.operand.form == Operand::Form::kColumn || value.step;
  if (!is_copy) return value.node ? derive(context, {.name = name, .span = value.span}, value) : StepId();
  if (value.step && (!value.node || value.name.lower() == name.lower())) return value.step;
  return derive(context, {.kind = Kind::kCopy, .name = name, .original = value.name, .span = value.span},
                value);
}

StepId derive_from_arms(Context& context, Name name, std::span<const StepId> arms) {
  if (!context.deriving) return {};
  Derivation::Step step{.kind = Kind::kArms, .name = name};
  std::ranges::copy_if(arms, std::back_inserter(step.inputs), [](StepId arm) { return bool(arm); });
  if (step.inputs.size() < 2) return step.inputs.empty() ? StepId() : step.inputs.front();
  return derive(context, std::move(step), {});
}

void note_clauses(Context& context, const ast::Query& query) {
  if (context.deriving) ClauseNoter(context).note(query);
}

}  // namespace headwater::semantic::binder
