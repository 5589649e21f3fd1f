#include "semantic/bind/star.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/format.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/find.h"
#include "semantic/bind/lookup.h"
#include "semantic/bind/name_errors.h"
#include "semantic/bind/read_name.h"

namespace headwater::semantic::binder {
namespace {

Expansion::Column column_of(const Context& context, const Scope& scope, const Source& source,
                            const Slot& slot) {
  const Slot seen = seen_in(context, scope, &source, slot);
  return {
      seen, {slot.name.lower().hash(), source.holds_merged ? 0 : source.ordinal, seen.may_be_key}, &source};
}

Expansion expansion_of(const Relation& relation) {
  Expansion expansion{.parts = relation.parts, .placed = relation.placed};
  for (const Slot& slot : *relation.columns) expansion.columns.push_back({slot, {slot.meaning}});
  return expansion;
}

Expansion expand_one(const Context& context, const Scope& scope, const Source& source) {
  Expansion expansion{.parts = source.relation.parts, .placed = source.relation.placed};
  expansion.columns.reserve(source.relation.size());
  for (const Slot& slot : *source.relation.columns) {
    if (context.rules.using_lookup == UsingLookup::kBareOnly && source.is_merged(slot.name)) {
      expansion.placed -= expansion.placed > 0 ? 1 : 0;
    } else {
      expansion.columns.push_back(column_of(context, scope, source, slot));
    }
  }
  return expansion;
}

Expansion expand_fields(Context& context, Scope& scope, const Value& value) {
  // GROUP BY may name the fields, and not the struct.
  scope.grouping.unsure = true;
  const TypeKind kind = value.type().kind();
  const bool may_have_fields = kind == TypeKind::kVariant && !context.has(NameFeature::kRowsAreStructs);
  if (kind != TypeKind::kStruct && kind != TypeKind::kUnknown && !may_have_fields) {
    context.report(rules::kTypeMismatch, value.span,
                   formatted("`.*` needs a table or a struct, not `{}`", value.type().spelling()));
    return expansion_of(unknown_relation(UnknownReason::kEarlierError, value.flow));
  }
  const Relation fields = fields_of(context, value);
  if (fields.open() && scope.clause == Clause::kSelect) scope.hidden_items = fields.open();
  return expansion_of(fields);
}

Expansion expand_qualified(Context& context, Scope& scope, ast::Path qualifier) {
  for (const bool loosely : {false, true}) {
    for (const Scope* each = &scope; each != nullptr; each = each->outer) {
      for (const Source& source : each->sources) {
        if (!is_called(context, source, qualifier, loosely)) continue;
        context.record_use(qualifier.back().span, source.definition);
        Expansion expansion = expand_one(context, *each, source);
        for (Expansion::Column& column : expansion.columns)
          column.source = each == &scope ? column.source : nullptr;
        return expansion;
      }
    }
  }
  const bool is_open =
      std::ranges::any_of(scope.sources, &Source::any_name) ||
      std::ranges::any_of(qualifier, [](const ast::Identifier& part) { return part.hole.has_value(); });
  if (is_open) return expansion_of(unknown_relation(UnknownReason::kWarehouseCall));
  if (context.has(NameFeature::kDottedFields) &&
      (qualifier.size() > 1 || may_be_name(context, scope, qualifier.front()))) {
    return expand_fields(context, scope, read_name(context, scope, qualifier));
  }
  report_unknown_qualifier(context, scope, qualifier);
  return expansion_of(unknown_relation(UnknownReason::kEarlierError));
}

/// Applies EXCLUDE, REPLACE and RENAME, in time that is linear in the columns and the names.
class Modifier {
 public:
  Modifier(Context& context, const Scope& scope, Expansion& expansion)
      : context_(context), scope_(scope), expansion_(expansion) {
    for (std::size_t index = 0; index < expansion.columns.size(); ++index) {
      positions_[expansion.columns[index].slot.name.lower()].push_back(index);
    }
  }

  void exclude(ast::List<ast::Path> names, bool must_exist) {
    const bool is_strict = must_exist && context_.has(NameFeature::kStrictExcept);
    std::unordered_set<std::size_t> dropped;
    for (const ast::Path name : names) {
      if (name.size() > 1 && drops_field(name)) continue;
      for (const std::size_t index : find(name, must_exist)) {
        if (!dropped.insert(index).second && is_strict)
          context_.report(rules::kInvalidQuery, name.back().span,
                          formatted("EXCEPT names `{}` twice", name.back().name.text()));
      }
      for (OpenPart& part : expansion_.parts) {
        if (name.size() == 1) part.exclude(name.back().name);
      }
    }
    std::vector<Expansion::Column> kept;
    const std::size_t placed = expansion_.placed;
    for (std::size_t index = 0; index < expansion_.columns.size(); ++index) {
      if (!dropped.contains(index)) {
        kept.push_back(expansion_.columns[index]);
      } else if (index < placed) {
        --expansion_.placed;
      }
    }
    if (is_strict && kept.empty() && expansion_.parts.empty()) {
      context_.report(rules::kInvalidQuery, names.front().front().span.to(names.back().back().span),
                      "EXCEPT leaves no column of this `*`");
      expansion_.parts.push_back({.reason = UnknownReason::kEarlierError});
    }
    expansion_.columns = std::move(kept);
  }

