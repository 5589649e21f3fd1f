#include "semantic/bind/read_name.h"

#include <algorithm>
#include <array>
#include <variant>

#include "base/format.h"
#include "semantic/bind/aggregate.h"
#include "semantic/bind/column_reads.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/lookup.h"
#include "semantic/bind/name_errors.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic::binder {
namespace {

using ast::ExprKind;

/// The source of a column that a `*` brought into the select list unchanged.
SourceId source_behind_star(const Scope& scope, const Slot& slot, const Item& item) {
  const auto source = std::ranges::find(scope.sources, item.source, &Source::ordinal);
  if (item.source == 0 || source == scope.sources.end()) return {};
  const ColumnList& columns = *source->relation.columns;
  const std::size_t position = columns.find(slot.name);
  return position != ColumnList::kEnd && columns[position].definition == slot.definition ? source->record
                                                                                         : SourceId();
}

FlowId either(Context& context, FlowId one, FlowId other) {
  return context.flows.join(std::array{Edge{one, kPerhapsUnchanged}, Edge{other, kPerhapsUnchanged}});
}

Value leaf(Context& context, const Slot& slot, Span span) {
  Value value = value_of(slot, span);
  context.named.push_back(slot.flow);
  context.record(value, ExprKind::kColumnRef, slot.name).definition = slot.definition;
  return value;
}

/// `source` is null if the column may be in several.
Value column_value(Context& context, const Scope& owner, const Source* source, const Slot& slot, Span span) {
  const Slot seen = seen_in(context, owner, source, slot);
  Value value = leaf(context, seen, span);
  value.source = source == nullptr || source->holds_merged ? 0 : source->ordinal;
  value.may_be_key = seen.may_be_key;
  if (source != nullptr) context.tree[value.node].source = source->record_for(slot.name);
  return value;
}

Scope& scope_at(Scope& start, std::size_t depth) {
  return depth == 0 ? start : scope_at(*start.outer, depth - 1);
}

/// Makes the value of each kind of `NameTarget`.
class TargetReader {
 public:
  TargetReader(Context& context, Scope& start, ast::Path path, const NameTarget& target)
      : context_(context),
        start_(start),
        owner_(scope_at(start, target.depth)),
        qualifier_(target.qualifier),
        path_(path.first(target.length)),
        is_bare_(path.size() == 1),
        span_(path_.front().span.to(path_.back().span)) {}

  Value operator()(const NameTarget::Column& column) { return read_column(column.source, *column.slot); }

  Value operator()(const NameTarget::Unlisted& column) {
    const Found found = assume(column.sources, column.likelihood);
    if (column.is_only_reading && owner_.clause == Clause::kSelect) owner_.assumed.insert(name().lower());
    const bool excuses_a_typo = column.likelihood == Likelihood::kUnlikely &&
                                found.slot.type().reason() == UnknownReason::kEarlierError;
    if (excuses_a_typo) owner_.grouping.unsure = true;
    return read_column(found.source, found.slot, column.may_be_foreign);
  }

  Value operator()(const NameTarget::Alias& alias) {
    Value value = read_item(context_, owner_, alias.item, span_);
    context_.record_use(path_.back().span, (*owner_.output)[alias.item].definition);
    if (is_outer()) ++start_.tally.outer_columns;
    return value;
  }

  /// Neither reading may cause an error, so the type is unknown and the check of grouping allows for both.
  Value operator()(const NameTarget::AliasOrUnlisted& alias) {
    const Tally holds = owner_.items[alias.item].holds;
    // A column would hardly be valid here, so it is kept out of the lineage.
    const bool is_surely_alias = owner_.clause == Clause::kGroupKey || holds.aggregates > 0 ||
                                 (holds.windows > 0 && owner_.clause != Clause::kSelect);
    const Override quietly(context_.quiet, context_.quiet || is_surely_alias);
    Value value = is_surely_alias ? (*this)(NameTarget::Alias{alias.item}) : read_both(alias);
    value.operand = {.type = Type::unknown(UnknownReason::kUndeclaredSource)};
    if (owner_.clause == Clause::kGroupBy) owner_.grouping.unsure = true;
    if (owner_.clause == Clause::kGroupKey) add_key(owner_, {.identity = name().lower().hash()});
    return value;
  }

