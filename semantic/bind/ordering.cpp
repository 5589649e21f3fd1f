// DISTINCT, ORDER BY and LIMIT.

#include <algorithm>
#include <array>
#include <unordered_set>
#include <vector>

#include "base/format.h"
#include "semantic/bind/aggregate.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/find.h"
#include "semantic/bind/from.h"
#include "semantic/bind/query.h"
#include "semantic/bind/read_name.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

const ast::Identifier* bare_name(const ast::Expr& expr) {
  const auto* const ref = expr.as<ast::ColumnRef>();
  return ref != nullptr && ref->parts.size() == 1 ? ref->parts.data() : nullptr;
}

bool is_same(const Item& left, const Item& right) {
  return left.identity == right.identity &&
         (left.source == right.source || left.source == 0 || right.source == 0);
}

/// A whole key means a column of the select list before it means anything else.
std::optional<Value> read_output(Context& context, Scope& scope, const Relation& result,
                                 const ast::Expr& key) {
  if (std::optional<Value> value = read_ordinal(context, scope, result, key)) return value;
  const ast::Identifier* const name = bare_name(key);
  if (name == nullptr) return std::nullopt;
  const Source output{.relation = {.columns = scope.output}};
  const Matches matches = find_listed(context, {&output, 1}, context.stored(*name));
  if (matches.slot == nullptr) return std::nullopt;
  const auto index_of = [&](const Slot* slot) {
    return static_cast<std::size_t>(slot - &(*scope.output)[0]);
  };
  if (matches.other != nullptr && !context.has(NameFeature::kRepeatedAliases) &&
      !is_same(scope.items[index_of(matches.slot)], scope.items[index_of(matches.other)])) {
    context.report(
        rules::kAmbiguousColumn, name->span,
        formatted("`{}` is ambiguous: the select list has two columns of that name", name->name.text()));
  }
  context.record_use(name->span, matches.slot->definition);
  return read_item(context, scope, index_of(matches.slot), key.span);
}

class SelectOrder {
 public:
  SelectOrder(Context& context, Scope& scope, const Relation& result)
      : context_(context), scope_(scope), select_(*scope.select), result_(result) {}

  void bind() {
    const Override in_clause(scope_.clause, Clause::kOrderBy);
    if (select_.distinct && select_.distinct_on.empty()) add_all(Via::kGroupBy);
    for (const ast::Expr* key : select_.distinct_on) {
      const Value value = bind_key(*key);
      context_.accept(check_groupable(context_.dialect, value.type(), "DISTINCT ON"), value);
      scope_.add_influence(value, Via::kGroupBy);
      distinct_keys_.push_back(value.fingerprints.identity);
      context_.tree[scope_.query].distinct_on.push_back(context_.node_of(value));
    }
    if (select_.order_by_all) add_all(Via::kSort);
    for (const ast::OrderItem& item : select_.order_by) add_sort_key(item);
  }

 private:
  Value bind_key(const ast::Expr& key) {
    std::optional<Value> value = read_output(context_, scope_, result_, key);
    return value ? *value : bind_in(context_, scope_, Clause::kOrderBy, key);
  }

  void add_all(Via via) {
    for (const Slot& slot : *result_.columns) {
      const Value value = value_of(slot, slot.item);
      if (via == Via::kGroupBy)
        context_.accept(check_groupable(context_.dialect, value.type(), "DISTINCT"), value);
      scope_.add_influence(value, via);
    }
    scope_.add_meaning(static_cast<Fingerprint>(via));
  }

  void add_sort_key(const ast::OrderItem& item) {
    const std::size_t first_read = scope_.grouping.reads.size();
    const std::size_t first_cover = scope_.grouping.covers.size();
    const Tally before = scope_.tally;
    check_literal_key(context_, *item.value, Clause::kOrderBy);
    const Value value = bind_key(*item.value);
    context_.accept(check_orderable(context_.dialect, value.type(), "ORDER BY"), value);
    scope_.add_influence(value, Via::kSort);
    scope_.add_meaning(direction_of(item));
    context_.tree[scope_.query].order_keys.push_back(context_.node_of(value));
    if (scope_.grouping.unsure || !result_.is_counted() || scope_.tally.since(before).unknowns > 0 ||
        (value.type().is_unknown() && value.source == 0 && bare_name(*item.value) != nullptr)) {
      distinct_keys_.clear();
    } else if (!select_.distinct_on.empty()) {
      check_leads_with_distinct_keys(value);
    } else if (select_.distinct && context_.rules.distinct_order != DistinctOrder::kAny) {
      check_selected(value, first_read, first_cover);
    }
  }

  void check_leads_with_distinct_keys(const Value& key) {
    if (!context_.has(NameFeature::kDistinctOnLeadsOrder) || distinct_keys_.empty()) return;
    if (std::erase(distinct_keys_, key.fingerprints.identity) > 0 ||
        std::ranges::contains(sorted_keys_, key.fingerprints.identity)) {
      sorted_keys_.push_back(key.fingerprints.identity);
      return;
    }
    context_.report(rules::kInvalidQuery, key.span, "ORDER BY must start with the keys of DISTINCT ON");
    distinct_keys_.clear();
  }

