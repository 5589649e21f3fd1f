// The columns of a table as FROM sees them: from a schema, and under the names of an alias list.

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/from.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic::binder {
namespace {

const ColumnList& without_repeats(Context& context, const ColumnList& columns) {
  ColumnList& renamed = context.new_columns();
  std::unordered_map<Name, std::size_t> last_numbers;
  for (Slot slot : columns) {
    const Name name = slot.name;
    while (renamed.find(slot.name) != ColumnList::kEnd) {
      slot.name = Name(formatted("{}_{}", name.text(), ++last_numbers[name.lower()]));
    }
    renamed.add(slot);
  }
  return renamed;
}

/// Whether the number of names fits. Reports it otherwise.
bool check_count(Context& context, const Relation& relation, ast::List<ast::ColumnAlias> aliases) {
  const bool is_short = aliases.size() < relation.size() && context.rules.column_lists == ColumnLists::kExact;
  if (!relation.is_counted() || (!is_short && aliases.size() <= relation.size())) return true;
  context.report(rules::kColumnCount, aliases.front().name.span.to(aliases.back().name.span),
                 formatted("this list has {} for {}", counted(aliases.size(), "name"),
                           counted(relation.size(), "column")));
  return false;
}

/// What any column may come from whose position is not certain.
Value unplaced_value(Context& context, const Relation& relation) {
  ColumnList& rest = context.new_columns();
  for (std::size_t index = relation.placed; index < relation.size(); ++index)
    rest.add((*relation.columns)[index]);
  Value value = row_of(context, {.columns = &rest, .parts = relation.parts}, {});
  value.flow = context.flows.follow(value.flow, {.certain = rest.size() == 0});
  return value;
}

Relation with_aliases(Context& context, const Relation& relation, ast::List<ast::ColumnAlias> aliases) {
  const auto hole = std::ranges::find_if(
      aliases, [](const ast::ColumnAlias& alias) { return alias.name.hole.has_value(); });
  if (hole != aliases.end()) {
    context.note_gap(*hole->name.hole, hole->name.span);
    Relation unknown = unknown_relation(*hole->name.hole, row_of(context, relation, {}).flow);
    unknown.rows = relation.rows;
    return unknown;
  }
  const bool fits = check_count(context, relation, aliases);
  const std::size_t placed = std::min(relation.placed, aliases.size());
  const Value unplaced = placed < aliases.size() ? unplaced_value(context, relation) : Value();
  const Type unknown =
      fits ? Type::unknown(relation.open().value_or(UnknownReason::kUndeclaredSource)) : failed_type();

  ColumnList& columns = context.new_columns();
  for (const ast::ColumnAlias& alias : aliases) {
    Slot slot = columns.size() < placed
                    ? renamed_slot(context, (*relation.columns)[columns.size()], alias.name)
                    : make_slot(context, context.stored(alias.name), alias.name.span, unknown, unplaced.flow,
                                combine(unplaced.fingerprints.meaning, columns.size()));
    if (alias.type != nullptr) slot.operand = {.type = resolve_type(context.dialect, *alias.type)};
    if (!fits) slot.operand = {.type = failed_type()};
    columns.add(slot);
  }

  Relation named = relation;
  named.columns = &columns;
  named.star = {};
  named.placed = std::max(relation.placed, aliases.size());
  const bool names_all = aliases.front().type != nullptr ||
                         (fits && context.rules.column_lists == ColumnLists::kExact) ||
                         (relation.is_counted() && aliases.size() >= relation.size());
  if (names_all) {
    named.parts.clear();
  } else if (placed == aliases.size()) {
    for (std::size_t index = placed; index < relation.size(); ++index)
      columns.add((*relation.columns)[index]);
  } else {
    // Any of the others may have kept its name.
    named.parts.push_back({.reason = unknown.reason()});
    named.parts.push_back(
        {.kind = OpenPart::Kind::kGuesses, .pass = {.certain = false}, .guesses = relation.columns});
  }
  named.placed = std::min(named.placed, columns.size());
  return named;
}

}  // namespace

Relation as_table(Context& context, const Relation& relation, ast::List<ast::ColumnAlias> aliases) {
  Relation table = aliases.empty() ? relation : with_aliases(context, relation, aliases);
  if (table.columns->has_repeats() && context.rules.duplicate_columns == DuplicateColumns::kRenamed) {
    table.columns = &without_repeats(context, *table.columns);
  }
  return table;
}

Relation relation_of_schema(Context& context, Name id, const Schema* schema) {
  Relation relation{.rows_meaning = id.hash(), .table = id};
  const auto add_part = [&](OpenPart::Kind kind, UnknownReason reason) {
    relation.parts.push_back({.kind = kind, .reason = reason, .pass = {.relation = id}});
  };
  if (schema == nullptr) {
    add_part(OpenPart::Kind::kTable, UnknownReason::kUndeclaredSource);
    return relation;
  }

  const bool is_inferred = schema->is_inferred();
  ColumnList& columns = context.new_columns();
  columns.reserve(schema->columns.size());
  for (const Column& column : schema->columns) {
    columns.add({.name = column.name,
                 .operand = {.type = column.type},
                 .flow = context.flows.column(id, column.name, false),
                 .definition = context.define({.kind = resolved::Definition::Kind::kTableColumn,
                                               .name = column.name,
                                               .relation = id,
                                               .type = column.type}),
                 .meaning = combine(id.hash(), column.name.lower().hash()),
                 .place = {.relation = id, .column = column.name},
                 .any_case = column.any_case,
                 .is_described = column.is_described || (!is_inferred && schema->open),
                 .may_be_key = column.primary_key || column.type.never_null() || !is_inferred});
  }
  relation.columns = &columns;
  relation.placed = schema->is_in_order() ? columns.size() : 0;
  if (schema->open) {
    add_part(OpenPart::Kind::kTable, *schema->open);
  } else if (schema->origin == Schema::Origin::kCatalog) {
    add_part(OpenPart::Kind::kStale, UnknownReason::kUndeclaredSource);
  } else if (schema->origin == Schema::Origin::kHistory) {
    add_part(OpenPart::Kind::kRetired, UnknownReason::kUndeclaredSource);
  }
  if (!schema->excused.empty()) {
    ColumnList& excused = context.new_columns();
    for (const Name name : schema->excused) excused.add({.name = name});
    relation.parts.push_back(
        {.kind = OpenPart::Kind::kGuesses, .reason = UnknownReason::kEarlierError, .guesses = &excused});
  }
  return relation;
}

}  // namespace headwater::semantic::binder
