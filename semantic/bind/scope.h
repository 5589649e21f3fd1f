#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/override.h"
#include "parser/ast_query.h"
#include "semantic/bind/relation.h"
#include "semantic/name_rules.h"

namespace headwater::semantic::binder {

/// An item of FROM, as expressions see it.
struct Source {
  Relation relation;
  Name name;       ///< Its alias, or else the last part of its table's name.
  Name original;   ///< The name that its alias hides.
  ast::Path path;  ///< Its table's name, unless an alias hides that.
  Span span;
  Place place;                ///< Where its relation is defined.
  std::uint32_t ordinal = 0;  ///< Counts from 1, in the order of the FROM clause.
  /// The columns that USING took over, in lower case. Only a qualified name still finds them here.
  std::vector<Name> merged;
  /// If it `holds_merged`: for each of its columns, the source that gives the value, if only one does.
  std::vector<SourceId> merged_from;
  std::optional<Slot> element;  ///< What its name means as an expression, if that is not its row.

  bool aliased = false;
  bool any_name = false;        ///< A hole may have given it any name.
  bool nullable = false;        ///< It is on the outer side of a join.
  bool qualified_only = false;  ///< Neither a bare name nor a bare `*` sees it.
  bool is_shadowed = false;     ///< A bare name that an earlier source has too means that one.
  bool is_function = false;
  bool holds_merged = false;  ///< It is no table, but the columns of a USING.

  DefinitionId definition;  ///< Of its name.
  SourceId record;

  bool is_merged(Name column) const { return std::ranges::find(merged, column.lower()) != merged.end(); }
  /// The source in the resolved tree that gives a column its value.
  SourceId record_for(Name column) const {
    if (!holds_merged) return record;
    const std::size_t position = relation.columns->find(column);
    return position == ColumnList::kEnd ? SourceId() : merged_from[position];
  }
};

/// Running counts of what a scope's expressions hold. To learn what one expression holds, compare the counts
/// before and after it.
struct Tally {
  std::uint32_t aggregates = 0;
  std::uint32_t windows = 0;
  std::uint32_t unknowns = 0;  ///< What may be either, such as a function that we do not know.
  std::uint32_t holes = 0;
  std::uint32_t own_columns = 0;
  std::uint32_t outer_columns = 0;

  Tally since(const Tally& before) const {
    return {aggregates - before.aggregates,   windows - before.windows,
            unknowns - before.unknowns,       holes - before.holes,
            own_columns - before.own_columns, outer_columns - before.outer_columns};
  }
};

/// What a select knows about one of its output columns, besides its `Slot`.
struct Item {
  Fingerprint identity = 0;
  std::uint32_t source = 0;  ///< As in `Value`.
  bool may_be_key = false;
  ExpressionId node;
  Tally holds;
  bool aliased = false;

  static Item of(const Value& value, Tally holds = {}) {
    return {value.fingerprints.identity, value.source, value.may_be_key, value.node, holds};
  }
};

/// The select list is bound before GROUP BY, which may refer to it. So the columns that are read outside
/// aggregates are logged, with the expressions around them, and checked at the end.
struct Grouping {
  struct Read {
    Span span;
    Name name;
    Fingerprint identity = 0;
    std::uint32_t source = 0;  ///< As in `Value`.
    bool correlated = false;   ///< It is read by a subquery.
  };

  /// An expression, and the reads within it.
  struct Cover {
    Fingerprint identity = 0;
    std::size_t first_read = 0;
    std::size_t end_read = 0;
  };

  std::vector<Read> reads;
  std::vector<Cover> covers;
  std::unordered_set<Fingerprint> keys;
  std::unordered_set<Name> key_parts;             ///< The columns that any key reads, in lower case.
  std::vector<std::uint32_t> keyed_sources;       ///< Those whose primary key may be among the keys.
  std::optional<Fingerprint> within_group_order;  ///< Of the first aggregate that has one.
  bool has_keys = false;                          ///< There is a GROUP BY.
  bool unsure = false;                            ///< A hole or a mistake hides what is grouped.

