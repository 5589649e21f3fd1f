#include "semantic/bind/default_name.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "semantic/dialect.h"

namespace headwater::semantic::binder {
namespace {

using ast::ExprKind;

/// PostgreSQL's name for an expression. A cast or a CASE only gives one if what is within has none that is
/// strong.
struct LastWord {
  Name name;
  bool is_strong = true;
};

Name internal_type_name(const ast::TypeName& type) {
  using Synonym = std::pair<std::string_view, std::string_view>;
  constexpr auto kSynonyms = std::to_array<Synonym>({
      {"int", "int4"},
      {"integer", "int4"},
      {"smallint", "int2"},
      {"bigint", "int8"},
      {"real", "float4"},
      {"float", "float8"},
      {"double precision", "float8"},
      {"decimal", "numeric"},
      {"dec", "numeric"},
      {"boolean", "bool"},
      {"char", "bpchar"},
      {"character", "bpchar"},
      {"character varying", "varchar"},
      {"bit varying", "varbit"},
      {"timestamp with time zone", "timestamptz"},
      {"time with time zone", "timetz"},
  });
  if (type.name == "array" && !type.arguments.empty())
    return internal_type_name(*type.arguments.front().type);
  std::string_view text = type.name.text();
  if (const auto synonym = std::ranges::find(kSynonyms, text, &Synonym::first); synonym != kSynonyms.end())
    return Name(synonym->second);
  text = text.substr(0, text.find(' '));
  return Name(text.substr(text.rfind('.') + 1));
}

LastWord strong_or(LastWord inner, Name weak) {
  return inner.is_strong && !inner.name.empty() ? inner : LastWord{weak, false};
}

LastWord last_word(const Context& context, const ast::Expr& expr, const Value& value) {
  switch (expr.kind) {
    case ExprKind::kColumnRef: return {context.stored(expr.get<ast::ColumnRef>().parts.back())};
    case ExprKind::kField: return {context.stored(expr.get<ast::Field>().name)};
    case ExprKind::kSubscript: return last_word(context, *expr.get<ast::Subscript>().base, value);
    case ExprKind::kSlice: return last_word(context, *expr.get<ast::Slice>().base, value);
    case ExprKind::kCollate: return last_word(context, *expr.get<ast::Collate>().operand, value);
    case ExprKind::kArray: return {Name("array")};
    case ExprKind::kRow: return {Name("row")};
    case ExprKind::kInterval: return {Name("interval"), false};
    case ExprKind::kCall: {
      const Name name = context.stored(expr.get<ast::Call>().name.back());
      const auto other = context.rules.function_columns.find(name);
      return {other == context.rules.function_columns.end() ? name : other->second};
    }
    case ExprKind::kBinary: {
      const ast::Operator op = expr.get<ast::Binary>().op.op;
      return {Name(op == ast::Operator::kAtTimeZone ? "timezone"
                   : op == ast::Operator::kOverlaps ? "overlaps"
                                                    : "")};
    }
    case ExprKind::kCast:
      return strong_or(last_word(context, *expr.get<ast::Cast>().operand, {}),
                       internal_type_name(*expr.get<ast::Cast>().type));
    case ExprKind::kCase: {
      const ast::Expr* const otherwise = expr.get<ast::Case>().otherwise;
      return strong_or(otherwise == nullptr ? LastWord() : last_word(context, *otherwise, {}), Name("case"));
    }
    case ExprKind::kSubquery: {
      const auto& subquery = expr.get<ast::Subquery>();
      if (subquery.form != ast::SubqueryForm::kScalar)
        return {Name(subquery.form == ast::SubqueryForm::kExists ? "exists" : "array")};
      const auto* const select = subquery.query->as<ast::Select>();
      if (!value.name.empty() || select == nullptr || select->items.empty()) return {value.name};
      const ast::SelectItem& item = select->items.front();
      return {item.alias.empty() ? last_word(context, *item.value, {}).name : context.stored(item.alias)};
    }
    default: return {};
  }
}

/// The column that the expression only casts, or null. Spark and transpilers name the result after it.
const ast::Identifier* cast_identifier(const ast::Expr& expr) {
  const ast::Expr* inner = &expr;
  while (const auto* const cast = inner->as<ast::Cast>()) inner = cast->operand;
  const auto* const column = inner->as<ast::ColumnRef>();
  return column == nullptr ? nullptr : &column->parts.back();
}

Name cast_column(const ast::Expr& expr) {
  const ast::Identifier* const column = cast_identifier(expr);
  return column == nullptr ? Name() : column->name;
}

}  // namespace

DefaultName default_name(const Context& context, const ast::Expr& expr, const Value& value) {
  const DefaultNames style = context.rules.default_names;
  const bool is_numbered = style == DefaultNames::kCounted || style == DefaultNames::kPositional;
  const bool reads_field =
      expr.kind == ExprKind::kField && (is_numbered || style == DefaultNames::kSparkPrint);
  const bool reads_column = expr.kind == ExprKind::kColumnRef ||
                            (expr.kind == ExprKind::kCall && value.operand.form == Operand::Form::kColumn) ||
                            (expr.kind == ExprKind::kPositionalRef && style != DefaultNames::kWritten);
  if ((reads_column || reads_field) && !value.name.empty()) return {value.name};
  if (const ast::Identifier* const column = context.dialect.is_transpiled() ? cast_identifier(expr) : nullptr)
    return {context.stored(*column)};
  switch (style) {
    case DefaultNames::kCounted:
    case DefaultNames::kPositional: return {.is_made_up = true};
    case DefaultNames::kLastWord: {
      const Name name = last_word(context, expr, value).name;
      return name.empty() ? DefaultName{Name("?column?"), true} : DefaultName{name};
    }
    case DefaultNames::kWritten:
      return {context.rules.stored(Name(expr.span.in(context.text)), false),
              expr.kind != ExprKind::kPositionalRef};
    case DefaultNames::kDuckdbPrint: return {Name(print_like_duckdb(context, expr)), true};
    case DefaultNames::kSparkPrint: break;
  }
  const Name name = expr.kind == ExprKind::kJsonPath ? value.name : cast_column(expr);
  return name.empty() ? DefaultName{Name(print_like_spark(context, expr)), true} : DefaultName{name};
}

}  // namespace headwater::semantic::binder
