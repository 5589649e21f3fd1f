// Structs, arrays, maps and JSON: how they are built and taken apart, and the fields in their lineage.

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "parser/syntax.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/star.h"
#include "semantic/types/type_names.h"
#include "semantic/types/type_system.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

using ast::ExprKind;

Link builds(Name field) { return field.empty() ? Link() : Link{.step = Step::kBuild, .field = field}; }

/// A key that is short and plain enough to be a field's name in lineage, or the empty name.
Name key_name(std::string_view key) {
  constexpr std::size_t kLongestKey = 128;
  return key.size() > kLongestKey || has_hole(key) ? Name() : Name(key);
}

std::vector<Value> bind_all(Context& context, Scope& scope, ast::ExprList exprs, Link link) {
  std::vector<Value> values;
  values.reserve(exprs.size());
  for (const ast::Expr* expr : exprs) values.push_back(bind_expression(context, scope, *expr).linked(link));
  return values;
}

Type element_type_of(Context& context, std::span<const Value> elements, Span span) {
  const Typed typed = common_type(context.dialect, context.operands_of(elements), Merge::kElements);
  // The literals within a struct may coerce in ways that its type does not show.
  if (!typed && elements.front().type().kind() == TypeKind::kStruct && elements.back().constant) {
    return Type::unknown(UnknownReason::kUnsupported);
  }
  return context.accept(typed, span, elements);
}

Value bind_array(Context& context, Scope& scope, const ast::Array& array) {
  const std::vector<Value> inputs = bind_all(context, scope, array.elements, kReshaped);
  Type type;
  if (array.type != nullptr) {
    type = resolve_type(context.dialect, *array.type);
    for (const Value& input : inputs) {
      if (type.kind() == TypeKind::kArray)
        context.accept(check_coercion(context.dialect, input.operand, type.element()), input);
    }
  } else {
    const Type element = element_type_of(context, inputs, array.span);
    // An array that cannot change its type later must settle that of a NULL now.
    const bool settles =
        context.dialect.types().settings.exact_arrays && !inputs.empty() && element.kind() == TypeKind::kNull;
    type = array_of(context, settles ? column_type(context.dialect, element) : element, array.span);
  }
  return compose(context, array, {}, type.with_never_null(true), inputs);
}

Value bind_map(Context& context, Scope& scope, const ast::Map& map) {
  std::vector<Value> inputs = bind_all(context, scope, map.keys, {});
  const std::vector<Value> values = bind_all(context, scope, map.values, {});
  const Type key = element_type_of(context, inputs, map.span);
  const Type type = map_type(context.dialect, key, element_type_of(context, values, map.span));
  inputs.insert(inputs.end(), values.begin(), values.end());
  return compose(context, map, {}, type.with_never_null(true), inputs);
}

Name field_name(Context& context, const ast::Expr& expr, const ast::Named& field, const Value& value,
                std::size_t position) {
  if (!field.name.empty()) return field.name.name;
  const bool names_all = context.has(NameFeature::kNamesAllFields);
  if (value.operand.form == Operand::Form::kColumn && (names_all || expr.kind == ExprKind::kStruct)) {
    if (value.node) context.record_spelling(context.tree[value.node].definition);
    return value.name;
  }
  return names_all ? context.rules.values_columns.at(position) : Name();
}

/// For `struct<a int64>(1)`.
void check_typed_fields(Context& context, Type type, ast::List<ast::Named> named,
                        std::span<const Value> inputs, Span span) {
  if (type.kind() != TypeKind::kStruct) return;
  if (type.fields().size() != inputs.size()) {
    return context.report(rules::kInvalidCall, span,
                          formatted("`{}` has {}, but gets {}", type.spelling(),
                                    counted(type.fields().size(), "field"), inputs.size()));
  }
  for (std::size_t index = 0; index < inputs.size(); ++index)
    context.accept(check_coercion(context.dialect, inputs[index].operand, type.fields()[index].type),
                   inputs[index]);
  for (const ast::Named& field : named) {
    if (!field.name.empty())
      context.report(rules::kInvalidCall, field.name.span, "a struct with a written type takes no aliases");
  }
}

