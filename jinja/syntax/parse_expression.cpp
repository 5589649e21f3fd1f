#include <algorithm>

#include "base/format.h"
#include "jinja/syntax/parser.h"
#include "jinja/values/big_integer.h"

namespace headwater::jinja {

using enum Expr::Kind;

const Expr* Parser::parse_expression() {
  const Nested nested(*this);
  const Span start = token().span;
  const Expr* value = parse_or();
  while (accept("if")) {
    const Expr* const condition = parse_or();
    const Expr* const otherwise = accept("else") ? parse_expression() : constant({}, previous());
    value = make(kConditional, start, {condition, value, otherwise});
  }
  return value;
}

const Expr* Parser::parse_tuple(bool allows_conditional) {
  const Span start = token().span;
  const auto parse_item = [&] { return allows_conditional ? parse_expression() : parse_or(); };
  const Expr* const first = parse_item();
  if (!at(",")) return first;
  std::vector<const Expr*> items = {first};
  while (accept(",") && !at(")") && !at(Token::Kind::kPrintEnd) && !at(Token::Kind::kTagEnd))
    items.push_back(parse_item());
  return finish(Expr{kTuple}, start, items);
}

const Expr* Parser::parse_chain(Expr::Kind kind, std::string_view word,
                                const Expr* (Parser::*parse_operand)()) {
  const Span start = token().span;
  const Expr* const first = (this->*parse_operand)();
  if (!at(word)) return first;
  std::vector<const Expr*> operands = {first};
  while (accept(word)) operands.push_back((this->*parse_operand)());
  return finish(Expr{kind}, start, operands);
}

const Expr* Parser::parse_or() { return parse_chain(kOr, "or", &Parser::parse_and); }
const Expr* Parser::parse_and() { return parse_chain(kAnd, "and", &Parser::parse_not); }

const Expr* Parser::parse_not() {
  const Span start = token().span;
  if (!accept("not")) return parse_comparison();
  const Nested nested(*this);
  return make(kNot, start, {parse_not()});
}

std::optional<Comparison> Parser::accept_comparison() {
  // In the order of the enumeration.
  static constexpr std::array<std::string_view, 7> kSpellings = {"==", "!=", "<", "<=", ">", ">=", "in"};
  for (std::size_t index = 0; index < kSpellings.size(); ++index) {
    if (accept(kSpellings[index])) return static_cast<Comparison>(index);
  }
  if (!at("not") || !at("in", 1)) return std::nullopt;
  position_ += 2;
  return Comparison::kNotIn;
}

const Expr* Parser::parse_comparison() {
  const Span start = token().span;
  const Expr* const first = parse_sum();
  std::vector<const Expr*> operands;
  std::vector<Comparison> comparisons;
  while (const auto comparison = accept_comparison()) {
    if (operands.empty()) operands.push_back(first);
    comparisons.push_back(*comparison);
    operands.push_back(parse_sum());
  }
  return operands.empty() ? first
                          : finish(CompareExpr{{kCompare}, tree_.arena.copy(comparisons)}, start, operands);
}

const Expr* Parser::parse_arithmetic(std::initializer_list<Arithmetic> operations,
                                     const Expr* (Parser::*parse_operand)()) {
  const Span start = token().span;
  const Expr* const first = (this->*parse_operand)();
  std::vector<const Expr*> operands;
  std::vector<Arithmetic> written;
  while (at(Token::Kind::kSymbol)) {
    const auto* const operation = std::ranges::find(operations, text(), symbol_of);
    if (operation == operations.end()) break;
    ++position_;
    if (operands.empty()) operands.push_back(first);
    written.push_back(*operation);
    operands.push_back((this->*parse_operand)());
  }
  return operands.empty() ? first
                          : finish(ArithmeticExpr{{kArithmetic}, tree_.arena.copy(written)}, start, operands);
}

const Expr* Parser::parse_sum() {
  return parse_arithmetic({Arithmetic::kAdd, Arithmetic::kSubtract}, &Parser::parse_concat);
}
const Expr* Parser::parse_concat() { return parse_chain(kConcat, "~", &Parser::parse_product); }

const Expr* Parser::parse_product() {
  using enum Arithmetic;
  return parse_arithmetic({kMultiply, kDivide, kFloorDivide, kModulo}, &Parser::parse_power);
}

// Unlike in Python, `**` groups from the left, and a sign binds tighter.
const Expr* Parser::parse_power() { return parse_arithmetic({Arithmetic::kPower}, &Parser::parse_filtered); }

const Expr* Parser::parse_filtered() {
  const Span start = token().span;
  const Expr* value = parse_unary();
  while (true) {
    if (accept("|")) {
      value = parse_filter(value, start);
    } else if (accept("is")) {
      value = parse_test(value, start);
    } else if (at("(")) {
      value = parse_call(value, start);
    } else {
      return value;
    }
  }
}

const Expr* Parser::parse_unary() {
  const Span start = token().span;
  if (!at("-") && !at("+")) return parse_postfix(parse_primary(), start);
  const Nested nested(*this);
  const Expr::Kind kind = at("-") ? kNegate : kPlus;
  ++position_;
  return make(kind, start, {parse_unary()});
}

const Expr* Parser::parse_primary() {
  const Span start = token().span;
  if (at("[")) return parse_collection(kList, "]");
  if (at("{")) return parse_collection(kDict, "}");
  if (accept("(")) {
    if (accept(")")) return make(kTuple, start, {});
    const Expr* const inner = parse_tuple();
    expect(")");
    return inner;
  }
  if (accept("true") || accept("True")) return constant(true, start);
  if (accept("false") || accept("False")) return constant(false, start);
  if (accept("none") || accept("None")) return constant(Value::none(), start);
  return at(Token::Kind::kName) ? parse_variable() : parse_literal();
}

const Expr* Parser::parse_variable() {
  const Span start = token().span;
  VariableExpr* const variable = finish(VariableExpr{{kVariable}, expect_name()}, start, {});
  scopes_.use(*variable);
  return variable;
}

const Expr* Parser::parse_literal() {
  const Span start = token().span;
  if (at(Token::Kind::kString)) {
    std::string joined;
    for (; at(Token::Kind::kString); ++position_) {
      const std::optional<std::string> part = unescape(text());
      if (!part)
        fail_at(token().span, "an escape in this string is cut short", "a backslash is written `\\\\`");
      joined += *part;
    }
    return constant(std::move(joined), start);
  }
  std::optional<Value> number;
  if (at(Token::Kind::kInteger)) number = parse_integer(text(), 0);
  if (at(Token::Kind::kFloat)) number = parse_float(text());
  if (!number) fail_expected("an expression");
  ++position_;
  return constant(std::move(*number), start);
}

const Expr* Parser::parse_collection(Expr::Kind kind, std::string_view closing) {
  const Span start = tokens_[position_++].span;
  std::vector<const Expr*> operands;
  while (!accept(closing)) {
    operands.push_back(parse_expression());
    if (kind == kDict) {
      expect(":");
      operands.push_back(parse_expression());
    }
    if (!accept(",") && !at(closing)) fail_expected(formatted("`,` or `{}`", closing));
  }
  return finish(Expr{kind}, start, operands);
}

const Expr* Parser::parse_postfix(const Expr* value, Span start) {
  while (true) {
    if (accept(".")) {
      value = at(Token::Kind::kInteger) ? make(kItem, start, {value, parse_literal()})
                                        : finish(AttributeExpr{{kAttribute}, expect_name("a name after `.`")},
                                                 start, std::array{value});
    } else if (accept("[")) {
      value = parse_subscript(value, start);
    } else if (at("(")) {
      value = parse_call(value, start);
    } else {
      return value;
    }
  }
}

const Expr* Parser::parse_subscript(const Expr* value, Span start) {
  const auto parse_bound = [&] {
    return at(":") || at("]") ? constant(Value::none(), previous()) : parse_expression();
  };
  const Expr* const first = at(":") ? parse_bound() : parse_tuple();
  if (!accept(":")) {
    expect("]");
    return make(kItem, start, {value, first});
  }
  const Expr* const stop = parse_bound();
  accept(":");
  const Expr* const step = parse_bound();
  expect("]");
  return make(kSlice, start, {value, first, stop, step});
}

const Expr* Parser::parse_call(const Expr* callee, Span start) {
  CallParts call{{{kCall}}, {callee}};
  parse_arguments(call);
  const bool is_return = callee->kind == kVariable && callee->as<VariableExpr>().name == "return";
  if (is_return && call.operands.size() == 2 && call.node.positional_count == 1)
    return make(kReturn, start, {call.operands[1]});
  return finish_call(call, start);
}

Parser::CallParts Parser::begin_builtin(Expr::Kind kind, const Expr* input) {
  CallParts call{{{kind}}, {input}};
  call.node.name_span = token().span;
  call.node.name = expect_name(kind == kFilter ? "the name of a filter" : "the name of a test");
  while (accept(".")) call.node.name = Name(call.node.name.str() + "." + expect_name().str());
  call.node.builtin = (kind == kFilter ? filters() : tests()).find(call.node.name);
  return call;
}

const Expr* Parser::parse_filter(const Expr* input, Span start) {
  CallParts call = begin_builtin(kFilter, input);
  if (at("(")) parse_arguments(call);
  return finish_call(call, start);
}

const Expr* Parser::parse_test(const Expr* input, Span start) {
  const bool is_negated = accept("not");
  CallParts call = begin_builtin(kTest, input);
  // One argument may follow bare, as in `x is divisibleby 3`.
  const bool at_operand = at(Token::Kind::kName) || at(Token::Kind::kString) || at(Token::Kind::kInteger) ||
                          at(Token::Kind::kFloat) || at("[") || at("{");
  if (at("(")) {
    parse_arguments(call);
  } else if (at_operand && !at("else") && !at("or") && !at("and")) {
    if (at("is")) fail_at(token().span, "tests cannot be chained with `is`");
    const Span argument_start = token().span;
    call.operands.push_back(parse_postfix(parse_primary(), argument_start));
    call.node.positional_count = 1;
  }
  const Expr* const test = finish_call(call, start);
  return is_negated ? make(kNot, start, {test}) : test;
}

void Parser::parse_arguments(CallParts& call) {
  expect("(");
  const Expr* star = nullptr;
  const Expr* double_star = nullptr;
  while (!accept(")")) {
    const Span start = token().span;
    if (double_star != nullptr) fail_at(start, "no argument can follow `**`");
    if (star == nullptr && accept("*")) {
      star = parse_expression();
    } else if (accept("**")) {
      double_star = parse_expression();
    } else if (at(Token::Kind::kName) && at("=", 1)) {
      const Name keyword = expect_name();
      if (std::ranges::contains(call.keywords, keyword))
        fail_at(start, formatted("the argument `{}` is given twice", keyword.text()));
      call.keywords.push_back(keyword);
      expect("=");
      call.operands.push_back(parse_expression());
    } else {
      call.operands.push_back(parse_expression());
      if (star != nullptr || !call.keywords.empty())
        fail_at(start.to(previous()), "an argument without a name cannot follow a named one");
      ++call.node.positional_count;
    }
    if (!accept(",") && !at(")")) fail_expected("`,` or `)`");
  }
  call.node.has_star = star != nullptr;
  call.node.has_double_star = double_star != nullptr;
  if (star != nullptr) call.operands.push_back(star);
  if (double_star != nullptr) call.operands.push_back(double_star);
}

CallExpr* Parser::finish_call(CallParts& call, Span start) {
  call.node.keywords = tree_.arena.copy(call.keywords);
  return finish(call.node, start, call.operands);
}

}  // namespace headwater::jinja
