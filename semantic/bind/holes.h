#pragma once

#include <optional>
#include <string_view>

#include "base/problem.h"
#include "base/unknown.h"
#include "parser/ast_expr.h"

namespace headwater::semantic::binder {

// The parser gives a hole the likeliest role, but it may stand for any text. These tell where that matters.

/// A hole that no brackets enclose may hold a comma, and so more items of the list that `expr` is in.
std::optional<UnknownReason> exposed_hole(const ast::Expr& expr);

/// Whether the problem is about an expression that a hole right beside it may complete, as in `on a.id {{
/// test }}`.
bool may_be_mended_by_hole(const Problem& problem, std::string_view text);

}  // namespace headwater::semantic::binder