Value bind_struct(Context& context, Scope& scope, const ast::Expr& expr, ast::List<ast::Named> named,
                  const ast::TypeName* written) {
  std::vector<Value> inputs;
  std::vector<Field> fields;
  std::optional<UnknownReason> open;
  const auto add = [&](const Value& value, Name name) {
    inputs.push_back(value.linked(builds(name)));
    inputs.back().fingerprints.add(name.lower().hash());
    fields.push_back({name, value.type()});
  };
  for (const ast::Named& field : named) {
    if (const auto* const star = field.value->as<ast::Star>()) {
      const Expansion expansion = expand_star(context, scope, *star);
      for (const Expansion::Column& column : expansion.columns) {
        context.record_spelling(column.slot.definition);
        add(value_of(column.slot, star->span), column.slot.name);
      }
      if (!expansion.parts.empty()) open = expansion.parts.front().reason;
      continue;
    }
    const Value value = bind_expression(context, scope, *field.value);
    if (field.name.hole) open = field.name.hole;
    if (const auto* const hole = field.value->as<ast::UnknownExpr>()) open = hole->reason;
    add(value, field_name(context, expr, field, value, fields.size()));
  }
  Type type = open ? Type::unknown(*open) : struct_type(context.dialect, fields);
  if (written != nullptr) {
    type = resolve_type(context.dialect, *written);
    if (!open) check_typed_fields(context, type, named, inputs, expr.span);
    const bool fits = type.fields().size() == inputs.size();
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      inputs[index].link = builds(fits ? type.fields()[index].name : Name());
    }
  }
  return compose(context, expr, {}, type.with_never_null(true), inputs);
}

Value bind_row(Context& context, Scope& scope, const ast::Row& row) {
  if (row.elements.empty() && row.span.in(context.text).starts_with('(') && !scope.incomplete()) {
    report_empty_brackets(context, row.span, "expected an expression between the parentheses");
    return unknown_value(scope, row.span, UnknownReason::kEarlierError);
  }
  std::vector<ast::Named> fields;
  fields.reserve(row.elements.size());
  for (const ast::Expr* element : row.elements) fields.push_back({element});
  return bind_struct(context, scope, row, fields, nullptr);
}

Link index_link(const Value& index) {
  const Name key = index.operand.form == Operand::Form::kString ? key_name(index.operand.text) : Name();
  return key.empty() ? kReshaped : field_link(key);
}

Value bind_subscript(Context& context, Scope& scope, const ast::Subscript& subscript) {
  static const Name kSubscript("[]");
  std::array inputs{bind_expression(context, scope, *subscript.base),
                    bind_expression(context, scope, *subscript.index).linked(kSteers)};
  const bool picks_by_position =
      inputs[0].type().kind() == TypeKind::kStruct && inputs[1].operand.form != Operand::Form::kString;
  if (!picks_by_position) inputs[0].link = index_link(inputs[1]);
  static constexpr auto kSpellings = std::to_array<std::string_view>({"[]", "[offset]", "[ordinal]"});
  const Typed typed = type_operator(context.dialect, kSpellings[std::to_underlying(subscript.counting)],
                                    context.operands_of(inputs));
  Value value =
      compose(context, subscript, kSubscript, context.accept(typed, subscript.span, inputs), inputs);
  if (subscript.counting == ast::Counting::kOrdinal) value.fingerprints.add(1);
  return value;
}

