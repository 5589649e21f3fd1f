#include "semantic/bind/holes.h"

#include "base/text.h"

namespace headwater::semantic::binder {

using ast::ExprKind;

std::optional<UnknownReason> exposed_hole(const ast::Expr& expr) {
  const auto either = [](const ast::Expr& left, const ast::Expr& right) {
    return exposed_hole(right).or_else([&] { return exposed_hole(left); });
  };
  switch (expr.kind) {
    case ExprKind::kUnknown: return expr.get<ast::UnknownExpr>().reason;
    case ExprKind::kColumnRef: {
      const ast::Path parts = expr.get<ast::ColumnRef>().parts;
      return parts.front().hole ? parts.front().hole : parts.back().hole;
    }
    case ExprKind::kUnary: return exposed_hole(*expr.get<ast::Unary>().operand);
    case ExprKind::kBinary: return either(*expr.get<ast::Binary>().left, *expr.get<ast::Binary>().right);
    case ExprKind::kLogical:
      return either(*expr.get<ast::Logical>().operands.front(), *expr.get<ast::Logical>().operands.back());
    case ExprKind::kIs: return exposed_hole(*expr.get<ast::Is>().operand);
    case ExprKind::kCast: {
      const auto& cast = expr.get<ast::Cast>();
      // In `{{ columns }} 'text'`, the hole is read as the type of a literal.
      if (cast.form == ast::CastForm::kTypedLiteral) return cast.type->unknown;
      return cast.form == ast::CastForm::kOperator ? exposed_hole(*cast.operand) : std::nullopt;
    }
    // A template that strips white space joins the hole to the name after it.
    case ExprKind::kCall: return expr.get<ast::Call>().name.front().hole;
    case ExprKind::kBetween: return either(*expr.get<ast::Between>().operand, *expr.get<ast::Between>().high);
    case ExprKind::kQuantified: return exposed_hole(*expr.get<ast::Quantified>().operand);
    case ExprKind::kField: return exposed_hole(*expr.get<ast::Field>().base);
    case ExprKind::kSubscript: return exposed_hole(*expr.get<ast::Subscript>().base);
    case ExprKind::kJsonPath: return exposed_hole(*expr.get<ast::JsonPath>().base);
    default: return std::nullopt;
  }
}

bool may_be_mended_by_hole(const Problem& problem, std::string_view text) {
  if (problem.rule != rules::kTypeMismatch && problem.rule != rules::kInvalidQuery) return false;
  const std::string_view before = trim(text.substr(0, problem.span.begin));
  return hole_at(trim(text.substr(problem.span.end))) ||
         (before.size() >= kHoleBytes && hole_at(before.substr(before.size() - kHoleBytes)));
}

}  // namespace headwater::semantic::binder
