#include "jinja/run/native.h"

#include <optional>
#include <vector>

#include "base/format.h"
#include "jinja/syntax/tree.h"
#include "jinja/template.h"
#include "jinja/values/big_integer.h"

namespace headwater::jinja {
namespace {

/// Python's literals are among Jinja's expressions.
std::optional<Value> literal_of(const Expr& expr, std::string_view source) {
  using enum Expr::Kind;
  if (expr.kind == kConstant) {
    const std::string_view text = expr.span.in(source);
    if (text == "true" || text == "false" || text == "none") return std::nullopt;
    return *expr.as<ConstantExpr>().value;
  }
  std::vector<Value> operands;
  for (const Expr* const operand : expr.operands) {
    std::optional<Value> value = literal_of(*operand, source);
    if (!value) return std::nullopt;
    operands.push_back(std::move(*value));
  }
  if (expr.kind == kList) return Value::list(std::move(operands));
  if (expr.kind == kTuple) return Value::tuple(std::move(operands));
  if ((expr.kind == kNegate || expr.kind == kPlus) && is_numeric(operands.front()))
    return expr.kind == kNegate ? negate(operands.front()) : operands.front();
  if (expr.kind != kDict) return std::nullopt;
  Dict entries;
  for (std::size_t index = 0; index < operands.size(); index += 2)
    entries.set(operands[index], operands[index + 1]);
  return Value::dict(std::move(entries));
}

std::optional<Value> parse_literal(std::string_view text) {
  const Template parsed = Template::from_text(formatted("{{{{ {} }}}}", text));
  if (parsed.error() != nullptr || parsed.tree().root->body.size() != 1) return std::nullopt;
  return literal_of(*parsed.tree().root->body.front()->expr, parsed.source().text());
}

}  // namespace

Value native_value(const Value& printed) {
  using enum Value::Marker;
  if (!printed.is_string()) return printed;
  const Value::Marker marker = printed.marker();
  if (marker < kAsNative) return printed.marked(kPlain);
  if (const auto reason = printed.unknown_reason()) return Value::unknown(*reason);
  Value value = parse_literal(printed.as_string()).value_or(printed.marked(kPlain));
  if (marker == kAsBool && !value.is_bool())
    fail(formatted("`as_bool` cannot read `{}`", printed.as_string()), "it takes `True` or `False`");
  if (marker == kAsNumber && (value.is_bool() || !is_numeric(value)))
    fail(formatted("`as_number` cannot read `{}`", printed.as_string()));
  return value;
}

}  // namespace headwater::jinja