Value bind_slice(Context& context, Scope& scope, const ast::Slice& slice) {
  static const Name kSlice("[:]");
  std::vector<Value> inputs{bind_expression(context, scope, *slice.base).linked(kReshaped)};
  for (const ast::Expr* bound : slice.bounds)
    inputs.push_back(bind_expression(context, scope, *bound).linked(kSteers));
  const Typed typed = type_operator(context.dialect, kSlice.text(), context.operands_of(inputs));
  Value value = compose(context, slice, kSlice, context.accept(typed, slice.span, inputs), inputs);
  // The tree does not tell `a[1:]` from `a[:1]`.
  if (slice.bounds.size() == 1)
    value.fingerprints.add(
        Span{slice.base->span.end, slice.bounds[0]->span.begin}.in(context.text).contains(':') ? 1 : 0);
  return value;
}

Value bind_json_path(Context& context, Scope& scope, const ast::JsonPath& path) {
  static const Name kPath(":");
  std::vector<Value> inputs{bind_expression(context, scope, *path.base).linked(kUnchanged)};
  const Type type = context.accept(type_operator(context.dialect, kPath.text(), context.operands_of(inputs)),
                                   path.span, inputs);
  Name last_key;
  for (const ast::JsonStep& step : path.steps) {
    Link link = step.key.empty() || step.key.hole ? kReshaped : field_link(step.key.name);
    if (step.index != nullptr)
      link = index_link(inputs.emplace_back(bind_expression(context, scope, *step.index).linked(kSteers)));
    inputs.front().flow = context.flows.follow(inputs.front().flow, link);
    inputs.front().fingerprints.add(step.key.name.hash());
    if (!link.field.empty()) last_key = link.field;
  }
  Value value = compose(context, path, kPath, type.nullable(), inputs);
  value.name = last_key;
  return value;
}

}  // namespace

Value bind_nested(Context& context, Scope& scope, const ast::Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kField: {
      const auto& field = expr.get<ast::Field>();
      return read_field(context, bind_expression(context, scope, *field.base), field.name, expr.span);
    }
    case ExprKind::kSubscript: return bind_subscript(context, scope, expr.get<ast::Subscript>());
    case ExprKind::kSlice: return bind_slice(context, scope, expr.get<ast::Slice>());
    case ExprKind::kJsonPath: return bind_json_path(context, scope, expr.get<ast::JsonPath>());
    case ExprKind::kArray: return bind_array(context, scope, expr.get<ast::Array>());
    case ExprKind::kRow: return bind_row(context, scope, expr.get<ast::Row>());
    case ExprKind::kMap: return bind_map(context, scope, expr.get<ast::Map>());
    default:
      return bind_struct(context, scope, expr, expr.get<ast::Struct>().fields, expr.get<ast::Struct>().type);
  }
}

void report_empty_brackets(Context& context, Span span, std::string message) {
  if (!parser::takes_empty_tuples(context.dialect.syntax()))
    return context.report(rules::kSyntaxError, span, std::move(message));
  context.report({rules::kSyntaxError.name, Severity::kWarning}, span, std::move(message),
                 "DuckDB 2 takes this, but DuckDB 1 refuses it");
}

Type array_of(Context& context, Type element, Span span) {
  if (element.kind() == TypeKind::kArray &&
      element.base() == context.dialect.types().first_of(TypeKind::kArray) &&
      context.dialect.types().settings.no_nested_arrays) {
    context.report(rules::kTypeMismatch, span, "an array cannot hold arrays",
                   "put the inner one in a struct");
    return failed_type();
  }
  return array_type(context.dialect, element);
}

Value read_field(Context& context, const Value& base, const ast::Identifier& field, Span span) {
  Value value{.span = span, .fingerprints = base.fingerprints, .name = context.stored(field)};
  if (field.empty() || field.hole) {
    const UnknownReason reason = field.hole.value_or(UnknownReason::kEarlierError);
    context.note_gap(reason, field.span);
    value.operand.type = Type::unknown(reason);
    value.flow = context.flows.follow(base.flow, {});
  } else {
    const Type type =
        context.accept(type_field(context.dialect, base.type(), value.name), field.span, {&base, 1});
    value.operand = {.type = base.type().never_null() ? type : type.nullable(),
                     .form = Operand::Form::kColumn,
                     .text = value.name.text()};
    value.flow = context.flows.follow(base.flow, field_link(field.name));
  }
  value.fingerprints.add(field.name.lower().hash());
  context.record(value, ExprKind::kField, value.name, {&base, 1});
  return value;
}

