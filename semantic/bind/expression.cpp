#include "semantic/bind/expression.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/read_name.h"
#include "semantic/bind/star.h"
#include "semantic/types/literals.h"
#include "semantic/types/type_names.h"
#include "semantic/types/type_system.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

using ast::ExprKind;
using ast::LiteralKind;

bool is_number(const ast::Literal& literal) {
  return literal.literal >= LiteralKind::kInteger && literal.literal <= LiteralKind::kHex;
}

Operand operand_of(const Context& context, const ast::Literal& literal, bool negative) {
  const Dialect& dialect = context.dialect;
  switch (literal.literal) {
    case LiteralKind::kNull: return null_literal(dialect);
    case LiteralKind::kBoolean: return boolean_literal(dialect);
    case LiteralKind::kString: return string_literal(dialect, literal.text);
    case LiteralKind::kBytes:
      return binary_literal(dialect, to_lower(context.text[literal.span.begin]) == 'x' ? 'x' : 'b');
    case LiteralKind::kBits: return binary_literal(dialect, 'b');
    default: return number_literal(dialect, literal.text, negative, literal.suffix.text());
  }
}

Operand::Folding folding_of(ExprKind kind, Type type, std::span<const Value> inputs) {
  constexpr std::array kCallKinds{ExprKind::kCall,    ExprKind::kUnary,     ExprKind::kBinary,
                                  ExprKind::kField,   ExprKind::kSubscript, ExprKind::kSlice,
                                  ExprKind::kJsonPath};
  if (std::ranges::none_of(inputs, &Operand::is_null_constant, &Value::operand))
    return Operand::Folding::kNone;
  if (kind == ExprKind::kCast) return Operand::Folding::kNull;
  if (!std::ranges::contains(kCallKinds, kind)) return Operand::Folding::kNone;
  // Folded text passes for a literal, and a type that the arguments would have completed is forgotten.
  const bool fits_any = type.is_unknown() || type.kind() == TypeKind::kText ||
                        type.kind() == TypeKind::kDecimal || !type.fields().empty();
  return fits_any ? Operand::Folding::kFolded : Operand::Folding::kNull;
}

Value bind_literal(Context& context, const ast::Literal& literal, Span span, bool negative) {
  Value value{.operand = operand_of(context, literal, negative), .span = span, .constant = true};
  value.fingerprints.add(fingerprint_of(literal.text));
  value.fingerprints.add((static_cast<Fingerprint>(literal.literal) * 2) + (negative ? 1 : 0) +
                         literal.suffix.hash());
  const std::string_view text = literal.literal == LiteralKind::kNull ? "null" : literal.text;
  Arena& arena = context.tree.arena;
  context.record(value, ExprKind::kLiteral, {}).literal =
      negative ? arena.copy("-" + std::string(text)) : arena.copy(text);
  return value;
}

Value bind_unary(Context& context, Scope& scope, const ast::Unary& unary) {
  const auto* const literal = unary.operand->as<ast::Literal>();
  if (unary.op.op == ast::Operator::kSubtract && literal != nullptr && is_number(*literal)) {
    return bind_literal(context, *literal, unary.span, true);
  }
  const std::array inputs{bind_expression(context, scope, *unary.operand)};
  if (unary.op.op == ast::Operator::kPrior) {
    return compose(context, unary, unary.op.spelling, inputs[0].type().nullable(), inputs);
  }
  return apply_operator(context, unary, unary.op.spelling, inputs);
}

Value bind_logical(Context& context, Scope& scope, const ast::Logical& logical) {
  static const Name kAnd("and");
  static const Name kOr("or");
  std::vector<Value> inputs;
  inputs.reserve(logical.operands.size());
  for (const ast::Expr* operand : logical.operands)
    inputs.push_back(bind_expression(context, scope, *operand));
  const auto check = [&](const Value& input) {
    return check_condition(context.dialect, input.operand, logical.is_and ? "AND" : "OR");
  };
  // The operator may take more than WHERE does: Spark coerces text that stands beside a boolean.
  if (!std::ranges::all_of(inputs, [&](const Value& input) { return check(input).has_value(); }) &&
      !type_operator(context.dialect, logical.is_and ? "and" : "or", context.operands_of(inputs))) {
    for (const Value& input : inputs) context.accept(check(input), input);
  }
  const bool never_null = std::ranges::all_of(inputs, &Type::never_null, &Value::type);
  return compose(context, logical, logical.is_and ? kAnd : kOr,
                 boolean_type(context.dialect).with_never_null(never_null), inputs);
}

