#include "semantic/bind/pivot_names.h"

#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/default_name.h"

namespace headwater::semantic::binder {
namespace {

constexpr std::size_t kMaxPivotColumns = 10'000;

bool is_number_literal(const ast::Expr& value) {
  const auto* const literal = value.as<ast::Literal>();
  return literal != nullptr &&
         (literal->literal == ast::LiteralKind::kInteger || literal->literal == ast::LiteralKind::kDecimal);
}

/// The text of `date '2024-01-31'` and its like.
const ast::Literal* typed_text(const ast::Expr& value) {
  const auto* const cast = value.as<ast::Cast>();
  return cast != nullptr && cast->form == ast::CastForm::kTypedLiteral ? cast->operand->as<ast::Literal>()
                                                                       : nullptr;
}

/// Under `pivot-values spelled-out`, for the values that are not taken as they are.
std::optional<std::string> spelled_out(const ast::Expr& value) {
  if (const auto* const minus = value.as<ast::Unary>();
      minus != nullptr && minus->op.op == ast::Operator::kSubtract && is_number_literal(*minus->operand))
    return spelled_out(*minus->operand).transform([](const std::string& text) { return "minus_" + text; });
  const ast::Literal* const literal =
      typed_text(value) != nullptr ? typed_text(value) : value.as<ast::Literal>();
  if (literal == nullptr || has_hole(literal->text)) return std::nullopt;
  if (literal->text.empty() && literal->literal == ast::LiteralKind::kString) return "empty_string_value";
  if (!is_number_literal(value) && typed_text(value) == nullptr) return std::nullopt;
  std::string text;
  for (const char c : literal->text)
    text += c == '.' ? "_point_" : c != '-' ? std::string(1, c) : text.empty() ? "minus_" : "_";
  return text;
}

std::optional<std::string> label_text(const Context& context, const ast::Expr& value) {
  if (context.rules.pivot_values == PivotValues::kSpelledOut) {
    if (std::optional<std::string> text = spelled_out(value)) return text;
  }
  if (const auto* const name = value.as<ast::ColumnRef>()) return name->parts.back().name.str();
  const auto* const literal = value.as<ast::Literal>();
  if (literal == nullptr || has_hole(literal->text)) return std::nullopt;
  if (literal->literal == ast::LiteralKind::kNull) return "NULL";
  const bool is_string = literal->literal == ast::LiteralKind::kString;
  if (is_string && context.rules.pivot_values == PivotValues::kQuoted)
    return formatted("'{}'", literal->text);
  return context.rules.stored(Name(literal->text), is_string).str();
}

std::optional<PivotLabel> label_of(const Context& context, const ast::Named& value) {
  PivotLabel label{.span = value.name.empty() ? value.value->span : value.name.span,
                   .meaning = fingerprint_of(value.value->span.in(context.text))};
  if (value.name.hole || value.value->kind == ast::ExprKind::kUnknown) return std::nullopt;
  if (!value.name.empty()) {
    label.text = context.stored(value.name).str();
    return label;
  }
  if (value.value->kind == ast::ExprKind::kRow && context.rules.pivot_values == PivotValues::kPlainButNoRows)
    return std::nullopt;
  for (const ast::Expr* element : elements_of(value.value)) {
    const std::optional<std::string> text = label_text(context, *element);
    if (!text) return std::nullopt;
    if (label.text.empty())
      label.starts_with_number =
          (is_number_literal(*element) || typed_text(*element) != nullptr) && is_digit((*text)[0]);
    label.text += (label.text.empty() ? "" : "_") + *text;
  }
  return label;
}

}  // namespace

ast::ExprList elements_of(const ast::Expr* const& expr) {
  const auto* const row = expr->as<ast::Row>();
  return row != nullptr ? row->elements : ast::ExprList(&expr, 1);
}

std::optional<std::vector<PivotLabel>> labels_of(const Context& context, const ast::Pivot& pivot) {
  std::vector<PivotLabel> labels(1);
  for (const ast::PivotKey& key : pivot.keys) {
    if (key.values.empty() || labels.size() * key.values.size() > kMaxPivotColumns) return std::nullopt;
    std::vector<PivotLabel> longer;
    for (const PivotLabel& start : labels) {
      for (const ast::Named& value : key.values) {
        const std::optional<PivotLabel> label = label_of(context, value);
        if (!label) return std::nullopt;
        longer.push_back({&key == pivot.keys.data() ? label->text : start.text + "_" + label->text,
                          label->span, combine(start.meaning, label->meaning), label->starts_with_number});
      }
    }
    labels = std::move(longer);
  }
  return labels;
}

Name pivot_column_name(const Context& context, const ast::Pivot& pivot, const PivotLabel& label,
                       std::size_t index, const Value& value) {
  std::string aggregate;
  if (pivot.aggregates.size() > 1 ||
      (pivot.aggregates.size() == 1 && context.rules.pivot_names != PivotNames::kValueFirstIfSeveral)) {
    const ast::Named& named = pivot.aggregates[index];
    if (!named.name.empty()) {
      aggregate = context.stored(named.name).str();
    } else if (pivot.aggregates.size() > 1 || pivot.keys.empty()) {
      aggregate = default_name(context, *named.value, value).name.str();
    }
  }
  if (pivot.keys.empty()) return Name(aggregate);
  if (context.rules.pivot_names != PivotNames::kAggregateFirst)
    return Name(aggregate.empty() ? label.text : label.text + "_" + aggregate);
  const bool needs_start = !aggregate.empty() || label.starts_with_number;
  return Name(needs_start ? aggregate + "_" + label.text : label.text);
}

}  // namespace headwater::semantic::binder
