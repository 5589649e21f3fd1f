#include <optional>

#include "base/format.h"
#include "base/text.h"
#include "parser/lex/quoted.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

using ast::LiteralKind;

std::optional<Quoting> quoting_of(const Context& context, const TreeNode& string) {
  return quoting_at(string.span.in(context.text), context.syntax);
}

const ast::Expr* lower_number(Context& context, const TreeNode& number) {
  std::string text(number.span.in(context.text));
  std::erase(text, '_');
  if (text.size() > 1 && text[0] == '0' && context.has(Feature::kRadixNumbers) &&
      std::string_view("xXoObB").contains(text[1])) {
    return make_literal(context, LiteralKind::kHex, text, number.span);
  }
  const std::size_t size = text.find_last_of("0123456789.") + 1;
  const std::string_view digits = std::string_view(text).substr(0, size);
  auto* const literal = context.make<ast::Literal>(number.span);
  literal->literal = digits.find_first_of("eE") != std::string_view::npos ? LiteralKind::kFloat
                     : digits.contains('.')                               ? LiteralKind::kDecimal
                                                                          : LiteralKind::kInteger;
  literal->text = context.arena.copy(digits);
  literal->suffix = Name(std::string_view(text).substr(size)).lower();
  return literal;
}

const ast::Expr* make_interval(Context& context, const ast::Expr* value, const TreeNode* units, Span span) {
  auto* const interval = context.make<ast::Interval>(span);
  interval->value = value;
  if (units == nullptr) return interval;
  interval->unit = unit_name(context, units->first());
  if (context.has(Feature::kSingularUnits) && !interval->unit.empty() &&
      interval->unit != context.last_word(units->first())) {
    context.refuse(units->first().span, formatted("{} has no plural units", context.syntax.name()),
                   formatted("write `{}`", interval->unit.text()));
  }
  if (const TreeNode* to = units->find(sym::TO)) interval->last_unit = unit_name(context, to->next());
  return interval;
}

const ast::Expr* lower_interval_value(Context& context, const TreeNode& interval) {
  if (const TreeNode* string = interval.find(sym::STRING); string != nullptr && !interval.has(sym::SIGN)) {
    return lower_literal(context, *string);
  }
  const TreeNode& value = interval.first().next();
  if (!interval.has(sym::STRING) && !has_hole(value.span.in(context.text)) &&
      !context.has(Feature::kIntervalNumbers)) {
    context.refuse(value.span,
                   formatted("an interval's length must be a string in {}", context.syntax.name()),
                   "write `interval '1' day`, and multiply it if need be");
  }
  switch (value.symbol) {
    case sym::group: return lower_group(context, value);
    case sym::NUMBER: return lower_literal(context, value);
    case sym::columnPath: return make_column(context, lower_names(context, value));
    case sym::PARAMETER: {
      Cursor cursor(&value, &value.next());
      return lower_primary(context, cursor);
    }
    default: break;
  }
  // The sign goes into the literal, since an engine would not negate a string.
  const ast::Expr* const magnitude = lower_literal(context, value.next());
  const auto* const literal = magnitude->as<ast::Literal>();
  if (literal == nullptr || !context.has_word(value, "-")) return magnitude;
  return make_literal(context, literal->literal, "-" + std::string(literal->text),
                      value.span.to(literal->span));
}

}  // namespace

const ast::Expr* make_literal(Context& context, LiteralKind kind, std::string_view text, Span span) {
  auto* const literal = context.make<ast::Literal>(span);
  literal->literal = kind;
  literal->text = context.arena.copy(text);
  return literal;
}

std::string string_value(const Context& context, const TreeNode& string) {
  const std::optional<Quoting> quoting = quoting_of(context, string);
  if (!quoting) return std::string(string.span.in(context.text));
  std::string value;
  append_unquoted(value, string.span.in(context.text), *quoting);
  return value;
}

const ast::Expr* lower_strings(Context& context, Cursor& cursor) {
  const TreeNode& first = cursor.take();
  Span span = first.span;
  std::string value = string_value(context, first);
  while (const TreeNode* next = cursor.take(sym::STRING)) {
    const bool on_new_line = Span{span.end, next->span.begin}.in(context.text).contains('\n');
    const bool joins =
        context.has(Feature::kAdjacentStrings) || (on_new_line && context.has(Feature::kContinuedStrings));
    if (!joins)
      context.refuse(next->span, "two strings stand side by side",
                     "is a comma or `||` missing between them?");
    value += string_value(context, *next);
    span.end = next->span.end;
  }
  const std::optional<Quoting> quoting = quoting_of(context, first);
  const std::string prefix = quoting ? to_lower(quoting->prefix) : "";
  LiteralKind kind = prefix == "x" ? LiteralKind::kBytes : LiteralKind::kString;
  if (prefix.contains('b'))
    kind = context.has(Feature::kByteStrings) ? LiteralKind::kBytes : LiteralKind::kBits;
  return make_literal(context, kind, value, span);
}

const ast::Expr* lower_literal(Context& context, const TreeNode& leaf) {
  if (leaf.is_missing() || context.token(leaf).kind == sym::HOLE) {
    return make_unknown(context, context.hole_reason(leaf), leaf.span);
  }
  if (leaf.symbol == sym::NUMBER) return lower_number(context, leaf);
  if (leaf.symbol == sym::STRING) {
    Cursor cursor(&leaf, &leaf + 1);
    return lower_strings(context, cursor);
  }
  const Name word = context.last_word(leaf);
  return make_literal(context, word == "null" ? LiteralKind::kNull : LiteralKind::kBoolean, word.text(),
                      leaf.span);
}

Name unit_name(const Context& context, const TreeNode& unit) {
  const Name word = context.last_word(unit);
  if (has_hole(word.text())) return {};
  if (word == "centuries") return Name("century");
  if (word == "millennia") return Name("millennium");
  return word.text().ends_with('s') ? Name(word.text().substr(0, word.text().size() - 1)) : word;
}

const ast::Expr* lower_interval(Context& context, const TreeNode& interval) {
  if (const TreeNode* expr = interval.find(sym::expr)) {
    return make_interval(context, lower_expr(context, *expr), &expr->next(), interval.span);
  }
  const ast::Expr* const value = lower_interval_value(context, interval);
  const TreeNode* const more = interval.find(sym::moreUnits);
  if (more == nullptr) return make_interval(context, value, nullptr, interval.span);
  Cursor cursor(*more);
  const TreeNode& units = cursor.take();
  const ast::Expr* total = make_interval(context, value, &units, interval.span.to(units.span));
  while (!cursor.done()) {
    const TreeNode* const sign = cursor.take(sym::UNIT_SIGN);
    const ast::Expr* const length = lower_literal(context, cursor.take());
    const TreeNode& its_units = cursor.take();
    auto* const sum = context.make<ast::Binary>(interval.span.to(its_units.span));
    const bool subtracts = sign != nullptr && context.has_word(*sign, "-");
    sum->op = {subtracts ? ast::Operator::kSubtract : ast::Operator::kAdd, Name(subtracts ? "-" : "+"),
               length->span};
    sum->left = total;
    sum->right = make_interval(context, length, &its_units, length->span.to(its_units.span));
    total = sum;
  }
  return total;
}

}  // namespace headwater::parser
