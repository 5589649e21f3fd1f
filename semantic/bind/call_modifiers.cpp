#include "semantic/bind/call_modifiers.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "semantic/types/coercion.h"

namespace headwater::semantic::binder {
namespace {

using Fault = std::optional<ModifierFault>;

Fault fault(std::string predicate, std::string help = {}) {
  return ModifierFault{std::move(predicate), std::move(help)};
}

Fault check_scalar(const ast::Call& call) {
  if (call.window != nullptr) return fault("is no aggregate or window function, so it takes no OVER");
  if (call.distinct) return fault("is no aggregate, so it takes no DISTINCT");
  if (call.filter != nullptr) return fault("is no aggregate, so it takes no FILTER");
  return std::nullopt;
}

Fault check_extras(const ModifiedCall& call) {
  for (std::size_t index = 0; index < call.extras.size(); ++index) {
    const Value& value = call.extras[index];
    if (value.type().is_unknown()) continue;
    if (call.syntax.modifiers[index] != call.syntax.limit) {
      if (!is_orderable(value.type()))
        return fault(formatted("cannot pick its row by `{}`", value.type().spelling()));
    } else if (value.flow != FlowId::kNone || value.type().kind() != TypeKind::kInteger) {
      return fault("needs a constant integer for its LIMIT");
    }
  }
  return std::nullopt;
}

/// Under `listed-modifiers`.
Fault check_listed(const ModifiedCall& call) {
  const ast::Call& syntax = call.syntax;
  const bool has_window = syntax.window != nullptr;
  if (!call.sort_keys.empty() || syntax.limit != nullptr) {
    if (!has_trait(&call.function, FunctionTrait::kTakesOrder)) return fault("takes no ORDER BY or LIMIT");
    if (has_window)
      return fault("cannot have both OVER and its own ORDER BY or LIMIT", "order the window instead");
  }
  const auto is_position = [](const Value& key) { return key.operand.form == Operand::Form::kNumber; };
  if (std::ranges::any_of(call.sort_keys, is_position))
    return fault("cannot be ordered by a position", "repeat the argument");
  if (Fault found = check_extras(call)) return found;
  if (syntax.nulls != ast::NullTreatment::kDefault && !has_trait(&call.function, FunctionTrait::kSkipsNulls))
    return fault("takes no IGNORE NULLS or RESPECT NULLS");
  if (!syntax.distinct) return std::nullopt;
  if (!call.window.order.empty()) return fault("has DISTINCT, so its window cannot have an ORDER BY");
  const auto odd = std::ranges::find_if_not(call.arguments, is_comparable, &Value::type);
  if (odd == call.arguments.end()) return std::nullopt;
  return fault(formatted("cannot take the DISTINCT values of `{}`", odd->type().spelling()));
}

Fault check_ordering(const Context& context, Scope& scope, const ModifiedCall& call) {
  if (call.sort_keys.empty() || !call.is_counted) return std::nullopt;
  Fingerprint order = 0;
  for (const Value& key : call.sort_keys) {
    order = combine(order, key.fingerprints.meaning);
    const auto is_key = [&](const Value& argument) {
      return argument.fingerprints.identity == key.fingerprints.identity;
    };
    if (call.syntax.distinct && context.has(NameFeature::kDistinctOrdersByArguments) && !key.constant &&
        std::ranges::none_of(call.arguments, is_key)) {
      return fault("has DISTINCT, so it can only be ordered by its argument");
    }
  }
  if (!call.syntax.within_group || !call.is_aggregate || !context.has(NameFeature::kOneWithinGroupOrder))
    return std::nullopt;
  if (scope.grouping.within_group_order.value_or(order) != order) {
    return fault(formatted("has another WITHIN GROUP order than an earlier aggregate, which {} refuses",
                           context.dialect.name()));
  }
  scope.grouping.within_group_order = order;
  return std::nullopt;
}

Fault check_window(const Context& context, const ModifiedCall& call) {
  const WindowKeys& window = call.window;
  const bool takes_distinct = context.has(NameFeature::kDistinctWindows) || call.syntax.within_group ||
                              has_trait(&call.function, FunctionTrait::kDistinctWindow);
  if (call.syntax.distinct && !takes_distinct)
    return fault(formatted("cannot have both DISTINCT and OVER in {}", context.dialect.name()));
  if (!window.is_whole) return std::nullopt;
  if (window.frame != 0 && has_trait(&call.function, FunctionTrait::kTakesNoFrame))
    return fault("takes no frame in its window");
  if (window.order.empty())
    return needs_window_order(call.function) ? fault("needs an ORDER BY in its window") : std::nullopt;
  if (has_trait(&call.function, FunctionTrait::kTakesNoOrder))
    return fault("takes no ORDER BY in its window");
  if (window.frame == 0 && kind_of(call.function) == FunctionKind::kAggregate &&
      context.has(NameFeature::kOrderedWindowNeedsFrame)) {
    return fault("has an ORDER BY in its window, and so needs a frame", "add `rows unbounded preceding`");
  }
  return std::nullopt;
}

}  // namespace

Fault find_modifier_fault(Context& context, Scope& scope, const ModifiedCall& call) {
  const FunctionKind kind = kind_of(call.function);
  if (kind != FunctionKind::kAggregate && kind != FunctionKind::kWindow) return check_scalar(call.syntax);
  // What is hidden may be the window, or a part of it.
  if (scope.hole()) return std::nullopt;
  const bool has_window = call.syntax.window != nullptr;
  if (!has_window && !call.is_aggregate && !has_trait(&call.function, FunctionTrait::kGrouping))
    return fault("is a window function, and needs OVER");
  const ast::Select* const select = scope.select;
  if (has_trait(&call.function, FunctionTrait::kGrouping) && select != nullptr && scope.outer == nullptr &&
      select->group_by.empty() && !select->group_by_all && !select->incomplete)
    return fault("needs a GROUP BY");
  Fault found = context.has(NameFeature::kListedModifiers) ? check_listed(call) : std::nullopt;
  if (!found) found = check_ordering(context, scope, call);
  return found || !has_window ? found : check_window(context, call);
}

}  // namespace headwater::semantic::binder
