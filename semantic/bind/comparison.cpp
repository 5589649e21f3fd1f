// Binary operators, comparisons of rows, and subqueries within expressions.

#include <algorithm>
#include <array>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "parser/syntax.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/query.h"
#include "semantic/types/type_names.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

using ast::Operator;

bool is_comparison(Operator op) { return op >= Operator::kEqual && op <= Operator::kNotDistinctFrom; }
bool commutes(Operator op) {
  return op == Operator::kAdd || op == Operator::kMultiply || op == Operator::kEqual;
}

Type compare(Context& context, std::string_view spelling, const Value& left, const Value& right, Span span) {
  const std::array pair{left, right};
  return context.accept(type_operator(context.dialect, spelling, context.operands_of(pair)), span, pair);
}

/// One side of a comparison, which may be several values.
struct Side {
  std::vector<Value> values;
  bool is_row = false;
  bool is_counted = true;
  Span span;
};

Value with_query(Context& context, Value value, const Relation& relation) {
  value.fingerprints.add(relation.rows_meaning);
  value.constant = false;
  value.operand.form = Operand::Form::kExpression;
  context.tree[value.node].query = relation.query;
  return value;
}

/// What a subquery gives where one value is wanted.
Value only_column(Context& context, const Relation& relation, Span span) {
  Value value = row_of(context, relation, span);
  if (relation.form == ast::SelectAs::kStruct) return value;
  if (relation.size() == 1 && relation.is_counted()) {
    value = value_of((*relation.columns)[0], span);
    value.operand.type = column_type(context.dialect, value.type());
  } else if (relation.is_counted() && !context.has(NameFeature::kRowSubqueries)) {
    context.report(
        rules::kColumnCount, span,
        formatted("this subquery gives {}, where one is expected", counted(relation.size(), "column")));
    value.operand.type = failed_type();
  } else if (!relation.is_counted()) {
    value.operand.type = Type::unknown(relation.open().value_or(UnknownReason::kUndeclaredSource));
  }
  value.fingerprints.identity = value.fingerprints.meaning;
  return value;
}

Side side_of(Context& context, const Relation& relation, Span span) {
  Side side{.is_row = relation.size() != 1, .is_counted = relation.is_counted(), .span = span};
  if (relation.form == ast::SelectAs::kStruct)
    return {.values = {row_of(context, relation, span)}, .span = span};
  for (std::size_t index = 0; index < relation.size(); ++index) {
    Value& value = side.values.emplace_back(value_of((*relation.columns)[index], span));
    value.fingerprints.identity = value.fingerprints.meaning;
    if (index >= relation.placed) value.operand.type = Type();
  }
  return side;
}

Side bind_side(Context& context, Scope& scope, const ast::Expr& expr) {
  const auto* const subquery = expr.as<ast::Subquery>();
  if (subquery != nullptr && subquery->form == ast::SubqueryForm::kScalar) {
    const Relation relation = bind_inner_query(context, scope, *subquery->query);
    Side side = side_of(context, relation, expr.span);
    if (!side.values.empty()) side.values.front().fingerprints.add(relation.rows_meaning);
    return side;
  }
  const auto* const row = expr.as<ast::Row>();
  if (row == nullptr) return {.values = {bind_expression(context, scope, expr)}, .span = expr.span};
  Side side{.is_row = true, .span = expr.span};
  for (const ast::Expr* element : row->elements) {
    side.values.push_back(bind_expression(context, scope, *element));
    side.is_counted = side.is_counted && element->kind != ast::ExprKind::kUnknown;
  }
  return side;
}

/// A single value of such a type may be compared with a whole row.
bool may_be_struct(const Side& side) {
  if (side.is_row) return false;
  const Type type = side.values.front().type();
  return type.is_unknown() || type.kind() == TypeKind::kStruct || type.kind() == TypeKind::kNull;
}

/// Where rows are structs, a struct is compared field by field.
Side as_row(const Context& context, const Side& side) {
  if (side.is_row || side.values.empty() || side.values.front().type().kind() != TypeKind::kStruct ||
      !context.has(NameFeature::kRowsAreStructs))
    return side;
  Side fields{.is_row = true, .span = side.span};
  for (const Field& field : side.values.front().type().fields())
    fields.values.push_back({.operand = {.type = field.type}, .span = side.span});
  return fields;
}

