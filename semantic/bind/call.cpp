// Calls: which function is meant, what its arguments are, and whether it may stand where it does.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/format.h"
#include "semantic/bind/aggregate.h"
#include "semantic/bind/arguments.h"
#include "semantic/bind/call_modifiers.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/find.h"
#include "semantic/bind/lookup.h"
#include "semantic/bind/read_name.h"
#include "semantic/types/printf_format.h"
#include "semantic/types/type_names.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

struct Callee {
  const Function* function = nullptr;
  bool is_built_in = false;
  bool is_safe = false;  ///< It has the prefix that gives null in place of an error.
  ast::Path receiver;    ///< The `x` of `x.upper()`.
};

bool names_value(const Context& context, const Scope& scope, ast::Path path) {
  if (may_be_name(context, scope, path.front())) return true;
  for (const Scope* each = &scope; each != nullptr; each = each->outer) {
    const auto is_qualifier = [&](const Source& source) { return is_called(context, source, path.first(1)); };
    if (std::ranges::any_of(each->sources, is_qualifier)) return true;
  }
  return false;
}

const Function* find_built_in(const Dialect& dialect, const Scope& scope, const ast::Call& call,
                              std::string_view name) {
  const Function* special = nullptr;
  if (call.form == ast::CallForm::kBare) {
    special = find_bare_function(dialect, name);
  } else if (scope.within.pattern && call.window == nullptr) {
    special = find_pattern_function(dialect, name);
  }
  return special != nullptr ? special : find_function(dialect, name);
}

Callee find_callee(Context& context, const Scope& scope, const ast::Call& call, bool in_from) {
  const auto find = [&](std::string_view name) {
    return in_from ? find_table_function(context.dialect, name)
                   : find_built_in(context.dialect, scope, call, name);
  };
  ast::Path path = call.name;
  Callee callee{.is_safe = path.size() > 1 && path.front().name.lower() == context.rules.safe_prefix};
  while (path.size() > 1 && std::ranges::contains(context.rules.builtin_schemas, path.front().name.lower())) {
    path = path.subspan(1);
  }
  callee.function = path.size() == 1 ? find(path.front().name.text()) : find(spelled(path));
  callee.is_built_in = callee.function != nullptr;
  if (!callee.is_built_in)
    callee.function = context.environment.find_function(object_name(context.rules, call.name));
  if (callee.function != nullptr || path.size() == 1 || in_from || !context.has(NameFeature::kMethodCalls))
    return callee;

  const ast::Path receiver = path.first(path.size() - 1);
  const Function* const method = find(path.back().name.text());
  if (method != nullptr ? names_value(context, scope, receiver)
                        : is_certain_name(context, scope, receiver.front())) {
    return {.function = method, .is_built_in = method != nullptr, .receiver = receiver};
  }
  return callee;
}

Type innermost(Type type) {
  while (type.kind() == TypeKind::kArray) type = type.element();
  return type.nullable();
}

class CallBinder {
 public:
  CallBinder(Context& context, Scope& scope, const ast::Call& call, bool in_from)
      : context_(context),
        scope_(scope),
        call_(call),
        in_from_(in_from),
        callee_(find_callee(context, scope, call, in_from)),
        name_(call.name.back().name.lower()),
        name_span_(call.name.front().span.to(call.name.back().span)) {
    const FunctionKind kind =
        callee_.function == nullptr ? FunctionKind::kScalar : kind_of(*callee_.function);
    is_grouping_ = has(FunctionTrait::kGrouping);
    can_aggregate_ = kind == FunctionKind::kAggregate || kind == FunctionKind::kWindow;
    is_aggregate_ =
        call.window == nullptr && !is_grouping_ &&
        (kind == FunctionKind::kAggregate || (kind == FunctionKind::kWindow && call.within_group));
  }

