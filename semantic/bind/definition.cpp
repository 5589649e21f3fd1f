// CREATE and ALTER.

#include <algorithm>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/find.h"
#include "semantic/bind/from.h"
#include "semantic/bind/query.h"
#include "semantic/bind/statement.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic::binder {
namespace {

Type type_of(const Context& context, const ast::TypeName* type) {
  return type == nullptr ? Type() : resolve_type(context.dialect, *type);
}

Slot declared_slot(Context& context, const ast::ColumnDefinition& column) {
  const Type type = type_of(context, column.type).with_never_null(column.not_null);
  if (type.is_unknown() && column.type != nullptr) context.check_type_name(*column.type);
  return make_slot(context, context.stored(column.name), column.name.span, type, FlowId::kNone, 0);
}

void report_duplicate(Context& context, Name name, Span span, Span first, bool is_certain = true) {
  Problem problem{
      .rule = rules::kDuplicateColumn,
      .span = span,
      .message = formatted("{} cannot store two columns called `{}`", context.dialect.name(), name.text()),
      .help = "rename one, or leave it out"};
  if (!is_certain) problem.rule.severity = Severity::kWarning;
  if (first != span && !first.empty()) problem.notes.push_back({"the first is here", first});
  context.report(std::move(problem));
}

/// The columns of LIKE and its like.
Relation copy_columns(Context& context, const ast::CreateTable& create, ColumnList& columns) {
  Relation relation{.columns = &columns};

  for (const ast::Path name : create.like) {
    const Relation other = find_table(context, name).relation;
    for (Slot slot : *other.columns) {
      if (!create.clones) slot.flow = FlowId::kNone;
      slot.item = name.back().span;
      if (!find_position(context, columns, slot.name)) columns.add(slot);
    }
    for (const OpenPart& part : other.parts)
      relation.parts.push_back(create.clones || !part.opens() ? part : OpenPart{.reason = part.reason});
  }
  return relation;
}

Relation declare_table(Context& context, const ast::CreateTable& create) {
  ColumnList& columns = context.new_columns();
  Relation relation = copy_columns(context, create, columns);
  if (const NameRules::PseudoColumn& own = context.rules.external_column;
      create.external && !own.name.empty()) {
    columns.add(make_slot(context, own.name, create.name.back().span,
                          parse_type(context.dialect, own.type.text()), FlowId::kNone, 0));
  }
  const std::size_t copied = columns.size();
  for (const ast::ColumnDefinition& column : create.columns) {
    if (column.name.hole || column.name.empty()) {
      relation.parts.push_back({.reason = column.name.hole.value_or(UnknownReason::kEarlierError)});
      continue;
    }
    const Slot slot = declared_slot(context, column);
    const std::optional<std::size_t> first = find_position(context, columns, slot.name);
    if (!first) {
      columns.add(slot);
    } else if (*first >= copied && column.type != nullptr) {
      report_duplicate(context, slot.name, slot.item, columns[*first].item);
    }
  }
  if (create.open) relation.parts.push_back({.reason = UnknownReason::kUndeclaredSource});
  return relation;
}

Relation define_table(Context& context, const ast::CreateTable& create) {
  Relation relation = bind_query(context, *create.query, nullptr);
  std::vector<ast::ColumnAlias> aliases;
  aliases.reserve(create.columns.size());
  for (const ast::ColumnDefinition& column : create.columns) aliases.push_back({column.name, column.type});
  if (!aliases.empty()) relation = as_table(context, relation, aliases);
  relation = as_stored(context, relation);
  if (create.open) relation.parts.push_back({.reason = UnknownReason::kUndeclaredSource});
  if (create.form != ast::RelationForm::kTable) return relation;

  // Later statements may write nulls.
  ColumnList& columns = context.new_columns();
  for (Slot slot : *relation.columns) {
    slot.operand.type = slot.type().with_never_null(columns.size() < create.columns.size() &&
                                                    create.columns[columns.size()].not_null);
    columns.add(slot);
  }
  relation.columns = &columns;
  return relation;
}

void check_typed(Context& context, const ColumnList& columns) {
  // A hole may add an arm to a UNION, which would give the type.
  if (context.gap) return;
  for (const Slot& slot : columns) {
    // A column that comes from a table so has been reported there.
    if (slot.type().kind() != TypeKind::kNull || slot.unnamed || slot.flow != FlowId::kNone) continue;
    context.report(rules::kTypeMismatch, slot.place.span,
                   formatted("{} cannot store `{}`, since a bare NULL has no type", context.dialect.name(),
                             slot.name.text()),
                   "write `cast(null as ...)`");
  }
}

void apply(Context& context, const Source& table, const ast::AlterAction& action, std::vector<Slot>& slots) {
  const ast::Identifier& name = action.column.name;
  const auto slot = std::ranges::find_if(
      slots, [&](const Slot& it) { return has_name(context, it, context.stored(name)); });
  const bool exists = slot != slots.end();
  if (exists) context.record_use(name.span, slot->definition);
  // Scripts in other files may have run first, so a column that is there already, or gone, is no mistake.
  switch (action.kind) {
    case ast::AlterKind::kAddColumn:
      if (!exists) slots.push_back(declared_slot(context, action.column));
      break;
    case ast::AlterKind::kDropColumn:
      if (exists) slots.erase(slot);
      break;
    case ast::AlterKind::kRenameColumn:
      if (action.new_name.empty()) break;
      if (exists) {
        *slot = renamed_slot(context, *slot, action.new_name.back());
      } else if (!find_position(context, *table.relation.columns, context.stored(action.new_name.back()))) {
        slots.push_back(declared_slot(context, {.name = action.new_name.back()}));
      }
      break;
    case ast::AlterKind::kSetType:
      if (exists)
        slot->operand.type = type_of(context, action.column.type).with_never_null(slot->type().never_null());
      break;
    case ast::AlterKind::kRenameTable: break;
  }
}

}  // namespace