  /// The item is bound now, for its type and lineage. Its mistakes, the columns that it names and what it
  /// holds only count when the select list binds it again, so here it gets a scope of its own.
  Value operator()(const NameTarget::LaterAlias& alias) {
    Scope early = owner_;
    early.early_items.push_back(alias.item);
    const Override quietly(context_.quiet, true);
    const Override unnamed(context_.named, {});
    Value value = bind_expression(context_, early, *alias.item->value);
    value.span = span_;
    if (!may_have(alias.sources, name())) return value;
    const Found column = assume(alias.sources, Likelihood::kLikely);
    value.operand = {.type = column.slot.type()};
    value.flow = either(context_, value.flow, column.slot.flow);
    return value;
  }

  Value operator()(const NameTarget::Row& row) {
    context_.record_use(path_.back().span, row.source->definition);
    const Slot* const only = only_value_of(*row.source);
    Value value = only != nullptr ? read_column(row.source, *only) : read_row(row.source->relation);
    if (row.may_be_column) value.operand.type = Type();
    return value;
  }

  Value operator()(const NameTarget::LambdaParameter& parameter) { return read_slot(*parameter.slot); }

  Value operator()(const NameTarget::BuiltIn& built_in) {
    Value value = read_slot({.name = name(), .operand = {.type = built_in.type}});
    value.fingerprints.meaning = value.fingerprints.identity;
    if (built_in.is_variable) value.operand.form = Operand::Form::kConstant;
    return value;
  }

  Value operator()(const NameTarget::Hidden& hidden) { return unknown(hidden.reason); }

  Value operator()(const NameTarget::Ambiguous& ambiguous) {
    const Matches& matches = ambiguous.matches;
    const bool may_be_settled =
        owner_.has_hidden_using || owner_.hole() ||
        (owner_.hidden_items && context_.has(NameFeature::kAliasSettlesAmbiguity) && is_bare_);
    if (!may_be_settled) report_ambiguous_column(context_, path_.back(), matches);
    Value value = unknown(UnknownReason::kEarlierError);
    value.flow = either(context_, matches.slot->flow, matches.other->flow);
    return value;
  }

  Value operator()(NameTarget::Missing /*missing*/) {
    if (is_bare_) return report_unknown_column(context_, start_, path_.back());
    if (std::optional<Value> called = read_as_call()) return *called;
    const ast::Path table = path_.first(path_.size() - 1);
    Value value = unknown(UnknownReason::kEarlierError);
    if (qualifier_ == nullptr) {
      report_unknown_qualifier(context_, start_, table);
    } else {
      value.meant = report_missing_column(context_, {qualifier_, 1}, path_.back(),
                                          formatted("in `{}`", spelled(table)));
    }
    return value;
  }

 private:
  Name name() const { return context_.stored(path_.back()); }
  bool is_outer() const { return &owner_ != &start_; }

  /// The look-up has seen that the sources may have the column.
  Found assume(std::span<const Source> sources, Likelihood likelihood) {
    return assume_column(context_, sources, name(), span_, likelihood, qualifier_ != nullptr).value();
  }

  Value named(Value value, DefinitionId definition) {
    context_.record_use(path_.back().span, definition);
    if (!context_.has(NameFeature::kDeclaredCase)) value.name = name();
    return value;
  }

  Value read_slot(const Slot& slot) { return named(leaf(context_, slot, span_), slot.definition); }

  /// A column that may be foreign need not be grouped here.
  Value read_column(const Source* source, const Slot& slot, bool may_be_foreign = false) {
    Value value = named(column_value(context_, owner_, source, slot, span_), slot.definition);
    if (is_outer()) {
      value.fingerprints.meaning = combine(value.fingerprints.meaning, 1);
      log_outer_read(value);
    } else if (may_be_foreign) {
      ++(owner_.allows_aggregates() ? owner_.tally.own_columns : owner_.tally.outer_columns);
    } else {
      log_read(owner_, value);
    }
    return value;
  }