  /// Call it once an expression is bound, with the number of reads before that.
  void cover(Fingerprint identity, std::size_t first_read) {
    if (reads.size() > first_read) covers.push_back({identity, first_read, reads.size()});
  }
  bool is_key(Fingerprint identity, std::uint32_t source) const {
    if (source == 0) return keys.contains(identity);
    return keys.contains(combine(identity, source)) || keys.contains(combine(identity, 0));
  }
};

/// DuckDB's `columns(...)` repeats the expression around it, which is bound once for each column.
struct Repetition {
  std::size_t index = 0;
  std::size_t count = 0;  ///< Zero until `columns(...)` is met.
  std::unordered_map<const ast::Expr*, std::vector<Value>> picked;
  std::string_view pattern;
  Name column;                        ///< The one of this round.
  std::optional<UnknownReason> open;  ///< Why it may pick other columns too.
};

/// What encloses the expression that is being bound, within its own select.
struct Within {
  bool aggregate = false;           ///< It can hold no other aggregate.
  bool possible_aggregate = false;  ///< Or a function that we do not know. Its columns need not be grouped.
  bool window = false;
  bool window_order = false;
  bool pattern = false;  ///< The MEASURES or DEFINE of MATCH_RECOGNIZE, which have functions of their own.
};

/// The state of one SELECT, or of anything else that reads from tables. docs/binder.md explains it.
struct Scope {
  Scope* outer = nullptr;  ///< The scope whose names it can read too.
  const ast::Select* select = nullptr;
  QueryId query;

  // Where the expression that is being bound stands.
  Clause clause = Clause::kFrom;
  Within within;
  std::vector<Slot> lambda_parameters;
  Repetition repetition;
  /// The select items that FROM reads by their aliases, if this scope was made to bind one of them early.
  std::vector<const ast::SelectItem*> early_items;

  // What FROM gives.
  std::vector<Source> sources;
  std::size_t join_start = 0;  ///< While ON is bound, the first source of its join.
  std::uint32_t next_ordinal = 0;
  bool has_hidden_using = false;  ///< A hole or a mistake in USING hides which names are ambiguous.
  /// The names, in lower case, that the select list can only have read from open sources.
  std::unordered_set<Name> assumed;
  /// The columns that WHERE requires not to be null, each with its qualifier if it has one.
  std::unordered_map<Name, Name> not_null;

  // The select list so far.
  const ColumnList* output = &Relation::no_columns();
  std::vector<Item> items;                    ///< One for each column of `output`.
  std::optional<UnknownReason> hidden_items;  ///< A hole or a `struct.*` in the list may define any name.

  // What the clauses have added up to.
  Tally tally;
  Grouping grouping;
  std::vector<Edge> influences;
  Fingerprint rows_meaning = 0;

  /// Set if a hole or a syntax error may hide any part of its SELECT.
  std::optional<UnknownReason> incomplete() const {
    return select == nullptr ? std::nullopt : select->incomplete;
  }
  /// The same, but not for a syntax error, beside which the other mistakes are still worth reporting.
  std::optional<UnknownReason> hole() const {
    return incomplete() == UnknownReason::kEarlierError ? std::nullopt : incomplete();
  }
  bool allows_aggregates() const { return allows_windows() || clause == Clause::kHaving; }
  bool allows_windows() const {
    return clause == Clause::kSelect || clause == Clause::kQualify || clause == Clause::kOrderBy;
  }
  /// For what changes the rows without reading a column.
  void add_meaning(Fingerprint part) { rows_meaning = combine(rows_meaning, part); }
  void add_influence(const Value& value, Via via) {
    influences.push_back({value.flow, {.via = via}});
    rows_meaning = combine(combine(rows_meaning, static_cast<Fingerprint>(via)), value.fingerprints.meaning);
  }
};

}  // namespace headwater::semantic::binder
