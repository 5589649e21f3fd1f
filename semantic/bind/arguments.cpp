#include "semantic/bind/arguments.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "semantic/bind/expression.h"
#include "semantic/bind/holes.h"
#include "semantic/bind/lookup.h"
#include "semantic/bind/read_name.h"
#include "semantic/bind/star.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

const ast::Identifier* bare_word(const ast::Expr& expr, bool may_be_quoted) {
  const auto* const ref = expr.as<ast::ColumnRef>();
  return ref != nullptr && ref->parts.size() == 1 && (may_be_quoted || !ref->parts[0].quoted)
             ? ref->parts.data()
             : nullptr;
}

/// A lambda, however the parser read its arrow.
struct Lambda {
  std::size_t index = 0;
  const ast::Expr* whole = nullptr;
  std::vector<ast::Identifier> parameters;
  const ast::Expr* body = nullptr;
};

class ArgumentBinder {
 public:
  ArgumentBinder(Context& context, Scope& scope, const ast::Call& call, const Function* function)
      : context_(context), scope_(scope), call_(call), function_(function) {}

  Arguments bind(ast::Path receiver) {
    count_ = call_.arguments.size() + (receiver.empty() ? 0 : 1);
    values().reserve(count_);
    if (!receiver.empty()) values().push_back(read_name(context_, scope_, receiver));
    for (const ast::Named& argument : call_.arguments) {
      add(*argument.value);
      if (argument.name.empty() || values().empty()) continue;
      values().back().operand.name = argument.name.name;
      values().back().fingerprints.add(argument.name.name.lower().hash());
    }
    for (const Lambda& lambda : lambdas_) bind_lambda(lambda);
    return std::move(arguments_);
  }

 private:
  std::vector<Value>& values() { return arguments_.values; }

  void add(const ast::Expr& expr) {
    if (add_word(expr) || add_lambda(expr)) return;
    const auto* const columns = expr.as<ast::Columns>();
    if (const auto* const star = expr.as<ast::Star>()) {
      add_star(*star);
    } else if (columns != nullptr && columns->unpacked) {
      spread(pick_columns(context_, scope_, *columns->picker), expr.span);
    } else {
      values().push_back(bind_expression(context_, scope_, expr));
      arguments_.is_counted = arguments_.is_counted && !exposed_hole(expr);
    }
  }

  /// The `day` of `dateadd(day, 1, d)`.
  bool add_word(const ast::Expr& expr) {
    const ast::Identifier* const word =
        bare_word(expr, function_ != nullptr && context_.has(NameFeature::kQuotedDateParts));
    if (word == nullptr || word->hole) return false;
    const Name name = word->name.lower();
    const bool is_word = function_ != nullptr ? takes_word(*function_, values().size(), count_, name.text())
                                              : is_date_part(context_.dialect, name.text()) &&
                                                    !is_certain_name(context_, scope_, *word);
    if (!is_word) return false;
    Value value{
        .operand = {.form = Operand::Form::kWord, .text = name.text()}, .span = expr.span, .constant = true};
    value.fingerprints.add(name.hash());
    context_.record(value, ast::ExprKind::kKeyword, name);
    values().push_back(value);
    return true;
  }

  bool add_lambda(const ast::Expr& expr) {
    Lambda lambda{.index = values().size(), .whole = &expr};
    if (const auto* const written = expr.as<ast::Lambda>()) {
      lambda.parameters.assign(written->parameters.begin(), written->parameters.end());
      lambda.body = written->body;
      if (is_json_arrow(lambda)) return add_json_arrow(lambda);
    } else if (const auto* const arrow = expr.as<ast::Binary>();
               arrow != nullptr && arrow->op.spelling == "->") {
      if (function_ == nullptr || !takes_lambda(*function_, lambda.index)) return false;
      const auto* const row = arrow->left->as<ast::Row>();
      for (const ast::Expr* parameter : row != nullptr ? row->elements : ast::ExprList(&arrow->left, 1)) {
        const auto* const ref = parameter->as<ast::ColumnRef>();
        if (ref == nullptr || ref->parts.size() != 1) return false;
        lambda.parameters.push_back(ref->parts.front());
      }
      lambda.body = arrow->right;
    } else {
      return false;
    }
    values().push_back({.operand = {.form = Operand::Form::kLambda,
                                    .lambda_parameters = static_cast<std::uint8_t>(lambda.parameters.size())},
                        .span = expr.span});
    lambdas_.push_back(std::move(lambda));
    return true;
  }

  static Name arrow() {
    static const Name kArrow("->");
    return kArrow;
  }