  void log_outer_read(const Value& value) {
    bool may_be_aggregated = false;
    for (Scope* scope = &start_; scope != &owner_; scope = scope->outer) {
      ++scope->tally.outer_columns;
      may_be_aggregated = may_be_aggregated || scope->within.possible_aggregate;
    }
    if (may_be_aggregated) return;
    const std::size_t before = owner_.grouping.reads.size();
    log_read(owner_, value);
    if (owner_.grouping.reads.size() > before) owner_.grouping.reads.back().correlated = true;
  }

  Value read_both(const NameTarget::AliasOrUnlisted& alias) {
    const Item& item = owner_.items[alias.item];
    Slot slot = (*owner_.output)[alias.item];
    slot.flow = either(context_, slot.flow, assume(alias.sources, Likelihood::kLikely).slot.flow);
    Value value = read_slot(slot);
    context_.tree[value.node].item = item.node;
    value.fingerprints.identity = item.identity;
    if (item.holds.windows > 0) ++owner_.tally.unknowns;
    return value;
  }

  /// What the source's name means, if that is one value and no row.
  const Slot* only_value_of(const Source& source) const {
    if (source.element) return &*source.element;
    const bool is_scalar =
        source.is_function && source.relation.size() == 1 && context_.has(NameFeature::kScalarFunctionRows);
    return is_scalar ? &(*source.relation.columns)[0] : nullptr;
  }

  /// Under `functional-notation`, `t.f` is `f(t)`.
  std::optional<Value> read_as_call() {
    if (qualifier_ == nullptr || !context_.has(NameFeature::kFunctionalNotation)) return std::nullopt;
    const Function* function = find_function(context_.dialect, name().text());
    if (function == nullptr)
      function = context_.environment.find_function(object_name(context_.rules, path_.last(1)));
    const Slot* const only = only_value_of(*qualifier_);
    Type type = only == nullptr ? Type() : parse_type(context_.dialect, name().text());
    if (type.is_unknown()) {
      if (function == nullptr || kind_of(*function) != FunctionKind::kScalar) return std::nullopt;
      const Operand row{.type = only != nullptr ? only->type()
                                                : row_of(context_, qualifier_->relation, span_).type()};
      const auto result = type_call(context_.dialect, *function, std::array{row});
      if (!result) return std::nullopt;
      type = result->type;
    }
    const std::array input{only != nullptr ? read_column(qualifier_, *only) : read_row(qualifier_->relation)};
    Value value = compose(context_, ast::Expr{{ExprKind::kCall, span_}}, name(), type, input);
    value.name = name();
    return value;
  }

  Value read_row(const Relation& relation) {
    context_.record_spellings(*relation.columns);
    Value value = row_of(context_, relation, span_);
    value.name = name();
    value.fingerprints.identity = value.name.lower().hash();
    value.operand.form = Operand::Form::kColumn;
    value.operand.text = value.name.text();
    context_.named.push_back(value.flow);
    ++(is_outer() ? start_.tally.outer_columns : start_.tally.own_columns);
    return value;
  }

  Value unknown(UnknownReason reason) {
    Value value = unknown_value(start_, span_, reason);
    value.name = name();
    context_.record(value, ExprKind::kColumnRef, value.name);
    return value;
  }

  Context& context_;
  Scope& start_;  ///< Where the name stands.
  Scope& owner_;  ///< Where it was found.
  const Source* qualifier_;
  ast::Path path_;  ///< Without the fields.
  bool is_bare_;    ///< The name has one part, and no fields.
  Span span_;
};

/// For a name with a part that is a hole, or that a syntax error left empty.
Value read_unreadable(Context& context, Scope& scope, ast::Path parts, const ast::Identifier& part) {
  const UnknownReason reason = part.hole.value_or(UnknownReason::kEarlierError);
  context.note_gap(reason, part.span);
  ++scope.tally.holes;
  scope.grouping.unsure = true;
  Value value = unknown_value(scope, parts.front().span.to(parts.back().span), reason);
  if (!parts.back().hole) value.name = context.stored(parts.back());
  context.record(value, ExprKind::kColumnRef, value.name);
  return value;
}

}  // namespace

