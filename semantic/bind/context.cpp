#include "semantic/bind/context.h"

#include <ranges>
#include <utility>

#include "base/format.h"
#include "semantic/bind/derive.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic::binder {

void Context::check_type_name(const ast::TypeName& type) {
  std::optional<MisspeltType> slip =
      type.unknown ? std::nullopt : find_misspelt_type(dialect, type.name.text());
  if (!slip) return;
  report({rules::kInvalidCast.name, slip->is_certain ? Severity::kError : Severity::kWarning}, type.span,
         std::move(slip->message), std::move(slip->help));
}

void Context::report(Problem problem) {
  if (quiet) return;
  if (current_cte != nullptr) current_cte->problems.push_back(problems.size());
  problems.push_back(std::move(problem));
}

void Context::report(Rule rule, Span span, std::string message, std::string help) {
  report({.rule = rule, .span = span, .message = std::move(message), .help = std::move(help)});
}

void Context::report(const TypeError& error, Span whole, std::span<const Value> inputs) {
  constexpr std::size_t kMaxNotes = 3;
  Problem problem{.rule = error.rule, .span = whole, .message = error.message, .help = error.help};
  if (error.operand && *error.operand < inputs.size()) {
    inputs = inputs.subspan(*error.operand, 1);
    problem.span = inputs.front().span;
  }
  for (const Value& input : inputs) {
    if (input.place.empty() || input.type().is_unknown() || problem.notes.size() == kMaxNotes) continue;
    problem.notes.push_back(note_at(
        input.place, formatted("`{}` gets the type {} here", input.name.text(), input.type().spelling())));
  }
  report(std::move(problem));
}

Type Context::accept(const Typed& typed, Span whole, std::span<const Value> inputs) {
  if (typed) return *typed;
  report(typed.error(), whole, inputs);
  return typed.error().type;
}

void Context::accept(const Checked& checked, const Value& value) {
  if (!checked) report(checked.error(), value.span, {&value, 1});
}

bool Context::has_too_many_columns(std::size_t count, Span span) {
  if (count <= kMaxColumns) return false;
  // It is reported even where mistakes are not, since what follows is left unchecked.
  problems.push_back(
      {rules::kLimitExceeded, span, formatted("this makes more than {} columns", kMaxColumns)});
  return true;
}

void Context::note_gap(UnknownReason reason, Span span, std::string_view description) {
  if (gap || reason == UnknownReason::kEarlierError) return;
  gap = Gap{reason, span, std::string(description)};
}

Operands Context::operands_of(std::span<const Value> values) {
  operand_buffer.clear();
  for (const Value& value : values)
    operand_buffer.emplace_back(value.operand).reads_column = value.flow != FlowId::kNone;
  return operand_buffer;
}

FlowId Context::join_flows(std::span<const Value> values) {
  edge_buffer.clear();
  for (const Value& value : values) edge_buffer.push_back({value.flow, value.link});
  return flows.join(edge_buffer);
}

DefinitionId Context::define(const resolved::Definition& definition) {
  return resolved::append(tree.definitions, definition);
}

void Context::record_use(Span span, DefinitionId definition) {
  if (definition) tree.uses.push_back({span, definition});
}

QueryId Context::record_query(resolved::Query::Kind kind, Span span, const Scope* outer) {
  return resolved::append(tree.queries,
                          {.kind = kind, .span = span, .outer = outer == nullptr ? QueryId() : outer->query});
}

resolved::Expression& Context::record(Value& value, ast::ExprKind kind, Name name,
                                      std::span<const Value> children) {
  ExpressionId* const nodes = children.empty() ? nullptr : tree.arena.allocate<ExpressionId>(children.size());
  for (std::size_t index = 0; index < children.size(); ++index)
    std::construct_at(nodes + index, node_of(children[index]));
  value.node = resolved::append(tree.expressions, {.kind = kind,
                                                   .name = name,
                                                   .span = value.span,
                                                   .type = value.type(),
                                                   .children = {nodes, children.size()}});
  if (value.step && kind == ast::ExprKind::kColumnRef)
    deriving->by_expression[value.node.index()] = value.step;
  return tree.expressions.back();
}

ExpressionId Context::node_of(const Value& value) {
  if (value.node) return value.node;
  return resolved::append(tree.expressions,
                          {.kind = ast::ExprKind::kUnknown, .span = value.span, .type = value.type()});
}

void Context::record_columns(const Relation& relation) {
  if (!relation.query) return;
  resolved::Query& query = tree[relation.query];
  query.columns = definitions_of(*this, *relation.columns);
  query.open = relation.open().has_value();
  if (!deriving) return;
  deriving->by_query[relation.query.index()] =
      *relation.columns | std::views::transform(&Slot::step) | std::ranges::to<std::vector>();
}

void Context::record_spelling(DefinitionId definition) {
  if (definition) tree.spelled_columns.push_back(definition);
}

void Context::record_spellings(const ColumnList& columns) {
  for (const Slot& slot : columns) record_spelling(slot.definition);
}

Value unknown_value(Scope& scope, Span span, UnknownReason reason) {
  ++scope.tally.unknowns;
  if (scope.clause == Clause::kGroupKey || scope.clause == Clause::kGroupBy) scope.grouping.unsure = true;
  return {.operand = {.type = Type::unknown(reason)}, .span = span};
}

ObjectName object_name(const NameRules& rules, ast::Path path) {
  ObjectName name{.span = path.front().span.to(path.back().span)};
  for (const ast::Identifier& part : path) name.parts.push_back(rules.stored(part.name, part.quoted));
  return name;
}

std::string spelled(ast::Path path) {
  std::string text;
  for (const ast::Identifier& part : path) {
    if (&part != path.data()) text += '.';
    text += part.name.text();
  }
  return text;
}

Problem::Note note_at(const Place& place, std::string message) {
  return {std::move(message), place.span, place.relation, place.column};
}

Slot make_slot(Context& context, Name name, Span span, const Value& value) {
  Slot slot{
      .name = name, .operand = value.operand, .flow = value.flow, .meaning = value.fingerprints.meaning};
  slot.operand.name = {};
  slot.definition =
      context.define({.name = name, .span = span, .type = value.type(), .expression = value.node});
  slot.place = {.span = span};
  slot.item = span;
  slot.step = derive(context, name, value);
  return slot;
}

Slot make_slot(Context& context, Name name, Span span, Type type, FlowId flow, Fingerprint meaning) {
  return make_slot(
      context, name, span,
      {.operand = {.type = type}, .span = span, .flow = flow, .fingerprints = {.meaning = meaning}});
}

Slot renamed_slot(Context& context, const Slot& slot, const ast::Identifier& name) {
  Slot renamed = make_slot(context, context.stored(name), name.span, value_of(slot, name.span));
  renamed.operand = slot.operand;
  return renamed;
}

DefinitionId definition_of(Context& context, const Slot& slot) {
  return slot.definition ? slot.definition : context.define({.name = slot.name, .type = slot.type()});
}

std::vector<DefinitionId> definitions_of(Context& context, const ColumnList& columns) {
  std::vector<DefinitionId> definitions;
  definitions.reserve(columns.size());
  for (const Slot& slot : columns) definitions.push_back(definition_of(context, slot));
  return definitions;
}

}  // namespace headwater::semantic::binder
