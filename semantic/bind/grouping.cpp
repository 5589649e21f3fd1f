// GROUP BY, and the check that every other column is aggregated.

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/aggregate.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/read_name.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

void group_by_value(Context& context, Scope& scope, const Value& key) {
  add_key(scope, Item::of(key));
  scope.grouping.key_parts.insert(key.name.lower());
  scope.add_influence(key, Via::kGroupBy);
  context.accept(check_groupable(context.dialect, key.type(), "GROUP BY"), key);
  const ExpressionId node = context.node_of(key);
  const ExpressionId item = context.tree[node].item;
  context.tree[scope.query].group_keys.push_back(item ? item : node);
}

void bind_key(Context& context, Scope& scope, const Relation& result, const ast::Expr& key) {
  const auto* const set = key.as<ast::GroupingSet>();
  if (set != nullptr || key.kind == ast::ExprKind::kRow) {
    scope.add_meaning(set == nullptr ? 0 : static_cast<Fingerprint>(set->form) + 1);
    for (const ast::Expr* item : set != nullptr ? set->items : key.get<ast::Row>().elements)
      bind_key(context, scope, result, *item);
    scope.add_meaning(0);
    return;
  }
  if (key.kind == ast::ExprKind::kStar || key.kind == ast::ExprKind::kColumns) scope.grouping.unsure = true;
  check_literal_key(context, key, Clause::kGroupKey);
  const Override in_clause(scope.clause, Clause::kGroupKey);
  std::optional<Value> value = read_ordinal(context, scope, result, key);
  if (!value) {
    value = bind_in(context, scope,
                    key.kind == ast::ExprKind::kColumnRef ? Clause::kGroupKey : Clause::kGroupBy, key);
  }
  group_by_value(context, scope, *value);
}

void group_by_all(Context& context, Scope& scope, const Relation& result) {
  const Override in_clause(scope.clause, Clause::kGroupKey);
  for (std::size_t index = 0; index < scope.items.size(); ++index) {
    const Tally& holds = scope.items[index].holds;
    if (holds.aggregates > 0 || holds.windows > 0) continue;
    const Value key = read_item(context, scope, index, (*scope.output)[index].item);
    // What may be an aggregate need not be fit for grouping.
    const Override quietly(context.quiet, context.quiet || holds.unknowns > 0);
    group_by_value(context, scope, key);
  }
  if (!context.has(NameFeature::kGroupsAllWholeItems) || scope.tally.windows + scope.tally.unknowns > 0) {
    scope.grouping.reads.clear();
    scope.grouping.covers.clear();
  }
  scope.grouping.unsure = scope.grouping.unsure || !result.is_counted();
}

bool is_grouped_column(const Context& context, const Grouping& grouping, const Grouping::Read& read) {
  if (grouping.is_key(read.identity, read.source)) return true;
  if (read.correlated && grouping.key_parts.contains(read.name.lower())) return true;
  return context.has(NameFeature::kKeyDeterminesRow) &&
         std::ranges::any_of(grouping.keyed_sources, [&](std::uint32_t source) {
           return source == read.source || source == 0 || read.source == 0;
         });
}

}  // namespace

void bind_group_by(Context& context, Scope& scope, const Relation& result) {
  const ast::Select& select = *scope.select;
  scope.grouping.has_keys = !select.group_by.empty() || (select.group_by_all && scope.tally.aggregates > 0);
  for (const ast::Expr* key : select.group_by) bind_key(context, scope, result, *key);
  if (select.group_by_all) group_by_all(context, scope, result);
}

void add_key(Scope& scope, const Item& key) {
  Grouping& grouping = scope.grouping;
  grouping.keys.insert(key.identity);
  grouping.keys.insert(combine(key.identity, key.source));
  if (key.may_be_key && !std::ranges::contains(grouping.keyed_sources, key.source))
    grouping.keyed_sources.push_back(key.source);
}

bool check_grouping(Context& context, const Scope& scope) {
  const Grouping& grouping = scope.grouping;
  const bool is_grouped = grouping.has_keys || scope.tally.aggregates > 0 ||
                          (scope.select->having != nullptr && !context.has(NameFeature::kHavingAsFilter));
  if (!is_grouped || grouping.unsure) return is_grouped;
  // One missing key is one mistake, however often the column is read. So is a missing GROUP BY, or a `*`.
  std::unordered_set<Name> reported;
  Span last;
  for (const Grouping::Read* read : uncovered_reads(grouping, 0, 0, grouping.keys)) {
    if (is_grouped_column(context, grouping, *read) || !reported.insert(read->name.lower()).second) continue;
    if (std::exchange(last, read->span) == read->span) continue;
    context.report(rules::kInvalidGrouping, read->span,
                   formatted("`{}` is neither grouped nor aggregated", read->name.text()),
                   grouping.has_keys
                       ? "add it to GROUP BY, or put it in an aggregate"
                       : "this select aggregates, so it needs a GROUP BY with its other columns");
    if (!grouping.has_keys) break;
  }
  return true;
}

std::vector<const Grouping::Read*> uncovered_reads(const Grouping& grouping, std::size_t first_read,
                                                   std::size_t first_cover,
                                                   const std::unordered_set<Fingerprint>& allowed) {
  // For each read, how many more covers start than end there.
  std::vector<std::ptrdiff_t> changes(grouping.reads.size() - first_read + 1);
  for (const Grouping::Cover& cover : std::span(grouping.covers).subspan(first_cover)) {
    if (!allowed.contains(cover.identity)) continue;
    ++changes[cover.first_read - first_read];
    --changes[cover.end_read - first_read];
  }
  std::vector<const Grouping::Read*> reads;
  std::ptrdiff_t depth = 0;
  for (std::size_t index = first_read; index < grouping.reads.size(); ++index) {
    depth += changes[index - first_read];
    if (depth == 0) reads.push_back(&grouping.reads[index]);
  }
  return reads;
}

std::optional<Value> read_ordinal(Context& context, Scope& scope, const Relation& result,
                                  const ast::Expr& key) {
  const auto* const literal = key.as<ast::Literal>();
  if (literal == nullptr || literal->literal != ast::LiteralKind::kInteger || !literal->suffix.empty())
    return std::nullopt;
  std::size_t position = 0;
  std::from_chars(literal->text.data(), literal->text.data() + literal->text.size(), position);
  if (position >= 1 && position <= std::min(result.placed, scope.items.size())) {
    return read_item(context, scope, position - 1, key.span);
  }
  if (result.is_counted() && (position == 0 || position > result.size())) {
    context.report(rules::kUnknownColumn, key.span,
                   formatted("no column at position {}: the select list has {}", literal->text,
                             counted(result.size(), "column")));
  }
  Value value = unknown_value(scope, key.span, result.open().value_or(UnknownReason::kEarlierError));
  value.fingerprints.add(position);
  return value;
}

}  // namespace headwater::semantic::binder
