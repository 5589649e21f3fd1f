// Where aggregates and window functions may stand, and what a window is made of.

#include "semantic/bind/aggregate.h"

#include <algorithm>
#include <string>

#include "base/format.h"
#include "base/spelling.h"
#include "semantic/bind/expression.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

constexpr Link kWindowKey{.via = Via::kWindow};

bool refuse(Context& context, Scope& scope, Span span, Name name, std::string_view what, bool by_alias,
            std::string_view where, std::string help = {}) {
  // After a repair or a hole, the clause may not be the one that was meant.
  const Override quietly(context.quiet, context.quiet || scope.incomplete());
  context.report(
      rules::kMisplacedAggregate, span,
      formatted("`{}` {} {}, which cannot stand in {}", name.text(), by_alias ? "holds" : "is", what, where),
      std::move(help));
  ++scope.tally.unknowns;
  scope.grouping.unsure = true;
  return false;
}

/// The definition that `name` refers to.
const ast::NamedWindow* find_window(Context& context, const Scope& scope, const ast::Identifier& name) {
  SpellingSuggester suggester(name.name.text());
  if (scope.select != nullptr) {
    for (const ast::NamedWindow& window : scope.select->windows) {
      if (window.name.name.lower() == name.name.lower()) return &window;
      suggester.offer(window.name.name.text());
    }
    if (scope.select->incomplete) return nullptr;
  }
  if (!name.hole)
    context.report(rules::kInvalidQuery, name.span, formatted("no window `{}`", name.name.text()),
                   suggester.help());
  return nullptr;
}

/// A RANGE frame adds its offset to the sort key, so that key must be a number or a time.
void check_range(Context& context, const ast::Window& window, const WindowKeys& keys) {
  if (window.frame != ast::FrameUnit::kRange || keys.bounds.empty() || keys.order.size() != 1) return;
  const Value& key = keys.order.front();
  if (key.constant || (key.type().kind() != TypeKind::kText && key.type().kind() != TypeKind::kBoolean))
    return;
  context.report(
      {.message = formatted("a RANGE frame with an offset cannot be ordered by `{}`", key.type().spelling()),
       .help = "order by a number or a time, or count ROWS"},
      key.span, {&key, 1});
}

/// Under `strict-frames`.
void check_frame(Context& context, const ast::Window& window, const WindowKeys& keys) {
  if (window.frame_start.kind > window.frame_end.kind)
    return context.report(rules::kInvalidQuery, window.span, "this frame ends before it starts");
  const bool counts_rows = window.frame == ast::FrameUnit::kRows;
  for (const Value& bound : keys.bounds) {
    const TypeKind kind = bound.type().kind();
    if (bound.flow != FlowId::kNone && bound.type().is_known())
      return context.report(rules::kInvalidQuery, bound.span, "a frame's offset must be a constant");
    if (kind == TypeKind::kUnknown || (counts_rows ? kind == TypeKind::kInteger : is_number(kind))) continue;
    return context.report(rules::kTypeMismatch, bound.span,
                          formatted("this frame's offset must be {}, not `{}`",
                                    counts_rows ? "an integer" : "a number", bound.type().spelling()));
  }
  if (counts_rows || keys.bounds.empty() || !keys.is_whole) return;
  const TypeKind key = keys.order.size() == 1 ? keys.order.front().type().kind() : TypeKind::kText;
  if (key > TypeKind::kNull && !is_number(key)) {
    context.report(rules::kTypeMismatch, window.span,
                   "a RANGE frame with an offset must be ordered by one number",
                   "turn a time into a number, or count ROWS");
  }
}

void add_window(Context& context, Scope& scope, const ast::Window& window, WindowKeys& keys) {
  for (const ast::Expr* key : window.partition_by) {
    const Value& value =
        keys.partition.emplace_back(bind_expression(context, scope, *key).linked(kWindowKey));
    context.accept(check_groupable(context.dialect, value.type(), "PARTITION BY"), value);
    keys.is_whole = keys.is_whole && key->kind != ast::ExprKind::kUnknown;
  }
  for (const ast::OrderItem& item : window.order_by) {
    const Override in_order(scope.within.window_order, true);
    keys.order.push_back(bind_sort_key(context, scope, item).linked(kWindowKey));
    keys.is_whole = keys.is_whole && item.value->kind != ast::ExprKind::kUnknown;
  }
  if (window.frame == ast::FrameUnit::kNone) return;
  keys.framed = &window;
  keys.frame = combine(static_cast<Fingerprint>(window.frame), window.exclusion.hash());
  for (const ast::FrameBound& bound : {window.frame_start, window.frame_end}) {
    keys.frame =
        combine(keys.frame, (static_cast<Fingerprint>(bound.kind) * 2) + (bound.offset == nullptr ? 0 : 1));
    if (bound.offset != nullptr)
      keys.bounds.push_back(bind_expression(context, scope, *bound.offset).linked(kWindowKey));
  }
}

}  // namespace