Value bind_is(Context& context, Scope& scope, const ast::Is& test) {
  static const std::array kNames{Name("is null"), Name("is true"), Name("is false"), Name("is unknown"),
                                 Name("is")};
  const std::array inputs{bind_expression(context, scope, *test.operand)};
  if (test.test != ast::IsTest::kNull && test.test != ast::IsTest::kOther) {
    context.accept(type_operator(context.dialect, "is true", context.operands_of(inputs)), test.span, inputs);
  }
  const Type type = boolean_type(context.dialect).with_never_null(test.test != ast::IsTest::kOther);
  Value value = compose(context, test, kNames[static_cast<std::size_t>(test.test)], type, inputs);
  if (test.negated) value.fingerprints.add(1);
  context.tree[value.node].negated = test.negated;
  return value;
}

Value bind_between(Context& context, Scope& scope, const ast::Between& between) {
  static const Name kBetween("between");
  const std::array inputs{bind_expression(context, scope, *between.operand),
                          bind_expression(context, scope, *between.low),
                          bind_expression(context, scope, *between.high)};
  Value value = apply_operator(context, between, kBetween, inputs, between.negated);
  if (between.symmetric) value.fingerprints.add(1);
  return value;
}

Value bind_case(Context& context, Scope& scope, const ast::Case& choice) {
  std::vector<Value> inputs;
  std::vector<Value> results;
  inputs.reserve((choice.whens.size() * 2) + 2);
  results.reserve(choice.whens.size() + 1);
  const auto add_result = [&](const ast::Expr& expr) {
    results.push_back(inputs.emplace_back(bind_expression(context, scope, expr).linked(kReshaped)));
  };
  if (choice.operand != nullptr)
    inputs.push_back(bind_expression(context, scope, *choice.operand).linked(kSteers));
  for (const ast::When& when : choice.whens) {
    const Value condition = bind_expression(context, scope, *when.condition).linked(kSteers);
    if (choice.operand == nullptr) {
      context.accept(check_condition(context.dialect, condition.operand, "WHEN"), condition);
    } else if (choice.operand->kind != ExprKind::kRow) {
      const std::array pair{inputs.front(), condition};
      context.accept(type_operator(context.dialect, "=", context.operands_of(pair)), condition.span, pair);
    }
    inputs.push_back(condition);
    add_result(*when.result);
  }
  if (choice.otherwise != nullptr) {
    add_result(*choice.otherwise);
  } else {
    results.push_back({.operand = null_literal(context.dialect), .span = choice.span});
  }
  const Type type = context.accept(
      common_type(context.dialect, context.operands_of(results), Merge::kBranches), choice.span, results);
  const Value value = compose(context, choice, {}, type, inputs);
  context.tree[value.node].has_operand = choice.operand != nullptr;
  return value;
}

Typed type_formatted_cast(const Dialect& dialect, const Operand& value, Type target, const Operand& pattern) {
  if (type_operator(dialect, "cast with format", std::array{value, Operand{.type = target}, pattern}))
    return target;
  return std::unexpected(TypeError{.rule = rules::kInvalidCast,
                                   .message = formatted("cannot cast `{}` to `{}` with this FORMAT",
                                                        value.type.spelling(), target.spelling())});
}

void check_target(Context& context, const ast::TypeName& written, Type target) {
  if (written.unknown) return;
  std::optional<MisspeltType> foreign = find_foreign_type(context.dialect, written.name.text());
  if (!foreign) return target.is_unknown() ? context.check_type_name(written) : void();
  if (const auto slip = find_misspelt_type(context.dialect, written.name.text())) foreign->help = slip->help;
  context.report(rules::kInvalidCast, written.span, std::move(foreign->message), std::move(foreign->help));
}