Relation as_stored(Context& context, const Relation& relation) {
  Relation stored = as_table(context, relation, {});
  const auto span_of = [&](const Slot& slot) { return stored.star.empty() ? slot.item : stored.star; };
  if (context.has(NameFeature::kRefusesUnnamed)) {
    for (const Slot& slot : *stored.columns) {
      // Where the made-up name is the expression's text, a `*` hands it on as a name like any other.
      const bool is_named_now =
          span_of(slot) != slot.place.span && context.rules.default_names == DefaultNames::kWritten;
      if (!slot.unnamed || is_named_now) continue;
      context.report(rules::kUnnamedColumn, slot.place.span,
                     formatted("{} cannot store a column that has no name", context.dialect.name()),
                     "give it an alias");
    }
  }
  if (context.has(NameFeature::kRefusesUntyped)) check_typed(context, *stored.columns);
  if (!stored.columns->has_repeats()) return stored;

  ColumnList& columns = context.new_columns();
  for (const Slot& slot : *stored.columns) {
    const std::size_t first = columns.find(slot.name);
    if (first == ColumnList::kEnd || !context.same_name(columns[first].name, slot.name)) {
      columns.add(slot);
    } else if (!slot.unnamed || !context.has(NameFeature::kRefusesUnnamed)) {
      report_duplicate(context, slot.name, span_of(slot), span_of(columns[first]),
                       !slot.is_described && !columns[first].is_described);
    }
  }
  stored.columns = &columns;
  stored.placed = std::min(stored.placed, columns.size());
  return stored;
}

Relation bind_create_table(Context& context, const ast::CreateTable& create) {
  return create.query == nullptr ? declare_table(context, create) : define_table(context, create);
}

Relation bind_alter_table(Context& context, const ast::AlterTable& alter) {
  const Source table = find_table(context, alter.name);
  std::vector<Slot> slots(table.relation.columns->begin(), table.relation.columns->end());
  for (const ast::AlterAction& action : alter.actions) {
    const std::size_t before = slots.size();
    apply(context, table, action, slots);
    if (slots.size() > before && context.has_too_many_columns(slots.size(), action.column.name.span))
      return unknown_relation(UnknownReason::kEarlierError);
  }
  ColumnList& columns = context.new_columns();
  for (Slot& slot : slots) {
    slot.flow = FlowId::kNone;
    columns.add(slot);
  }
  const std::optional<UnknownReason> open = table.relation.open();
  Relation relation = open ? unknown_relation(*open) : Relation();
  relation.columns = &columns;
  return relation;
}

std::shared_ptr<const UserFunction> bind_create_function(const Context& context,
                                                         const ast::CreateFunction& create) {
  UserFunction function{.kind = create.aggregate       ? FunctionKind::kAggregate
                                : create.returns_table ? FunctionKind::kTable
                                                       : FunctionKind::kScalar};
  for (const ast::FunctionParameter& parameter : create.parameters) {
    function.signature.parameters.push_back(
        {parameter.name.name, type_of(context, parameter.type), parameter.has_default, parameter.variadic});
  }
  CallResult& result = function.signature.result;
  result.type = create.returns == nullptr ? Type::unknown(UnknownReason::kUnknownFunction)
                                          : type_of(context, create.returns);
  if (create.columns.size() > 1 || (create.columns.size() == 1 && create.returns_table)) {
    std::vector<Field> fields;
    for (const ast::ColumnDefinition& column : create.columns)
      fields.push_back({context.stored(column.name), type_of(context, column.type)});
    result = {struct_type(context.dialect, fields), CallResult::Shape::kTable};
  } else if (create.columns.size() == 1) {
    result.type = type_of(context, create.columns.front().type);
  } else if (create.returns_table) {
    result.shape = result.type.is_known() && result.type.kind() != TypeKind::kOther
                       ? CallResult::Shape::kSet
                       : CallResult::Shape::kTable;
    if (result.shape == CallResult::Shape::kTable)
      result.type = Type::unknown(UnknownReason::kUnknownFunction);
  }
  return std::make_shared<const UserFunction>(std::move(function));
}

}  // namespace headwater::semantic::binder