  void check_selected(const Value& key, std::size_t first_read, std::size_t first_cover) {
    if (selected_.empty()) {
      for (const Item& item : scope_.items) selected_.insert(item.identity);
    }
    if (selected_.contains(key.fingerprints.identity)) return;
    const auto is_selected = [&](const Grouping::Read* read) { return selected_.contains(read->identity); };
    if (context_.rules.distinct_order != DistinctOrder::kIsSelected &&
        std::ranges::all_of(uncovered_reads(scope_.grouping, first_read, first_cover, selected_),
                            is_selected)) {
      return;
    }
    context_.report(rules::kInvalidQuery, key.span, "with DISTINCT, ORDER BY can only use what is selected");
    scope_.grouping.unsure = true;
  }

  Context& context_;
  Scope& scope_;
  const ast::Select& select_;
  const Relation& result_;
  std::vector<Fingerprint> distinct_keys_;  ///< Those that ORDER BY has yet to name.
  std::vector<Fingerprint> sorted_keys_;
  std::unordered_set<Fingerprint> selected_;
};

void bind_limits(Context& context, Scope& scope, const ast::Query& query) {
  if (query.limit == nullptr && query.offset == nullptr) return;
  Scope no_tables{.outer = scope.outer, .query = scope.query};
  for (const ast::Expr* expr : {query.limit, query.offset}) {
    scope.add_meaning(0);
    if (expr == nullptr) continue;
    const std::array value{bind_expression(context, no_tables, *expr)};
    if (value[0].operand.form != Operand::Form::kWord) {
      context.accept(type_operator(context.dialect, "limit", context.operands_of(value)), expr->span, value);
    }
    scope.add_influence(value[0], Via::kFilter);
    if (expr == query.limit) context.tree[scope.query].limit = context.node_of(value[0]);
  }
  scope.influences.insert(scope.influences.end(), no_tables.influences.begin(), no_tables.influences.end());
}

bool selects_name(const ast::Query& query, Name name) {
  if (const auto* const operation = query.as<ast::SetOperation>()) {
    return selects_name(*operation->first, name) ||
           std::ranges::any_of(operation->rest,
                               [&](const ast::SetOperand& arm) { return selects_name(*arm.query, name); });
  }
  const auto* const select = query.as<ast::Select>();
  return select == nullptr || std::ranges::any_of(select->items, [&](const ast::SelectItem& item) {
           const auto* const column = item.value->as<ast::ColumnRef>();
           return column != nullptr && column->parts.back().name.lower() == name.lower();
         });
}

/// Whether the engine may find the key in what the query is made of, which we no longer have at hand.
bool may_look_inside(const Context& context, const ast::Query& query, const ast::Expr& key,
                     std::span<const ColumnList* const> arms) {
  if (query.kind == ast::QueryKind::kNested) return true;
  if (arms.empty() || context.rules.set_order != SetOrder::kReadsAnyArm) return false;
  const ast::Identifier* const name = bare_name(key);
  return name == nullptr || selects_name(query, name->name) ||
         std::ranges::any_of(
             arms, [&](const ColumnList* arm) { return arm->find(name->name) != ColumnList::kEnd; });
}

}  // namespace

void bind_select_order(Context& context, Scope& scope, const Relation& result) {
  SelectOrder(context, scope, result).bind();
  bind_limits(context, scope, *scope.select);
}

void bind_result_order(Context& context, const ast::Query& query, Scope* outer, Relation& result,
                       std::span<const ColumnList* const> arms) {
  if (query.order_by.empty() && !query.order_by_all && query.limit == nullptr && query.offset == nullptr)
    return;
  if (!result.query) result.query = context.record_query(resolved::Query::Kind::kUnknown, query.span, outer);
  Scope scope{.outer = outer, .query = result.query, .clause = Clause::kOrderBy};
  // The keys read the query's own result, which is no source in the resolved tree.
  take_rows(scope, scope.sources.emplace_back(result));
  scope.output = result.columns;
  for (const Slot& slot : *result.columns) {
    scope.items.push_back({.identity = slot.meaning});
    if (query.order_by_all) scope.add_influence(value_of(slot, slot.item), Via::kSort);
  }
  for (const ast::OrderItem& item : query.order_by) {
    std::optional<Value> value = read_output(context, scope, result, *item.value);
    if (!value && !arms.empty() && context.rules.set_order == SetOrder::kNamesResult &&
        bare_name(*item.value) == nullptr && item.value->kind != ast::ExprKind::kUnknown) {
      context.report(rules::kInvalidQuery, item.value->span,
                     "after a set operation, ORDER BY takes only the names or positions of its columns");
      continue;
    }
    if (!value) {
      const Override quietly(context.quiet,
                             context.quiet || may_look_inside(context, query, *item.value, arms));
      value = bind_expression(context, scope, *item.value);
    }
    context.accept(check_orderable(context.dialect, value->type(), "ORDER BY"), *value);
    scope.add_influence(*value, Via::kSort);
    scope.add_meaning(direction_of(item));
    context.tree[scope.query].order_keys.push_back(context.node_of(*value));
  }
  bind_limits(context, scope, query);
  finish_rows(context, scope, result);
}

}  // namespace headwater::semantic::binder
