// Joins: ON, USING and NATURAL, and which side may be null.

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>
#include <vector>

#include "base/format.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/find.h"
#include "semantic/bind/from.h"
#include "semantic/bind/name_errors.h"
#include "semantic/bind/star.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

using ast::JoinKind;

auto at(Scope& scope, std::size_t index) {
  return scope.sources.begin() + static_cast<std::ptrdiff_t>(index);
}

/// The column that USING names on one side, which a bare name then no longer finds there.
std::optional<Found> take_column(Context& context, const Scope& scope, std::span<Source> side,
                                 const ast::Identifier& identifier, std::string_view where) {
  const Name name = context.stored(identifier);
  const Matches matches = find_listed(context, side, name);
  const bool takes_first = matches.other != nullptr && context.has(NameFeature::kUsingTakesFirst);
  if (matches.other != nullptr && !takes_first) report_ambiguous_column(context, identifier, matches);
  std::optional<Found> found;
  if (matches.slot != nullptr) found = {*matches.slot, matches.source};
  for (const Likelihood likelihood : {Likelihood::kLikely, Likelihood::kUnlikely}) {
    if (!found) found = assume_column(context, side, name, identifier.span, likelihood);
  }
  if (!found) {
    report_missing_column(context, side, identifier, where);
    return std::nullopt;
  }
  const Slot slot = seen_in(context, scope, found->source, found->slot);
  for (Source& source : side) {
    if (takes_first && &source != matches.source) continue;
    if (!source.qualified_only && !source.is_merged(name) &&
        (!source.relation.parts.empty() || source.relation.columns->find(name) != ColumnList::kEnd)) {
      source.merged.push_back(name.lower());
    }
  }
  context.named.push_back(slot.flow);
  context.record_use(identifier.span, slot.definition);
  return Found{slot, found->source};
}

Slot merge_slots(Context& context, JoinKind kind, const Slot& left, const Slot& right, Span span) {
  const std::array pair{value_of(left, span), value_of(right, span)};
  Slot merged = kind == JoinKind::kRight ? right : left;
  const Typed compared = type_operator(context.dialect, "=", context.operands_of(pair));
  if (!compared) context.report(compared.error(), span, pair);
  if (kind == JoinKind::kFull || context.rules.using_type == UsingType::kCommon) {
    const Typed common = common_type(context.dialect, context.operands_of(pair), Merge::kJoin);
    // The column of a full join is a COALESCE of the two.
    if (!common && compared && kind == JoinKind::kFull) context.report(common.error(), span, pair);
    const bool never_null = kind == JoinKind::kFull ? left.type().never_null() && right.type().never_null()
                                                    : merged.type().never_null();
    merged.operand.type =
        common.value_or(Type::unknown(UnknownReason::kUnsupported)).with_never_null(never_null);
  }
  if (kind == JoinKind::kInner) merged.operand.type = merged.type().with_never_null(true);
  if (kind == JoinKind::kFull) {
    merged.flow = context.flows.join(std::array{Edge{left.flow, kUnchanged}, Edge{right.flow, kUnchanged}});
    merged.meaning = combine(left.meaning, right.meaning);
    merged.step = derive_from_arms(
        context, left.name,
        std::array{derive(context, left.name, pair[0]), derive(context, right.name, pair[1])});
  }
  merged.may_be_key = left.may_be_key || right.may_be_key;
  return merged;
}

std::vector<ast::Identifier> common_columns(Context& context, const Scope& scope, std::size_t left,
                                            std::size_t right, Span span) {
  const std::span<const Source> sources(scope.sources);
  std::vector<ast::Identifier> names;
  for (const Expansion::Column& column :
       expand_sources(context, scope, sources.subspan(left, right - left)).columns) {
    if (find_listed(context, sources.subspan(right), column.slot.name).slot != nullptr)
      names.push_back({column.slot.name, span, true});
  }
  return names;
}