  Value bind() {
    const Tally before = scope_.tally;
    const Tally outer_before = scope_.outer == nullptr ? Tally() : scope_.outer->tally;
    const std::size_t problems_before = context_.problems.size();
    bind_inputs();
    const bool is_sound = context_.problems.size() == problems_before;
    const Tally holds = scope_.tally.since(before);
    if (is_aggregate_ && scope_.outer != nullptr)
      check_outer_aggregate(holds, scope_.outer->tally.since(outer_before));
    const bool fits = check_place(holds) && (!is_sound || check_modifiers());

    CallResult result = type_result();
    if (!fits) result.type = failed_type();
    link_arguments(result);
    Value value = compose(context_, call_, name_, result.type, inputs_);
    value.shape = result.shape;
    if (result.shape != CallResult::Shape::kValue && !in_from_ && scope_.query)
      context_.tree[scope_.query].expands = true;
    value.spreads_fields = result.shape == CallResult::Shape::kTable && callee_.is_built_in &&
                           argument_count_ > 0 &&
                           (result.type.is_known() ? innermost(inputs_[0].type()) == result.type.nullable()
                                                   : has(FunctionTrait::kUnnests));
    value.fingerprints.add(combine(window_.frame, (static_cast<Fingerprint>(call_.nulls) * 4) +
                                                      (call_.distinct ? 2 : 0) +
                                                      (call_.window != nullptr ? 1 : 0)));
    value.fingerprints.add(combine(window_.partition.size(), argument_count_));
    if (callee_.is_safe) value.fingerprints.add(1);
    for (const ast::Identifier& part : call_.name.first(callee_.is_built_in ? 0 : call_.name.size() - 1)) {
      value.fingerprints.add(part.name.lower().hash());
    }
    if (can_aggregate_ || callee_.function == nullptr || is_volatile(*callee_.function)) {
      value.constant = false;
      value.operand.form = Operand::Form::kExpression;
    }
    if (callee_.function == nullptr || sees_nulls(*callee_.function))
      value.operand.folding = Operand::Folding::kNone;
    record(value, result);
    return value;
  }

 private:
  bool has(FunctionTrait trait) const { return has_trait(callee_.function, trait); }

  /// What the call's inputs stand within.
  Within inside() const {
    Within within = scope_.within;
    // BigQuery's `sum(avg(x) group by y)` has an aggregate within an aggregate.
    if (is_aggregate_ && call_.modifiers.empty()) within.aggregate = true;
    if (is_aggregate_ || (callee_.function == nullptr && call_.window == nullptr))
      within.possible_aggregate = true;
    if (call_.window != nullptr && !has(FunctionTrait::kNestsWindows)) within.window = true;
    return within;
  }

  void bind_inputs() {
    const Override in_call(scope_.within, inside());
    Arguments arguments = bind_arguments(context_, scope_, call_, callee_.function, callee_.receiver);
    inputs_ = std::move(arguments.values);
    is_counted_ = arguments.is_counted;
    argument_count_ = inputs_.size();
    for (const ast::OrderItem& item : call_.order_by) {
      inputs_.push_back(bind_sort_key(context_, scope_, item).linked({.via = Via::kWindow}));
      inputs_.back().operand.within_group = true;
    }
    for (const ast::Expr* modifier : call_.modifiers) {
      inputs_.push_back(bind_expression(context_, scope_, *modifier).linked(kSteers));
    }
    if (call_.filter != nullptr) {
      const Value& filter =
          inputs_.emplace_back(bind_expression(context_, scope_, *call_.filter).linked(kSteers));
      context_.accept(check_condition(context_.dialect, filter.operand, "FILTER"), filter);
    }
    if (call_.window == nullptr) return;
    window_ = bind_window(context_, scope_, *call_.window);
    for (const std::vector<Value>* keys : {&window_.bounds, &window_.partition, &window_.order}) {
      inputs_.insert(inputs_.end(), keys->begin(), keys->end());
    }
  }

  std::span<Value> arguments() { return std::span(inputs_).first(argument_count_); }
  std::span<Value> sort_keys() { return std::span(inputs_).subspan(argument_count_, call_.order_by.size()); }

  bool check_place(Tally holds) {
    // The OVER of a table function only says how its input is cut up.
    if (call_.window != nullptr) return in_from_ || admit_window(context_, scope_, call_.span, name_);
    // An aggregate of an outer query's columns alone belongs to that query.
    const bool is_outer = holds.own_columns == 0 && holds.outer_columns > 0;
    if ((is_aggregate_ || is_grouping_) && !is_outer)
      return admit_aggregate(context_, scope_, call_.span, name_);
    if (is_aggregate_ || callee_.function == nullptr) ++scope_.tally.unknowns;
    return true;
  }

  /// In `where at > (select max(at) from t)`, an `at` that `t` lacks is the column of the outer query.
  void check_outer_aggregate(Tally holds, Tally in_outer) {
    const Scope& outer = *scope_.outer;
    const bool is_outer = holds.own_columns + holds.unknowns == 0 && holds.outer_columns > 0 &&
                          in_outer.outer_columns == 0 && scope_.allows_aggregates();
    if (!is_outer || (outer.clause != Clause::kWhere && outer.clause != Clause::kJoin) ||
        scope_.incomplete() || outer.incomplete())
      return;
    const bool is_refused = context_.has(NameFeature::kOuterAggregates);
    context_.report(
        {rules::kMisplacedAggregate.name, is_refused ? Severity::kError : Severity::kWarning}, call_.span,
        formatted("`{}` reads only columns of the outer query, {}", name_.text(),
                  is_refused ? formatted("whose {} cannot hold an aggregate", clause_name(outer.clause))
                             : "and none of its own tables"),
        "the subquery's tables have no such column: add it there, or use one that they have");
  }