/// Rows are compared value by value, which lets their literals coerce.
void compare_sides(Context& context, std::string_view spelling, const Side& left, const Side& right) {
  if (!left.is_counted || !right.is_counted) return;
  if (left.values.size() == right.values.size()) {
    if (left.is_row != right.is_row && (may_be_struct(left) || may_be_struct(right))) return;
    for (std::size_t index = 0; index < left.values.size(); ++index) {
      compare(context, spelling, left.values[index], right.values[index],
              left.values[index].span.to(right.span));
    }
  } else if (!may_be_struct(left) && !may_be_struct(right)) {
    context.report(rules::kColumnCount, right.span,
                   formatted("this gives {}, but is compared with {}", counted(right.values.size(), "column"),
                             left.values.size()));
  }
}

void compare_with_query(Context& context, std::string_view spelling, const Side& left, const Side& right) {
  if (!context.has(NameFeature::kRowsAreStructs) || !right.is_counted)
    return compare_sides(context, spelling, left, right);
  if (right.is_row) {
    return context.report(
        rules::kColumnCount, right.span,
        formatted("this subquery gives {}, where one is expected", counted(right.values.size(), "column")),
        "to compare rows, write `select as struct`");
  }
  const Side fields = as_row(context, right);
  compare_sides(context, spelling, left, fields);
  // Unlike single values, the fields of a struct are not coerced.
  for (std::size_t index = 0; left.is_counted && index < std::min(left.values.size(), fields.values.size());
       ++index) {
    const Value& value = left.values[index];
    const Type field = fields.values[index].type();
    if (value.constant || !is_number(value.type().kind()) || !is_number(field.kind()) ||
        value.type().base() == field.base())
      continue;
    context.report({.message = formatted("a struct's `{}` cannot be compared with `{}`", field.spelling(),
                                         value.type().spelling()),
                    .help = "cast one to the type of the other"},
                   value.span, {&value, 1});
  }
}

void append(std::vector<Value>& values, const Side& side) {
  values.insert(values.end(), side.values.begin(), side.values.end());
}

Value compare_rows(Context& context, Scope& scope, const ast::Binary& binary) {
  const Side left = bind_side(context, scope, *binary.left);
  const Side right = bind_side(context, scope, *binary.right);
  if (binary.op.op != Operator::kOverlaps)
    compare_sides(context, binary.op.spelling.text(), as_row(context, left), as_row(context, right));
  std::vector<Value> inputs = left.values;
  append(inputs, right);
  if (binary.op.op == Operator::kOverlaps && left.is_row && right.is_row && left.is_counted &&
      right.is_counted) {
    context.accept(type_operator(context.dialect, "overlaps", context.operands_of(inputs)), binary.span,
                   inputs);
  }
  return compose(context, binary, binary.op.spelling, boolean_type(context.dialect), inputs);
}

/// Compares the first of `inputs` with each of the others.
void compare_with_each(Context& context, const ast::Quantified& quantified, std::span<const Value> inputs) {
  if (quantified.list.empty()) {
    const Typed typed = type_operator(context.dialect, "quantified", context.operands_of(inputs));
    if (!typed) return context.report(typed.error(), quantified.span, inputs);
  }
  if (quantified.quantifier == ast::Quantifier::kIn) {
    context.accept(type_operator(context.dialect, "in", context.operands_of(inputs)), quantified.span,
                   inputs);
    return;
  }
  for (const Value& value : inputs.subspan(1)) {
    compare(context, quantified.op.spelling.text(), inputs.front(), value, quantified.span);
  }
}

Value bind_element(Context& context, Scope& scope, const ast::Expr& array) {
  Value value = bind_expression(context, scope, array);
  // `'{1,2}'` becomes an array of whatever it is compared with.
  const Type type =
      value.operand.form == Operand::Form::kString
          ? Type()
          : context.accept(element_type(context.dialect, value.operand), value.span, {&value, 1});
  value.operand = {.type = type.nullable()};
  return value;
}

}  // namespace

Value bind_binary(Context& context, Scope& scope, const ast::Binary& binary) {
  const bool has_row = binary.left->kind == ast::ExprKind::kRow || binary.right->kind == ast::ExprKind::kRow;
  if (has_row && (is_comparison(binary.op.op) || binary.op.op == Operator::kOverlaps)) {
    return compare_rows(context, scope, binary);
  }
  std::array<Value, 3> all{bind_expression(context, scope, *binary.left),
                           bind_expression(context, scope, *binary.right)};
  if (binary.escape != nullptr) all[2] = bind_expression(context, scope, *binary.escape);
  const std::span<Value> inputs(all.data(), binary.escape == nullptr ? 2 : 3);

  if (binary.op.op == Operator::kOther)
    follow_path_argument(context, find_operator(context.dialect, binary.op.spelling.text()), inputs);
  Value value = apply_operator(context, binary, binary.op.spelling, inputs, binary.negated);
  if (commutes(binary.op.op)) {
    value.fingerprints.identity =
        combine(binary.op.spelling.hash(), all[0].fingerprints.identity + all[1].fingerprints.identity);
  }
  return value;
}