std::string_view clause_name(Clause clause) {
  switch (clause) {
    case Clause::kSelect: return "the select list";
    case Clause::kFrom: return "FROM";
    case Clause::kJoin: return "ON";
    case Clause::kWhere: return "WHERE";
    case Clause::kGroupKey:
    case Clause::kGroupBy: return "GROUP BY";
    case Clause::kHaving: return "HAVING";
    case Clause::kQualify: return "QUALIFY";
    case Clause::kOrderBy: return "ORDER BY";
    case Clause::kValues: return "VALUES";
    case Clause::kSet: break;
  }
  return "SET";
}

bool admit_aggregate(Context& context, Scope& scope, Span span, Name name, bool by_alias) {
  constexpr std::string_view kWhat = "an aggregate";
  if (!scope.allows_aggregates()) {
    return refuse(context, scope, span, name, kWhat, by_alias, clause_name(scope.clause),
                  scope.clause == Clause::kWhere ? "to filter groups, use HAVING" : "");
  }
  if (scope.within.aggregate) {
    return refuse(context, scope, span, name, kWhat, by_alias, "another aggregate",
                  "compute the inner one in a CTE");
  }
  ++scope.tally.aggregates;
  return true;
}

bool admit_window(Context& context, Scope& scope, Span span, Name name, bool by_alias) {
  constexpr std::string_view kWhat = "a window function";
  const std::string help = "compute it in a CTE first";
  if (!scope.allows_windows())
    return refuse(context, scope, span, name, kWhat, by_alias, clause_name(scope.clause), help);
  if (scope.within.aggregate)
    return refuse(context, scope, span, name, kWhat, by_alias, "an aggregate", help);
  const bool is_computed_already = by_alias && scope.clause != Clause::kSelect;
  if (scope.within.window && !is_computed_already && !context.has(NameFeature::kNestedWindows)) {
    return refuse(context, scope, span, name, kWhat, by_alias, "another window function", help);
  }
  ++scope.tally.windows;
  return true;
}

WindowKeys bind_window(Context& context, Scope& scope, const ast::Window& window) {
  // Windows that extend each other in a circle end here.
  constexpr int kLongestChain = 16;
  WindowKeys keys;
  const ast::Window* next = &window;
  for (int length = 0; length < kLongestChain; ++length) {
    add_window(context, scope, *next, keys);
    if (next->base.empty()) {
      if (keys.framed != nullptr)
        (context.has(NameFeature::kStrictFrames) ? check_frame : check_range)(context, *keys.framed, keys);
      return keys;
    }
    const ast::NamedWindow* const named = find_window(context, scope, next->base);
    if (named == nullptr) break;
    next = named->window;
  }
  keys.is_whole = false;
  return keys;
}

Value bind_sort_key(Context& context, Scope& scope, const ast::OrderItem& item) {
  Value value = bind_expression(context, scope, *item.value);
  context.accept(check_orderable(context.dialect, value.type(), "ORDER BY"), value);
  if (const Fingerprint direction = direction_of(item); direction != 0) {
    value.fingerprints.meaning = combine(value.fingerprints.meaning, direction);
  }
  return value;
}

void check_literal_key(Context& context, const ast::Expr& key, Clause clause) {
  const auto* const literal = key.as<ast::Literal>();
  if (literal == nullptr || literal->literal == ast::LiteralKind::kInteger ||
      literal->literal == ast::LiteralKind::kBoolean || !context.has(NameFeature::kNoLiteralKeys))
    return;
  const bool is_string = literal->literal == ast::LiteralKind::kString;
  context.report(rules::kInvalidQuery, key.span,
                 formatted("{} cannot use {}", clause_name(clause), is_string ? "a string" : "this literal"),
                 is_string ? "if it is a column's name, write it without these quotes" : "");
}

Fingerprint direction_of(const ast::OrderItem& item) {
  return (static_cast<Fingerprint>(item.nulls) * 2) + (item.descending ? 1 : 0);
}

}  // namespace headwater::semantic::binder