/// Where a comma is a join like any other, USING also sees the tables before it.
std::size_t start_of_using(const Context& context, const Scope& scope, std::size_t left, std::size_t right,
                           ast::List<ast::Identifier> names) {
  if (context.rules.comma == Comma::kLooserThanJoin) return left;
  const std::span<const Source> side = std::span(scope.sources).subspan(left, right - left);
  const auto is_there = [&](const ast::Identifier& name) {
    return find_listed(context, side, context.stored(name)).slot != nullptr ||
           may_have(side, context.stored(name));
  };
  return std::ranges::all_of(names, is_there) ? left : 0;
}

/// The ids that some of the sources have in the resolved tree. The merged columns of a USING and the tables
/// of an earlier pipe operator have no ordinal, and are left out.
std::vector<SourceId> records_of(std::span<const Source> sources, const auto& is_wanted) {
  std::vector<SourceId> records;
  for (const Source& source : sources) {
    if (source.ordinal != 0 && is_wanted(source)) records.push_back(source.record);
  }
  return records;
}

std::vector<SourceId> records_of(std::span<const Source> sources) {
  return records_of(sources, [](const Source& /*source*/) { return true; });
}

/// The sources that list a column or, if none does, those that are open.
std::vector<SourceId> sources_with(std::span<const Source> side, Name column) {
  std::vector<SourceId> listing = records_of(
      side, [&](const Source& source) { return source.relation.columns->find(column) != ColumnList::kEnd; });
  if (!listing.empty()) return listing;
  return records_of(side, [](const Source& source) { return source.relation.open().has_value(); });
}

/// The source that gives a merged column its value. After a full join, either side may.
SourceId giver_of(JoinKind kind, const Found& left, const Found& right) {
  const Found& giver = kind == JoinKind::kRight ? right : left;
  if (kind == JoinKind::kFull || giver.source == nullptr) return {};
  return giver.source->record_for(giver.slot.name);
}

/// Under `join-needs-condition`. A dotted name of which we know nothing may be an array in an open table.
void check_condition_is_there(Context& context, const Scope& scope, const ast::Join& join) {
  if (join.on != nullptr || !join.using_columns.empty() || join.natural || join.join == JoinKind::kCross ||
      scope.incomplete())
    return;
  const auto* const name = join.right->as<ast::TableName>();
  const Source& right = scope.sources.back();
  const bool is_table = name != nullptr && !right.any_name && name->index_alias.empty() &&
                        (name->name.size() == 1 || name->name.front().quoted ||
                         (!right.relation.table.empty() && !right.relation.open()));
  if (!is_table && join.right->kind != ast::TableKind::kDerived) return;
  context.report(rules::kInvalidQuery, join.keyword, "this join needs `on` or `using`",
                 "to pair every row with every row, write `cross join`");
}

/// `(a join b on ...) as j` is one table.
void collapse(Context& context, Scope& scope, std::size_t first, const ast::Join& join) {
  const Relation joined =
      relation_of(context, expand_sources(context, scope, std::span(scope.sources).subspan(first)));
  // Some engines still let the inner names through.
  for (Source& source : std::span(scope.sources).subspan(first)) source.qualified_only = true;
  std::erase_if(scope.sources, [&](const Source& source) {
    return source.qualified_only && context.same_name(source.name, context.stored(join.alias.name));
  });
  add_aliased(context, scope, {.relation = joined}, join);
}

}  // namespace