Value bind_cast(Context& context, Scope& scope, const ast::Cast& cast) {
  std::array<Value, 2> both{bind_expression(context, scope, *cast.operand).linked(kReshaped)};
  if (cast.format != nullptr) both[1] = bind_expression(context, scope, *cast.format);
  const std::span<const Value> inputs(both.data(), cast.format == nullptr ? 1 : 2);
  const Value& input = inputs.front();

  const Type target = resolve_type(context.dialect, *cast.type);
  const bool is_try = cast.form == ast::CastForm::kTry;
  const bool is_literal =
      cast.form == ast::CastForm::kTypedLiteral && input.operand.form == Operand::Form::kString;
  const Typed typed = is_literal ? typed_literal(context.dialect, target, input.operand.text)
                      : cast.format != nullptr
                          ? type_formatted_cast(context.dialect, input.operand, target, both[1].operand)
                          : type_cast(context.dialect, input.operand, target, is_try);
  if (!typed) context.report(typed.error(), cast.span, inputs);
  check_target(context, *cast.type, target);

  Value value = compose(context, cast, {}, typed.value_or(target), inputs);
  value.fingerprints.add(
      combine(target.is_known() ? target.nullable().hash() : cast.type->name.hash(), is_try ? 1 : 0));
  // Engines drop a cast that changes nothing, before they match an expression with GROUP BY.
  if (target.is_known() && target.same_as(input.type()))
    value.fingerprints.identity = input.fingerprints.identity;
  return value;
}

Value bind_interval(Context& context, Scope& scope, const ast::Interval& interval) {
  const std::array inputs{bind_expression(context, scope, *interval.value)};
  const auto operand =
      interval_literal(context.dialect, inputs[0].operand, interval.unit.text(), interval.last_unit.text());
  if (!operand) context.report(operand.error(), interval.span, inputs);
  Value value = compose(context, interval, interval.unit, operand ? operand->type : failed_type(), inputs);
  value.fingerprints.add(interval.last_unit.hash());
  if (operand) value.operand = *operand;
  return value;
}

Value bind_collate(Context& context, Scope& scope, const ast::Collate& collate) {
  const std::array inputs{bind_expression(context, scope, *collate.operand)};
  context.accept(type_operator(context.dialect, "collate", context.operands_of(inputs)), collate.span,
                 inputs);
  return compose(context, collate, collate.collation.lower(), inputs[0].type(), inputs);
}

Value bind_keyword(Context& context, const ast::Keyword& keyword) {
  Value value = compose(context, keyword, keyword.word, Type::unknown(UnknownReason::kUnsupported), {});
  if (keyword.word != "default") value.operand = {.form = Operand::Form::kWord, .text = keyword.word.text()};
  return value;
}

Value bind_parameter(Context& context, const ast::Parameter& parameter) {
  Value value = compose(context, parameter, {}, Type::unknown(UnknownReason::kUnsetVariable), {});
  value.fingerprints.add(fingerprint_of(parameter.text));
  return value;
}

bool is_compared_value(const Context& context, const Scope& scope, Span hole, UnknownReason reason) {
  if (!context.options.compares_values || reason != UnknownReason::kWarehouseCall) return false;
  const std::string_view before = trim(context.text.substr(0, hole.begin));
  return (scope.clause == Clause::kWhere || scope.clause == Clause::kJoin ||
          scope.clause == Clause::kHaving) &&
         (before.ends_with('=') || before.ends_with('<') || before.ends_with('>'));
}

Value bind_unknown(Context& context, Scope& scope, const ast::Expr& expr, UnknownReason reason) {
  if (!is_compared_value(context, scope, expr.span, reason)) context.note_gap(reason, expr.span);
  ++scope.tally.holes;
  scope.grouping.unsure = true;
  return unknown_value(scope, expr.span, reason);
}