  bool check_modifiers() {
    if (!callee_.is_built_in || in_from_) return true;
    std::optional<ModifierFault> fault =
        find_modifier_fault(context_, scope_,
                            {.syntax = call_,
                             .function = *callee_.function,
                             .arguments = arguments(),
                             .sort_keys = sort_keys(),
                             .extras = std::span(inputs_).subspan(argument_count_ + call_.order_by.size(),
                                                                  call_.modifiers.size()),
                             .window = window_,
                             .is_counted = is_counted_,
                             .is_aggregate = is_aggregate_});
    if (!fault) return true;
    context_.report(rules::kInvalidCall, name_span_, formatted("`{}` {}", name_.text(), fault->predicate),
                    std::move(fault->help));
    ++scope_.tally.unknowns;
    scope_.grouping.unsure = true;
    return false;
  }

  CallResult type_result() {
    const CallResult::Shape unknown_shape = in_from_ ? CallResult::Shape::kTable : CallResult::Shape::kValue;
    if (callee_.function == nullptr) return {Type::unknown(report_unknown()), unknown_shape};
    const std::span<const Value> passed(inputs_.data(),
                                        argument_count_ + (call_.within_group ? call_.order_by.size() : 0));
    auto result = type_call(context_.dialect, *callee_.function, context_.operands_of(passed));
    if (!result && callee_.is_built_in) {
      // The project may add overloads to a built-in name.
      if (const Function* const own =
              context_.environment.find_function(object_name(context_.rules, call_.name))) {
        if (auto other = type_call(context_.dialect, *own, context_.operands_of(passed)))
          result = CallResult{other->type, other->shape};
      }
    }
    if (!result) {
      if (is_counted_) context_.report(result.error(), call_.span, passed);
      return {is_counted_ ? result.error().type : Type::unknown(UnknownReason::kWarehouseCall),
              unknown_shape};
    }
    if (is_counted_ && has(FunctionTrait::kPrintf)) {
      if (const Checked fits = check_printf_arguments(context_.operands_of(passed)); !fits)
        context_.report(fits.error(), call_.span, passed);
    }
    if (call_.returning != nullptr) result->type = resolve_type(context_.dialect, *call_.returning);
    if (callee_.is_safe) result->type = result->type.nullable();
    return *result;
  }

  UnknownReason report_unknown() {
    for (const ast::Identifier& part : call_.name) {
      if (!part.hole) continue;
      context_.note_gap(*part.hole, part.span);
      return *part.hole;
    }
    if (name_.empty()) return UnknownReason::kEarlierError;
    if (call_.form == ast::CallForm::kLowered || call_.form == ast::CallForm::kBare)
      return UnknownReason::kUnsupported;
    if (call_.name.size() == (callee_.is_safe ? 2 : 1) && !context_.quiet) {
      context_.report(rules::kUnknownFunction, name_span_,
                      formatted("{} has no {}function `{}`", context_.dialect.name(),
                                in_from_ ? "table " : "", call_.name.back().name.text()),
                      suggest_function(context_.dialect, name_.text()));
    }
    return UnknownReason::kUnknownFunction;
  }

  /// Says how each argument feeds the result.
  void link_arguments(const CallResult& result) {
    const Via via = can_aggregate_ && kind_of(*callee_.function) == FunctionKind::kAggregate
                        ? Via::kAggregation
                        : Via::kTransformation;
    const std::span<Value> values = arguments();
    const Type inner = innermost(result.type);
    // A built-in whose result is as unknown as its argument is generic, and hands the argument on.
    const bool has_structure = inner.kind() == TypeKind::kStruct || inner.kind() == TypeKind::kVariant ||
                               (inner.is_unknown() && callee_.is_built_in);
    for (std::size_t index = 0; index < values.size(); ++index) {
      Value& value = values[index];
      if (value.flow == FlowId::kNone) continue;
      const bool keeps =
          result.shape != CallResult::Shape::kValue || (has_structure && innermost(value.type()) == inner);
      const bool steers = callee_.function != nullptr && only_steers(*callee_.function, index);
      value.link = steers ? kSteers : Link{.via = via, .step = keeps ? Step::kKeep : Step::kOpaque};
    }
    if (result.type.kind() == TypeKind::kStruct && result.shape == CallResult::Shape::kValue &&
        !can_aggregate_) {
      link_fields(result.type.fields());
    }
    follow_path_argument(context_, callee_.function, values);
    // The key of `percentile_cont(0.5) within group (order by x)` is what it aggregates.
    if (call_.within_group &&
        std::ranges::all_of(values, [](const Value& value) { return value.flow == FlowId::kNone; })) {
      for (Value& key : sort_keys()) key.link = {.via = Via::kAggregation};
    }
  }