void bind_join(Context& context, Scope& scope, const ast::Join& join) {
  const std::size_t left = scope.sources.size();
  bind_table(context, scope, *join.left);
  std::size_t right = scope.sources.size();
  bind_table(context, scope, *join.right);
  if (context.has(NameFeature::kJoinNeedsCondition)) check_condition_is_there(context, scope, join);
  scope.add_meaning((static_cast<Fingerprint>(join.join) * 2) + (join.asof ? 1 : 0));
  resolved::Join record{.kind = join.join,
                        .asof = join.asof,
                        .keyword = join.keyword,
                        .left = records_of(std::span(scope.sources).subspan(left, right - left)),
                        .right = records_of(std::span(scope.sources).subspan(right))};

  const Override in_join(scope.join_start, left);
  if (join.on != nullptr)
    record.condition = context.node_of(bind_filter(context, scope, Clause::kJoin, *join.on, "ON"));
  if (join.nearness != nullptr)
    scope.add_influence(bind_in(context, scope, Clause::kJoin, *join.nearness), Via::kJoin);
  if (join.match_condition != nullptr)
    bind_filter(context, scope, Clause::kJoin, *join.match_condition, "MATCH_CONDITION");

  const std::vector<ast::Identifier> common = join.natural
                                                  ? common_columns(context, scope, left, right, join.keyword)
                                                  : std::vector<ast::Identifier>();
  const ast::List<ast::Identifier> names = join.natural ? common : join.using_columns;
  const bool keeps_left = join.join == JoinKind::kSemi || join.join == JoinKind::kAnti;
  const bool keeps_right = join.join == JoinKind::kRightSemi || join.join == JoinKind::kRightAnti;
  std::size_t first = left;
  if (!names.empty()) {
    const std::size_t start = start_of_using(context, scope, left, right, names);
    record.using_columns =
        merge_columns(context, scope, start, right, keeps_right ? JoinKind::kRight : join.join, names);
    scope.sources[start].name = context.stored(join.using_alias);
    ++first;
    ++right;
    for (Source& source : std::span(scope.sources).subspan(first)) {
      source.is_shadowed = context.rules.using_lookup == UsingLookup::kLeftWins;
    }
  }
  context.tree[scope.query].joins.push_back(std::move(record));

  const bool is_full = join.join == JoinKind::kFull || join.join == JoinKind::kPositional;
  for (std::size_t index = first; index < scope.sources.size(); ++index) {
    // Snowflake's ASOF JOIN keeps the rows that match none.
    const bool is_optional = index < right ? join.join == JoinKind::kRight
                                           : join.join == JoinKind::kLeft || join.match_condition != nullptr;
    if (is_full || is_optional) scope.sources[index].nullable = true;
  }
  if (keeps_left) scope.sources.erase(at(scope, right), scope.sources.end());
  if (keeps_right) scope.sources.erase(at(scope, first), at(scope, right));
  if (!join.alias.name.empty()) collapse(context, scope, left, join);
}

std::vector<resolved::UsingColumn> merge_columns(Context& context, Scope& scope, std::size_t left,
                                                 std::size_t right, JoinKind kind,
                                                 ast::List<ast::Identifier> names) {
  const std::span<Source> left_side = std::span(scope.sources).subspan(left, right - left);
  const std::span<Source> right_side = std::span(scope.sources).subspan(right);
  ColumnList& columns = context.new_columns();
  Source merged{.holds_merged = true};
  std::vector<resolved::UsingColumn> matched;
  for (const ast::Identifier& name : names) {
    const Name stored = context.stored(name);
    matched.push_back({stored, sources_with(left_side, stored), sources_with(right_side, stored)});
    if (name.hole || name.empty()) {
      // Any name may be among those that it joins.
      context.note_gap(name.hole.value_or(UnknownReason::kEarlierError), name.span);
      scope.has_hidden_using = true;
      continue;
    }
    if (find_position(context, columns, stored)) continue;
    const std::optional<Found> from_left =
        take_column(context, scope, left_side, name, "on the left of the join");
    const Override once(context.quiet, context.quiet || !from_left);
    const std::optional<Found> from_right =
        take_column(context, scope, right_side, name, "on the right of the join");
    if (from_left && from_right) {
      columns.add(merge_slots(context, kind, from_left->slot, from_right->slot, name.span));
      merged.merged_from.push_back(giver_of(kind, *from_left, *from_right));
      for (const Slot& slot : {from_left->slot, from_right->slot})
        scope.add_influence(value_of(slot, name.span), Via::kJoin);
    } else {
      const Found missing{{.name = stored, .operand = {.type = failed_type()}}};
      columns.add(from_left.value_or(from_right.value_or(missing)).slot);
      merged.merged_from.emplace_back();
      scope.has_hidden_using = true;
    }
  }
  merged.relation = {.columns = &columns, .placed = columns.size()};
  scope.sources.insert(at(scope, left), std::move(merged));
  return matched;
}

}  // namespace headwater::semantic::binder
