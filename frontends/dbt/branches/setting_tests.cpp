#include "frontends/dbt/branches/setting_tests.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace headwater::dbt {
namespace {

using jinja::Comparison;
using jinja::Expr;
using jinja::Value;
using Kind = Expr::Kind;

/// The filters and methods that leave a setting's value much as it is.
constexpr auto kMildChanges = std::to_array<std::string_view>(
    {"as_bool", "as_native", "as_number", "as_text", "int", "lower", "string", "strip", "trim", "upper"});

/// A literal, or a list of literals. Else undefined.
Value constant_of(const Expr& expr) {
  if (expr.kind == Kind::kConstant) return *expr.as<jinja::ConstantExpr>().value;
  if (expr.kind != Kind::kList && expr.kind != Kind::kTuple) return {};
  std::vector<Value> items;
  for (const Expr* const item : expr.operands) {
    if (item->kind != Kind::kConstant) return {};
    items.push_back(constant_of(*item));
  }
  return Value::list(std::move(items));
}

Name global_name(const Expr& expr) {
  return expr.kind == Kind::kVariable && expr.as<jinja::VariableExpr>().candidates.empty()
             ? expr.as<jinja::VariableExpr>().name
             : Name();
}

/// The name of the filter or method that `expr` applies, and its input.
std::pair<Name, const Expr*> change_of(const Expr& expr) {
  if (expr.kind == Kind::kFilter) return {expr.as<jinja::CallExpr>().name, &expr.operand()};
  if (expr.kind != Kind::kCall || expr.operand().kind != Kind::kAttribute) return {};
  return {expr.operand().as<jinja::AttributeExpr>().name, &expr.operand().operand()};
}

/// A test of the truth of the setting that the expression reads.
std::optional<SettingTest> read_setting(const Expr& written, const Aliases& aliases) {
  const Expr& expr = resolve_alias(written, aliases);
  if (const auto [change, input] = change_of(expr); std::ranges::contains(kMildChanges, change.text()))
    return read_setting(*input, aliases);
  if (expr.kind != Kind::kAttribute && expr.kind != Kind::kCall && expr.kind != Kind::kItem)
    return std::nullopt;
  const Name owner = global_name(expr.operand());
  const bool is_known =
      expr.kind == Kind::kCall ? owner == "var" || owner == "env_var" : owner == "target" || owner == "flags";
  if (!is_known) return std::nullopt;
  if (expr.kind == Kind::kAttribute) return SettingTest{owner, expr.as<jinja::AttributeExpr>().name.str()};
  const Value key = expr.operands.size() > 1 ? constant_of(expr.operand(1)) : Value();
  if (!key.is_string()) return std::nullopt;
  return SettingTest{owner, key.str(), expr.operands.size() > 2 ? constant_of(expr.operand(2)) : Value()};
}

std::optional<SettingTest> compared(std::optional<SettingTest> test, Comparison comparison, Value operand) {
  if (!test || operand.is_undefined()) return std::nullopt;
  test->comparison = comparison;
  test->operand = std::move(operand);
  return test;
}

std::optional<SettingTest> read_comparison(const jinja::CompareExpr& expr, const Aliases& aliases) {
  if (expr.comparisons.size() != 1) return std::nullopt;
  const Comparison comparison = expr.comparisons.front();
  const Value right = constant_of(resolve_alias(expr.operand(1), aliases));
  if (const auto [change, input] = change_of(expr.operand(0)); change == "length") {
    const bool tests_truth =
        right == Value(0) && (comparison == Comparison::kGreater || comparison == Comparison::kNotEqual);
    return tests_truth ? read_setting(*input, aliases) : std::nullopt;
  }
  if (!right.is_undefined()) return compared(read_setting(expr.operand(0), aliases), comparison, right);
  std::optional<SettingTest> test =
      compared(read_setting(expr.operand(1), aliases), comparison, constant_of(expr.operand(0)));
  if (test) test->is_reversed = true;
  return test;
}

bool is_membership(Comparison comparison) {
  return comparison == Comparison::kIn || comparison == Comparison::kNotIn;
}

/// It is true, and equals no literal. The hole keeps the SQL that prints it from being judged.
Value any_other_text() { return "_" + hole_text(UnknownReason::kUnsetVariable); }

std::vector<Value> values_for_truth(const Value& current, const Value& fallback) {
  if (current.is_bool() || fallback.is_bool()) return {true, false};
  if (current.is_list()) return {Value::list({any_other_text()}), Value::list()};
  return {any_other_text(), fallback};
}

std::vector<Value> candidates_for(const SettingTest& test, const Value& current) {
  if (!test.comparison) return values_for_truth(current, test.fallback);
  const Value& operand = test.operand;
  if (test.is_reversed && is_membership(*test.comparison)) {
    if (current.is_list()) return {Value::list({operand}), Value::list()};
    return {operand, ""};
  }
  if (operand.is_bool()) return {true, false};
  if (operand.is_int()) {
    return {operand, jinja::calculate(jinja::Arithmetic::kAdd, operand, 1),
            jinja::calculate(jinja::Arithmetic::kSubtract, operand, 1)};
  }
  std::vector<Value> values(test.named_values().begin(), test.named_values().end());
  values.push_back(any_other_text());
  return values;
}

}  // namespace

std::optional<bool> SettingTest::holds_for(const Value& value) const {
  if (value.is_undefined()) return std::nullopt;
  try {
    const Value answer = !comparison   ? jinja::truth_of(value)
                         : is_reversed ? jinja::compare(*comparison, operand, value)
                                       : jinja::compare(*comparison, value, operand);
    return answer.is_bool() ? std::optional(answer.as_bool()) : std::nullopt;
  } catch (const jinja::Error&) {
    // The two cannot be compared without a filter that was looked through, such as `int`.
    return std::nullopt;
  }
}

Value SettingTest::value_for(bool answer, const Value& current) const {
  for (const Value& candidate : candidates_for(*this, current)) {
    if (holds_for(candidate) == answer) return candidate;
  }
  return {};
}

std::span<const Value> SettingTest::named_values() const {
  return operand.is_list_or_tuple() ? std::span<const Value>(operand.as_list()) : std::span(&operand, 1);
}

const Expr& resolve_alias(const Expr& expr, const Aliases& aliases) {
  // Only an earlier assignment counts, so `{% set x = x | lower %}` leads to no circle.
  const auto assigns = [&](const auto& alias) {
    return expr.kind == Kind::kVariable && alias.first == expr.as<jinja::VariableExpr>().name &&
           alias.second->span.end <= expr.span.begin;
  };
  const auto last = std::ranges::find_if(aliases.rbegin(), aliases.rend(), assigns);
  return *(last == aliases.rend() ? &expr : last->second);
}

std::optional<SettingTest> as_setting_test(const Expr& condition, const Aliases& aliases) {
  if (condition.kind == Kind::kCompare) return read_comparison(condition.as<jinja::CompareExpr>(), aliases);
  if (condition.kind == Kind::kTest && condition.as<jinja::CallExpr>().name == "none")
    return compared(read_setting(condition.operand(), aliases), Comparison::kEqual, Value::none());
  const auto [change, input] = change_of(condition);
  if ((change == "startswith" || change == "endswith") && condition.operands.size() == 2)
    return compared(read_setting(*input, aliases), Comparison::kEqual, constant_of(condition.operand(1)));
  return read_setting(change == "length" ? *input : condition, aliases);
}

}  // namespace headwater::dbt