  void replace(Scope& scope, const ast::Named& replacement) {
    const Tally before = scope.tally;
    const Value value = bind_expression(context_, scope, *replacement.value);
    for (const std::size_t index : find({&replacement.name, 1}, true)) {
      Expansion::Column& column = expansion_.columns[index];
      column = {make_slot(context_, column.slot.name, replacement.name.span, value),
                Item::of(value, scope.tally.since(before))};
    }
  }

  void rename(const ast::Rename& rename) {
    for (const std::size_t index : find(rename.from, true)) {
      Expansion::Column& column = expansion_.columns[index];
      column.slot = renamed_slot(context_, column.slot, rename.to);
      column.item.aliased = true;
    }
  }

 private:
  /// Databricks can leave out a struct's field, which gives the struct another type.
  bool drops_field(ast::Path name) {
    const auto is_qualifier = [&](const Source& source) {
      return is_called(context_, source, name.first(name.size() - 1), true);
    };
    if (std::ranges::any_of(scope_.sources, is_qualifier)) return false;
    for (const ast::Identifier& part : name) {
      for (const std::size_t index : positions_[part.name.lower()]) {
        expansion_.columns[index].slot.operand.type = Type::unknown(UnknownReason::kUnsupported);
      }
    }
    return true;
  }

  /// The columns that have the name. One that only an open part has is listed first.
  std::vector<std::size_t> find(ast::Path name, bool must_exist) {
    const ast::Identifier& last = name.back();
    if (last.hole || last.empty()) {
      context_.note_gap(last.hole.value_or(UnknownReason::kEarlierError), last.span);
      expansion_.parts.push_back({.reason = last.hole.value_or(UnknownReason::kEarlierError)});
      expansion_.placed = 0;
      return {};
    }
    std::vector<std::size_t> found;
    for (const std::size_t index : positions_[last.name.lower()]) {
      const Expansion::Column& column = expansion_.columns[index];
      if (must_exist && !has_name(context_, column.slot, context_.stored(last))) continue;
      if (name.size() > 1 && column.source != nullptr && !column.source->holds_merged &&
          !is_called(context_, *column.source, name.first(name.size() - 1), true)) {
        continue;
      }
      found.push_back(index);
    }
    if (found.empty() && must_exist && !list_unlisted(last, found) && name.size() == 1) {
      const Source all{.relation = relation_of(context_, expansion_)};
      report_missing_column(context_, {&all, 1}, last, "among those of `*`");
    }
    for (const std::size_t index : found) {
      if (must_exist) context_.named.push_back(expansion_.columns[index].slot.flow);
      context_.record_use(last.span, expansion_.columns[index].slot.definition);
    }
    return found;
  }

  bool list_unlisted(const ast::Identifier& name, std::vector<std::size_t>& found) {
    const Source open{.relation = {.parts = expansion_.parts}};
    const std::optional<Found> column =
        assume_column(context_, {&open, 1}, context_.stored(name), name.span, Likelihood::kUnlikely);
    if (!column) return false;
    for (OpenPart& part : expansion_.parts) part.exclude(name.name);
    found.push_back(expansion_.columns.size());
    positions_[name.name.lower()].push_back(found.back());
    expansion_.columns.push_back({column->slot, {name.name.lower().hash()}});
    return true;
  }

