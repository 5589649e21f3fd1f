#include "semantic/bind/target.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/find.h"
#include "semantic/bind/from.h"
#include "semantic/bind/name_errors.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

bool is_unknown(const ast::Identifier& name) { return name.hole || name.empty(); }

}  // namespace

Target::Target(Context& context, const ast::TableName& table)
    : context_(context), source_(find_table(context, table.name)) {}

std::optional<Slot> Target::lookup(Name name, Span span) {
  if (const Slot* const listed = find_listed(context_, {&source_, 1}, name).slot) return *listed;
  const std::optional<Found> found =
      assume_column(context_, {&source_, 1}, name, span, Likelihood::kUnlikely);
  return found ? std::optional(found->slot) : std::nullopt;
}

std::optional<Slot> Target::find(const ast::Identifier& name) {
  if (name.hole || name.empty()) {
    context_.note_gap(name.hole.value_or(UnknownReason::kEarlierError), name.span);
    return std::nullopt;
  }
  const std::optional<Slot> column = lookup(context_.stored(name), name.span);
  if (column) {
    context_.record_use(name.span, column->definition);
  } else {
    report_missing_column(context_, {&source_, 1}, name,
                          formatted("in `{}`", source_.path.back().name.text()));
  }
  return column;
}

void Target::write(const Slot& column, const Value& value, Span span) {
  if (value.operand.form != Operand::Form::kWord) {
    if (Checked fits = check_assignment(context_.dialect, value.operand, column.type()); !fits) {
      fits.error().message += formatted(", which is given to `{}`", column.name.text());
      context_.accept(fits, value);
    }
  }
  const auto [position, added] =
      positions_.try_emplace(context_.rules.comparable(column.name), written_.size());
  if (added) {
    Slot slot = column;
    slot.meaning = 0;
    slot.item = span;
    slot.step = {};
    written_.push_back({slot});
  }
  Written& written = written_[position->second];
  written.slot.meaning = combine(written.slot.meaning, value.fingerprints.meaning);
  written.slot.step = derive_from_arms(context_, column.name,
                                       std::array{written.slot.step, derive(context_, column.name, value)});
  if (value.flow != FlowId::kNone) written.edges.push_back({value.flow, kUnchanged});
}

/// We cannot tell which of the row's columns goes there. The one of the same name is the likeliest.
void Target::write_unplaced(const Slot& column, const Relation& row, Span span) {
  const Source source{.relation = row};
  Value value{.span = span};
  if (const std::optional<std::size_t> index = find_position(context_, *row.columns, column.name)) {
    value = row.value_at(*index);
  } else if (const auto found =
                 assume_column(context_, {&source, 1}, column.name, span, Likelihood::kLikely)) {
    value = value_of(found->slot, span);
  }
  value.operand = {};
  value.flow = context_.flows.follow(value.flow, kPerhapsUnchanged);
  write(column, value, span);
}

void Target::write_row(ast::List<ast::Identifier> names, const Relation& row, Span span,
                       std::span<const Name> skipped) {
  const Relation& table = source_.relation;
  if (names.empty() && table.placed < std::max<std::size_t>(table.size(), 1))
    return write_by_name(row, false);
  std::vector<std::optional<Slot>> columns;
  for (const ast::Identifier& name : names) columns.push_back(find(name));
  for (const Slot& slot : names.empty() ? *table.columns : Relation::no_columns()) {
    if (!std::ranges::contains(skipped, slot.name.lower())) columns.emplace_back(slot);
  }

  const bool has_hole = std::ranges::any_of(names, is_unknown);
  const bool may_be_short = names.empty() && context_.has(NameFeature::kShortInserts);
  const bool fits = may_be_short ? row.size() <= columns.size() : row.size() == columns.size();
  const bool is_wrong = !has_hole && row.is_counted() && !fits;
  if (is_wrong && !std::exchange(has_wrong_count_, true)) {
    context_.report(
        rules::kColumnCount, span,
        formatted("this gives {} for {}", counted(row.size(), "value"), counted(columns.size(), "column")));
  }
  const bool is_aligned = !is_wrong && !has_hole;
  if (is_aligned && row.is_counted()) columns.resize(row.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (!columns[index]) continue;
    const std::optional<Span> named_at = names.empty() ? std::nullopt : std::optional(names[index].span);
    if (is_aligned && index < row.placed) {
      const Value value = row.value_at(index);
      write(*columns[index], value, named_at.value_or(value.span));
    } else {
      write_unplaced(*columns[index], row, named_at.value_or(span));
    }
  }
}

void Target::write_by_name(const Relation& row, bool must_exist) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    const Slot& slot = (*row.columns)[index];
    Value value = row.value_at(index);
    if (!must_exist) value.operand = {};
    if (slot.unnamed && !must_exist) continue;
    const std::optional<Slot> column =
        must_exist ? find({slot.name, value.span, true}) : lookup(slot.name, value.span);
    if (column) write(*column, value, value.span);
  }
  if (row.is_counted()) return;
  for (const Slot& column : *source_.relation.columns) {
    if (row.columns->find(column.name) == ColumnList::kEnd) write_unplaced(column, row, row.star);
  }
  if (source_.relation.open()) parts_.insert(parts_.end(), row.parts.begin(), row.parts.end());
}

Relation Target::finish() {
  ColumnList& columns = context_.new_columns();
  for (Written& written : written_) {
    written.slot.flow = context_.flows.join(written.edges);
    columns.add(written.slot);
  }
  merge_parts(parts_);
  return {.columns = &columns, .parts = std::move(parts_)};
}

}  // namespace headwater::semantic::binder