Value read_name(Context& context, Scope& scope, ast::Path parts) {
  for (const ast::Identifier& part : parts) {
    if (part.hole || part.empty()) return read_unreadable(context, scope, parts, part);
  }
  const NameTarget target = lookup(context, scope, parts);
  if (target.qualifier != nullptr)
    context.record_use(parts[target.length - 2].span, target.qualifier->definition);
  const std::size_t first_read = scope.grouping.reads.size();
  Value value = std::visit(TargetReader(context, scope, parts, target), target.what);
  note_column_read(context, target, parts[target.length - 1], value);
  for (const ast::Identifier& field : parts.subspan(target.length)) {
    note_field_read(context, value, field);
    value = read_field(context, value, field, parts.front().span.to(field.span));
    scope.grouping.cover(value.fingerprints.identity, first_read);
  }
  return value;
}

Value read_position(Context& context, Scope& scope, const ast::PositionalRef& ref) {
  std::size_t position = ref.position;
  for (const Source& source : scope.sources) {
    if (source.holds_merged || (!ref.qualifier.empty() && !is_called(context, source, ref.qualifier, true)))
      continue;
    const Relation& relation = source.relation;
    if (position >= 1 && position <= relation.placed) {
      const Value value = column_value(context, scope, &source, (*relation.columns)[position - 1], ref.span);
      log_read(scope, value);
      return value;
    }
    if (!relation.is_counted() || position <= relation.size()) {
      Value value =
          unknown_value(scope, ref.span, relation.open().value_or(UnknownReason::kUndeclaredSource));
      value.fingerprints.add(ref.position);
      return value;
    }
    position -= relation.size();
  }
  // With no table at all, `$1` is a parameter.
  if (scope.sources.empty()) return unknown_value(scope, ref.span, UnknownReason::kUnsetVariable);
  context.report(rules::kUnknownColumn, ref.span, formatted("no column at position {}", ref.position));
  return unknown_value(scope, ref.span, UnknownReason::kEarlierError);
}

Value read_item(Context& context, Scope& owner, std::size_t index, Span span) {
  const Slot& slot = (*owner.output)[index];
  const Item& item = owner.items[index];
  Value value = value_of(slot, span);
  value.fingerprints.identity = item.identity;
  value.source = item.source;
  value.may_be_key = item.may_be_key;
  if (slot.operand.form != Operand::Form::kExpression) value.operand.form = slot.operand.form;
  if (slot.operand.form != Operand::Form::kColumn && slot.operand.form != Operand::Form::kExpression) {
    value.operand = slot.operand;
  }
  resolved::Expression& node = context.record(value, ExprKind::kColumnRef, slot.name);
  node.definition = slot.definition;
  node.item = item.node;
  if (!item.node) node.source = source_behind_star(owner, slot, item);

  const bool fits = (item.holds.aggregates == 0 || admit_aggregate(context, owner, span, slot.name, true)) &&
                    (item.holds.windows == 0 || admit_window(context, owner, span, slot.name, true));
  if (!fits) return unknown_value(owner, span, UnknownReason::kEarlierError);
  owner.tally.unknowns += std::min(item.holds.unknowns, 1U);
  ++owner.tally.own_columns;
  return value;
}

void log_read(Scope& scope, const Value& column) {
  ++scope.tally.own_columns;
  if (scope.clause == Clause::kGroupKey || scope.clause == Clause::kGroupBy) {
    scope.grouping.key_parts.insert(column.name.lower());
  } else if (scope.allows_aggregates() && !scope.within.possible_aggregate) {
    scope.grouping.reads.push_back({column.span, column.name, column.fingerprints.identity, column.source});
  }
}

}  // namespace headwater::semantic::binder