  bool is_json_arrow(const Lambda& lambda) const {
    if (lambda.parameters.size() != 1 ||
        !has_trait(find_operator(context_.dialect, arrow().text()), FunctionTrait::kReadsPath))
      return false;
    return function_ != nullptr ? !takes_lambda(*function_, lambda.index)
                                : lambda.body->kind == ast::ExprKind::kLiteral;
  }

  bool add_json_arrow(const Lambda& lambda) {
    ast::ColumnRef left{{{ast::ExprKind::kColumnRef, lambda.parameters[0].span}}, lambda.parameters};
    const ast::Binary binary{{{ast::ExprKind::kBinary, lambda.whole->span}},
                             {ast::Operator::kOther, arrow(), {}},
                             &left,
                             lambda.body};
    values().push_back(bind_expression(context_, scope_, binary));
    return true;
  }

  void add_star(const ast::Star& star) {
    const bool is_count = has_trait(function_, FunctionTrait::kCountsRows);
    if (is_count && star.qualifier.empty() && !call_.distinct) {
      Value value = compose(context_, star, {}, Type(), {});
      value.operand.form = Operand::Form::kStar;
      values().push_back(value);
    } else if (star.from_macro || (!is_count && context_.has(NameFeature::kStarArguments) && !takes_star())) {
      const Expansion expansion = expand_star(context_, scope_, star);
      // The function may name its result's fields after them, as `object_construct(*)` does.
      for (const Expansion::Column& column : expansion.columns)
        context_.record_spelling(column.slot.definition);
      spread(expansion, star.span);
    } else {
      values().push_back(bind_star_value(context_, scope_, star));
      // `to_json(t.*)` passes the row.
      if (is_count || star.qualifier.empty() || takes_star())
        values().back().operand = {.form = Operand::Form::kStar};
    }
  }

  bool takes_star() const {
    if (function_ == nullptr || call_.arguments.size() != 1 ||
        has_trait(function_, FunctionTrait::kSpreadsStar))
      return false;
    return type_call(context_.dialect, *function_, std::array{Operand{.form = Operand::Form::kStar}})
        .has_value();
  }

  void spread(const Expansion& expansion, Span span) {
    for (const Expansion::Column& column : expansion.columns) {
      values().push_back(value_of(column.slot, span));
      context_.named.push_back(column.slot.flow);
    }
    if (expansion.parts.empty()) return;
    arguments_.is_counted = false;
    values().push_back(row_of(context_, {.parts = expansion.parts}, span));
    values().back().operand.form = Operand::Form::kStar;
  }

  void bind_lambda(const Lambda& lambda) {
    std::vector<Type> types;
    if (function_ != nullptr)
      types =
          lambda_parameter_types(context_.dialect, *function_, context_.operands_of(values()), lambda.index);
    types.resize(lambda.parameters.size(), Type::unknown(UnknownReason::kUnknownFunction));
    std::vector<Edge> collections;
    for (const Value& value : values()) {
      if (value.operand.form != Operand::Form::kLambda) collections.push_back({value.flow, kReshaped});
    }
    const FlowId flow = context_.flows.join(collections);

    const std::size_t outer_count = scope_.lambda_parameters.size();
    for (std::size_t index = 0; index < types.size(); ++index) {
      const ast::Identifier& parameter = lambda.parameters[index];
      const DefinitionId definition = context_.define({.kind = resolved::Definition::Kind::kLambdaParameter,
                                                       .name = parameter.name,
                                                       .span = parameter.span,
                                                       .type = types[index]});
      scope_.lambda_parameters.push_back({.name = parameter.name,
                                          .operand = {.type = types[index]},
                                          .flow = flow,
                                          .definition = definition,
                                          .meaning = outer_count + index,
                                          .place = {.span = parameter.span}});
    }
    const std::array body{bind_expression(context_, scope_, *lambda.body).linked(kReshaped)};
    scope_.lambda_parameters.resize(outer_count);

    Value& value = values()[lambda.index];
    Operand operand = value.operand;
    operand.type = body[0].type();
    value =
        compose(context_, ast::Expr{{ast::ExprKind::kLambda, lambda.whole->span}}, {}, operand.type, body);
    value.operand = operand;
  }

  Context& context_;
  Scope& scope_;
  const ast::Call& call_;
  const Function* function_;
  std::size_t count_ = 0;  ///< Of the arguments as written, with a method's receiver.
  Arguments arguments_;
  std::vector<Lambda> lambdas_;
};

}  // namespace

Arguments bind_arguments(Context& context, Scope& scope, const ast::Call& call, const Function* function,
                         ast::Path receiver) {
  return ArgumentBinder(context, scope, call, function).bind(receiver);
}

}  // namespace headwater::semantic::binder