Value bind_quantified(Context& context, Scope& scope, const ast::Quantified& quantified) {
  static const Name kIn("in");
  const std::string_view spelling = quantified.op.spelling.text();
  const Side left = quantified.operand->kind == ast::ExprKind::kRow
                        ? bind_side(context, scope, *quantified.operand)
                        : Side{.values = {bind_expression(context, scope, *quantified.operand)}};
  std::vector<Value> inputs = left.values;
  if (quantified.query == nullptr && quantified.array == nullptr && quantified.list.empty() &&
      parser::takes_empty_tuples(context.dialect.syntax()))
    report_empty_brackets(context, quantified.span, "`in` needs at least one value");
  Relation relation;
  bool compares_values = !left.is_row;
  if (quantified.query != nullptr) {
    relation = bind_inner_query(context, scope, *quantified.query);
    const Side right = side_of(context, relation, quantified.query->span);
    compares_values = compares_values && !right.is_row && right.is_counted;
    if (!compares_values) compare_with_query(context, spelling, left, right);
    append(inputs, right);
  } else if (quantified.array != nullptr) {
    inputs.push_back(bind_element(context, scope, *quantified.array));
  } else if (left.is_row) {
    for (const ast::Expr* item : quantified.list) {
      const Side right = bind_side(context, scope, *item);
      if (right.is_row) compare_sides(context, spelling, left, right);
      append(inputs, right);
    }
  } else {
    for (const ast::Expr* item : quantified.list) inputs.push_back(bind_expression(context, scope, *item));
  }
  if (compares_values && inputs.size() > 1) compare_with_each(context, quantified, inputs);

  const bool never_null = !relation.open() && std::ranges::all_of(inputs, &Type::never_null, &Value::type);
  Value value = compose(context, quantified,
                        quantified.quantifier == ast::Quantifier::kIn ? kIn : quantified.op.spelling,
                        boolean_type(context.dialect).with_never_null(never_null), inputs);
  value.fingerprints.add((static_cast<Fingerprint>(quantified.quantifier) * 2) +
                         (quantified.negated ? 1 : 0));
  resolved::Expression& node = context.tree[value.node];
  node.negated = quantified.negated;
  if (quantified.query != nullptr) node.children = node.children.first(left.values.size());
  return quantified.query == nullptr ? value : with_query(context, value, relation);
}

Value bind_subquery(Context& context, Scope& scope, const ast::Subquery& subquery) {
  const Override quietly(context.quiet, context.quiet || subquery.form == ast::SubqueryForm::kModel);
  const Relation relation = bind_inner_query(context, scope, *subquery.query);
  Value value{.span = subquery.span};
  switch (subquery.form) {
    case ast::SubqueryForm::kExists:
      value.operand.type = boolean_type(context.dialect).with_never_null(true);
      break;
    case ast::SubqueryForm::kTable:
    case ast::SubqueryForm::kModel:
      value = row_of(context, relation, subquery.span);
      value.operand.type = Type::unknown(UnknownReason::kUnsupported);
      break;
    case ast::SubqueryForm::kScalar:
      value = only_column(context, relation, subquery.span);
      value.operand.type = value.type().nullable();
      break;
    case ast::SubqueryForm::kArray:
      value = only_column(context, relation, subquery.span);
      value.operand.type = array_of(context, column_type(context.dialect, value.type()), subquery.span);
      value.flow = context.flows.follow(value.flow, {.via = Via::kAggregation, .step = Step::kKeep});
      break;
  }
  value.step = {};
  value.fingerprints.add(static_cast<Fingerprint>(subquery.form));
  context.record(value, subquery.kind, {});
  return with_query(context, value, relation);
}

Relation bind_inner_query(Context& context, Scope& scope, const ast::Query& query) {
  Relation relation = bind_query(context, query, &scope);
  scope.influences.push_back({relation.rows, kUnchanged});
  return relation;
}

}  // namespace headwater::semantic::binder