  Context& context_;
  const Scope& scope_;
  Expansion& expansion_;
  std::unordered_map<Name, std::vector<std::size_t>> positions_;
};

/// A macro's star lists the columns of one open relation. The text does not say which source that is.
Expansion expand_macro_star(Context& context, const Scope& scope) {
  const auto is_open_table = [](const Source& source) { return source.relation.open().has_value(); };
  const auto first = std::ranges::find_if(scope.sources, is_open_table);
  if (first == scope.sources.end()) return expand_sources(context, scope, scope.sources);
  Expansion expansion = expand_one(context, scope, *first);
  for (const Source& other : std::ranges::subrange(first + 1, scope.sources.end())) {
    if (!is_open_table(other)) continue;
    expansion.parts.insert(expansion.parts.end(), other.relation.parts.begin(), other.relation.parts.end());
    expansion.parts.push_back({.kind = OpenPart::Kind::kGuesses, .guesses = other.relation.columns});
    doubt_parts(expansion.parts);
  }
  return expansion;
}

Expansion expand_plain(Context& context, Scope& scope, const ast::Star& star) {
  if (star.base != nullptr) return expand_fields(context, scope, bind_expression(context, scope, *star.base));
  if (!star.qualifier.empty()) return expand_qualified(context, scope, star.qualifier);
  return star.from_macro ? expand_macro_star(context, scope) : expand_sources(context, scope, scope.sources);
}

void add_affixes(Context& context, Expansion& expansion, const ast::Star& star) {
  const std::string prefix(star.prefix);
  const std::string suffix(star.suffix);
  for (Expansion::Column& column : expansion.columns) {
    column.slot =
        renamed_slot(context, column.slot, {Name(prefix + column.slot.name.str() + suffix), star.span});
    column.slot.any_case = true;
    column.item.aliased = true;
  }
  for (OpenPart& part : expansion.parts) {
    part.pass.prefix = Name(prefix + part.pass.prefix.str());
    part.pass.suffix = Name(part.pass.suffix.str() + suffix);
  }
}

/// False if no column of that name is waiting.
bool take_waiting(std::vector<Expansion::Column>& waiting, Name name, Expansion& expansion) {
  const auto merged = std::ranges::find(waiting, name.lower(),
                                        [](const Expansion::Column& it) { return it.slot.name.lower(); });
  if (merged == waiting.end()) return false;
  expansion.columns.push_back(*merged);
  waiting.erase(merged);
  return true;
}

void add_open_parts(Expansion& expansion, const Source& source) {
  for (OpenPart part : source.relation.parts) {
    for (const Name merged : source.merged) part.exclude(merged);
    expansion.parts.push_back(std::move(part));
  }
}

}  // namespace

Expansion expand_sources(Context& context, const Scope& scope, std::span<const Source> sources) {
  Expansion expansion;
  bool is_placed = true;
  std::size_t open_sources = 0;
  // The columns of USING that wait for the place where their table has them.
  std::vector<Expansion::Column> waiting;
  for (const Source& source : sources) {
    if (source.qualified_only) continue;
    const Relation& relation = source.relation;
    const bool waits = source.holds_merged && context.rules.using_position == UsingPosition::kInPlace;
    for (std::size_t index = 0; index < relation.size(); ++index) {
      const Slot& slot = (*relation.columns)[index];
      if (!source.is_merged(slot.name)) {
        (waits ? waiting : expansion.columns).push_back(column_of(context, scope, source, slot));
      } else if (!waits && !take_waiting(waiting, slot.name, expansion)) {
        continue;
      }
      if (is_placed && index < relation.placed) expansion.placed = expansion.columns.size();
    }
    is_placed = is_placed && relation.placed == relation.size() && relation.is_counted();
    open_sources += relation.open() ? 1 : 0;
    add_open_parts(expansion, source);
  }
  expansion.columns.insert(expansion.columns.end(), waiting.begin(), waiting.end());
  if (open_sources > 1) doubt_parts(expansion.parts);
  return expansion;
}

Expansion expand_star(Context& context, Scope& scope, const ast::Star& star) {
  Expansion expansion = expand_plain(context, scope, star);
  for (Expansion::Column& column : expansion.columns) column.slot.item = star.span;
  if (star.pattern != nullptr) keep_like(context, expansion, *star.pattern);
  if (!star.exclude.empty()) exclude_columns(context, scope, expansion, star.exclude, !star.from_macro);
  if (!star.replace.empty() || !star.rename.empty()) {
    Modifier modifier(context, scope, expansion);
    for (const ast::Named& replacement : star.replace) modifier.replace(scope, replacement);
    for (const ast::Rename& rename : star.rename) modifier.rename(rename);
  }
  if (!star.prefix.empty() || !star.suffix.empty()) add_affixes(context, expansion, star);
  return expansion;
}

void exclude_columns(Context& context, const Scope& scope, Expansion& expansion, ast::List<ast::Path> names,
                     bool must_exist) {
  Modifier(context, scope, expansion).exclude(names, must_exist);
}

Relation relation_of(Context& context, Expansion expansion) {
  ColumnList& columns = context.new_columns();
  columns.reserve(expansion.columns.size());
  for (const Expansion::Column& column : expansion.columns) columns.add(column.slot);
  merge_parts(expansion.parts);
  return {.columns = &columns, .parts = std::move(expansion.parts), .placed = expansion.placed};
}

void doubt_parts(std::vector<OpenPart>& parts) {
  for (OpenPart& part : parts) part.pass.certain = false;
}

Value bind_star_value(Context& context, Scope& scope, const ast::Star& star) {
  const Relation row = relation_of(context, expand_star(context, scope, star));
  context.record_spellings(*row.columns);
  Value value = row_of(context, row, star.span);
  ++scope.tally.own_columns;
  context.named.push_back(value.flow);
  context.record(value, star.kind, {});
  return value;
}

}  // namespace headwater::semantic::binder