Value row_of(Context& context, const Relation& relation, Span span) {
  Value value{.span = span};
  std::vector<Edge> edges;
  std::vector<Field> fields;
  for (const Slot& slot : *relation.columns) {
    edges.push_back({slot.flow, builds(slot.name)});
    fields.push_back({slot.unnamed ? Name() : slot.name, slot.type()});
    value.fingerprints.add(combine(slot.meaning, slot.name.lower().hash()));
  }
  for (const OpenPart& part : relation.parts) {
    const bool is_table =
        part.kind == OpenPart::Kind::kTable && part.pass.prefix.empty() && part.pass.suffix.empty();
    const FlowId flow = is_table ? context.flows.column(part.pass.relation, {}, true) : part.flow;
    const Step step = part.kind == OpenPart::Kind::kDerived ? Step::kOpaque : Step::kKeep;
    edges.push_back(
        {flow, {.via = Via::kIdentity, .step = step, .certain = part.pass.certain && fields.empty()}});
    value.fingerprints.add(combine(part.pass.relation.hash(), part.meaning));
  }
  value.flow = context.flows.join(edges);
  value.operand.type = relation.parts.empty() ? struct_type(context.dialect, fields)
                                              : Type::unknown(relation.parts.front().reason);
  return value;
}

Relation fields_of(Context& context, const Value& value, Via via) {
  const Type type = value.type();
  if (type.kind() != TypeKind::kStruct) {
    return {.parts = {{.kind = OpenPart::Kind::kFields,
                       .reason = type.is_unknown() ? type.reason() : UnknownReason::kWarehouseCall,
                       .flow = context.flows.follow(value.flow, {.via = via, .step = Step::kKeep}),
                       .meaning = value.fingerprints.meaning}}};
  }
  ColumnList& columns = context.new_columns();
  for (const Field& field : type.fields()) {
    const bool is_named = !field.name.empty();
    const Link link = is_named ? Link{.via = via, .step = Step::kSelect, .field = field.name} : Link();
    const Name name = is_named ? field.name : context.rules.numbered_columns.at(columns.size());
    Slot slot = make_slot(context, name, value.span, type.never_null() ? field.type : field.type.nullable(),
                          context.flows.follow(value.flow, link),
                          combine(value.fingerprints.meaning, name.lower().hash()));
    slot.any_case = true;
    slot.step = derive(context, name, value);
    columns.add(slot);
  }
  return {.columns = &columns, .placed = columns.size()};
}

void follow_path_argument(Context& context, const Function* function, std::span<Value> inputs) {
  const bool takes_keys = has_trait(function, FunctionTrait::kReadsKeys);
  if (inputs.size() < 2 || inputs[1].operand.form != Operand::Form::kString ||
      !(takes_keys || has_trait(function, FunctionTrait::kReadsPath))) {
    return;
  }
  // `$.a[0].b`, `a.b`, `{a,b}` and `/a/b` all lead to `a.b`. So do the two arguments `'a', 'b'`.
  FlowId& flow = inputs.front().flow;
  for (const Value& argument : inputs.subspan(1, takes_keys ? inputs.size() - 1 : 1)) {
    if (argument.operand.form != Operand::Form::kString) break;
    std::string_view path = argument.operand.text;
    while (!path.empty()) {
      const std::string_view key = path.substr(0, path.find_first_of("$.,/{}[]\"'"));
      path.remove_prefix(std::min(key.size() + 1, path.size()));
      const Name field = key == "*" || std::ranges::all_of(key, is_digit) ? Name() : key_name(trim(key));
      if (!field.empty()) flow = context.flows.follow(flow, field_link(field));
    }
  }
  inputs.front().link = kReshaped;
}

}  // namespace headwater::semantic::binder
