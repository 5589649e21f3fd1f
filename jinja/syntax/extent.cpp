#include "jinja/syntax/extent.h"

#include <algorithm>

namespace headwater::jinja {
namespace {

/// The span of a block is only that of its opening tag.
std::uint32_t end_of(const Statement& statement) {
  std::uint32_t end = std::max(statement.span.end, statement.expr == nullptr ? 0 : statement.expr->span.end);
  const auto include = [&](Body body) { end = std::max(end, extent_of(body).end); };
  if (statement.kind == Statement::Kind::kIf) {
    for (const IfStatement::Branch& branch : statement.as<IfStatement>().branches) include(branch.body);
  } else if (statement.kind == Statement::Kind::kFor) {
    const auto& loop = statement.as<ForStatement>();
    include(loop.body);
    if (loop.otherwise != nullptr) include(loop.otherwise->body);
  } else if (statement.kind == Statement::Kind::kScope) {
    include(statement.as<ScopeStatement>().body);
  } else if (statement.expr != nullptr && statement.expr->kind == Expr::Kind::kCapture) {
    include(statement.expr->as<CaptureExpr>().body);
  }
  return end;
}

}  // namespace

Span extent_of(Body body) {
  return body.empty() ? Span() : Span{body.front()->span.begin, end_of(*body.back())};
}

}  // namespace headwater::jinja
