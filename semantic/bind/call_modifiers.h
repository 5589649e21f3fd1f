#pragma once

#include <optional>
#include <span>
#include <string>

#include "parser/ast_expr.h"
#include "semantic/bind/aggregate.h"

namespace headwater::semantic::binder {

/// A call of a built-in function, with its parts bound.
struct ModifiedCall {
  const ast::Call& syntax;
  const Function& function;
  std::span<const Value> arguments;
  std::span<const Value> sort_keys;
  std::span<const Value> extras;  ///< One for each of `ast::Call::modifiers`.
  const WindowKeys& window;
  bool is_counted = true;  ///< See `Arguments::is_counted`.
  bool is_aggregate = false;
};

struct ModifierFault {
  std::string predicate;  ///< A message, but for the function's name at its start.
  std::string help;
};

/// What is wrong with the call's OVER, DISTINCT, ORDER BY and their like.
std::optional<ModifierFault> find_modifier_fault(Context& context, Scope& scope, const ModifiedCall& call);

}  // namespace headwater::semantic::binder