  /// For a function that makes a struct of its arguments, perhaps each after its name.
  void link_fields(std::span<const Field> fields) {
    const std::span<Value> values = arguments();
    if (fields.empty() || (values.size() != fields.size() && values.size() != fields.size() * 2)) return;
    const std::size_t stride = values.size() / fields.size();
    const auto value_for = [&](std::size_t field) -> Value& { return values[((field + 1) * stride) - 1]; };
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (fields[index].name.empty() || !fields[index].type.same_as(value_for(index).type())) return;
    }
    for (std::size_t index = 0; index < fields.size(); ++index) {
      value_for(index).link = {.step = Step::kBuild, .field = fields[index].name};
    }
  }

  void record(const Value& value, const CallResult& result) const {
    resolved::Expression& node = context_.tree[value.node];
    node.distinct = call_.distinct;
    node.aggregate = is_aggregate_;
    node.windowed = call_.window != nullptr && !in_from_;
    node.partition_key_count = static_cast<std::uint32_t>(window_.partition.size());
    node.order_key_count = static_cast<std::uint32_t>(window_.order.size());
    // The tree may outlive a function that the project declares.
    if (callee_.is_built_in) {
      node.function = callee_.function;
      node.overload = result.overload;
    }
    if (call_.form == ast::CallForm::kLowered) return;
    const Name name = callee_.receiver.empty() ? Name(spelled(call_.name)).lower() : name_;
    context_.record_use(
        callee_.receiver.empty() ? name_span_ : call_.name.back().span,
        context_.define({.kind = resolved::Definition::Kind::kFunction, .name = name, .type = value.type()}));
  }

  Context& context_;
  Scope& scope_;
  const ast::Call& call_;
  bool in_from_;
  Callee callee_;
  Name name_;
  Span name_span_;
  bool is_grouping_ = false;
  bool can_aggregate_ = false;  ///< It is an aggregate or a window function.
  bool is_aggregate_ = false;   ///< It aggregates here, having no window.

  std::vector<Value> inputs_;  ///< The arguments, then the ordering, the filter and the window.
  std::size_t argument_count_ = 0;
  bool is_counted_ = true;
  WindowKeys window_;
};

/// The type that `timestamptz(x)` casts to, where a type's name serves as a function.
std::optional<ast::TypeName> called_type(const Context& context, const ast::Call& call) {
  if (!context.has(NameFeature::kTypeCalls) || call.name.size() != 1 || call.arguments.size() != 1 ||
      call.window != nullptr)
    return std::nullopt;
  const ast::TypeName type{.span = call.name.front().span, .name = call.name.front().name.lower()};
  const bool is_cast = find_function(context.dialect, type.name.text()) == nullptr &&
                       resolve_type(context.dialect, type).is_known();
  return is_cast ? std::optional(type) : std::nullopt;
}

}  // namespace

Value bind_call(Context& context, Scope& scope, const ast::Call& call) {
  if (call.form == ast::CallForm::kBare && call.name.size() == 1) {
    const ast::Identifier& name = call.name.front();
    const bool is_function = find_bare_function(context.dialect, name.name.text()) != nullptr ||
                             find_function(context.dialect, name.name.text()) != nullptr;
    const bool is_column = find_listed(context, scope.sources, context.stored(name)).slot != nullptr;
    if (is_column || (!is_function && is_certain_name(context, scope, name)))
      return read_name(context, scope, call.name);
  }
  if (const std::optional<ast::TypeName> type = called_type(context, call)) {
    const ast::Cast cast{
        {{ast::ExprKind::kCast, call.span}}, call.arguments.front().value, &*type, ast::CastForm::kCast};
    return bind_expression(context, scope, cast);
  }
  return CallBinder(context, scope, call, false).bind();
}

Value bind_table_call(Context& context, Scope& scope, const ast::Call& call) {
  return CallBinder(context, scope, call, true).bind();
}

}  // namespace headwater::semantic::binder