Value bind_by_kind(Context& context, Scope& scope, const ast::Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kLiteral: return bind_literal(context, expr.get<ast::Literal>(), expr.span, false);
    case ExprKind::kColumnRef: return read_name(context, scope, expr.get<ast::ColumnRef>().parts);
    case ExprKind::kPositionalRef: return read_position(context, scope, expr.get<ast::PositionalRef>());
    case ExprKind::kParameter: return bind_parameter(context, expr.get<ast::Parameter>());
    case ExprKind::kKeyword: return bind_keyword(context, expr.get<ast::Keyword>());
    case ExprKind::kStar: return bind_star_value(context, scope, expr.get<ast::Star>());
    case ExprKind::kColumns: return bind_repeated_column(context, scope, expr.get<ast::Columns>());
    case ExprKind::kUnary: return bind_unary(context, scope, expr.get<ast::Unary>());
    case ExprKind::kBinary: return bind_binary(context, scope, expr.get<ast::Binary>());
    case ExprKind::kLogical: return bind_logical(context, scope, expr.get<ast::Logical>());
    case ExprKind::kIs: return bind_is(context, scope, expr.get<ast::Is>());
    case ExprKind::kBetween: return bind_between(context, scope, expr.get<ast::Between>());
    case ExprKind::kQuantified: return bind_quantified(context, scope, expr.get<ast::Quantified>());
    case ExprKind::kCase: return bind_case(context, scope, expr.get<ast::Case>());
    case ExprKind::kCast: return bind_cast(context, scope, expr.get<ast::Cast>());
    case ExprKind::kInterval: return bind_interval(context, scope, expr.get<ast::Interval>());
    case ExprKind::kCollate: return bind_collate(context, scope, expr.get<ast::Collate>());
    case ExprKind::kCall: return bind_call(context, scope, expr.get<ast::Call>());
    case ExprKind::kSubquery: return bind_subquery(context, scope, expr.get<ast::Subquery>());
    case ExprKind::kField:
    case ExprKind::kSubscript:
    case ExprKind::kSlice:
    case ExprKind::kJsonPath:
    case ExprKind::kArray:
    case ExprKind::kRow:
    case ExprKind::kStruct:
    case ExprKind::kMap: return bind_nested(context, scope, expr);
    case ExprKind::kUnknown: return bind_unknown(context, scope, expr, expr.get<ast::UnknownExpr>().reason);
    case ExprKind::kLambda:
    case ExprKind::kGroupingSet: break;
  }
  return bind_unknown(context, scope, expr, UnknownReason::kUnsupported);
}

}  // namespace

Value bind_expression(Context& context, Scope& scope, const ast::Expr& expr) {
  const std::size_t first_read = scope.grouping.reads.size();
  Value value = bind_by_kind(context, scope, expr);
  if (expr.kind != ExprKind::kColumnRef) scope.grouping.cover(value.fingerprints.identity, first_read);
  return value;
}

Value bind_in(Context& context, Scope& scope, Clause clause, const ast::Expr& expr) {
  const Override in_clause(scope.clause, clause);
  scope.repetition = {};
  return bind_expression(context, scope, expr);
}

Value bind_filter(Context& context, Scope& scope, Clause clause, const ast::Expr& expr,
                  std::string_view keyword) {
  const Override in_clause(scope.clause, clause);
  scope.repetition = {};
  Value condition;
  do {
    condition = bind_expression(context, scope, expr);
    context.accept(check_condition(context.dialect, condition.operand, keyword), condition);
    scope.add_influence(condition, clause == Clause::kJoin ? Via::kJoin : Via::kFilter);
  } while (++scope.repetition.index < scope.repetition.count);
  return condition;
}

Value apply_operator(Context& context, const ast::Expr& expr, Name spelling, std::span<const Value> inputs,
                     bool negated) {
  const Function* const function = find_operator(context.dialect, spelling.text());
  const auto result = function == nullptr
                          ? CallResult{Type::unknown(UnknownReason::kUnsupported)}
                          : type_call(context.dialect, *function, context.operands_of(inputs));
  if (!result) context.report(result.error(), expr.span, inputs);
  Value value = compose(context, expr, spelling, result ? result->type : result.error().type, inputs);
  if (negated) value.fingerprints.add(1);
  resolved::Expression& node = context.tree[value.node];
  node.negated = negated;
  node.function = function;
  node.overload = result ? result->overload : nullptr;
  return value;
}

Value compose(Context& context, const ast::Expr& expr, Name name, Type type, std::span<const Value> inputs) {
  Value value{
      .operand = {.type = type}, .span = expr.span, .flow = context.join_flows(inputs), .constant = true};
  value.fingerprints.add(combine(static_cast<Fingerprint>(expr.kind), name.hash()));
  for (const Value& input : inputs) {
    value.fingerprints.add(input.fingerprints);
    value.constant = value.constant && input.constant;
  }
  if (value.constant) value.operand.form = Operand::Form::kConstant;
  if (context.dialect.types().settings.folds_null_calls)
    value.operand.folding = folding_of(expr.kind, type, inputs);
  context.record(value, expr.kind, name, inputs);
  return value;
}

}  // namespace headwater::semantic::binder
