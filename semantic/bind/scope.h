#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "parser/ast_query.h"
#include "semantic/bind/relation.h"
#include "semantic/name_rules.h"

namespace headwater::semantic::binder {

/// An item of FROM, as expressions see it.
struct Source {
  Relation relation;
  Name name;       ///< Its alias, or else the last part of its table's name.
  ast::Path path;  ///< Its table's name, unless an alias hides that.
  Span span;
  Place place;  ///< Where its relation is defined.
  std::uint32_t ordinal = 0;
  /// The columns that USING took over, in lower case. Only a qualified name still finds them here.
  std::vector<Name> merged;
  std::optional<Slot> element;  ///< What its name means as an expression, if that is not its row.

  bool aliased = false;
  bool any_name = false;        ///< A hole may have given it any name.
  bool nullable = false;        ///< It is on the outer side of a join.
  bool qualified_only = false;  ///< Neither a bare name nor a bare `*` sees it.
  bool holds_merged = false;    ///< It is no table, but the columns of a USING.

  Index definition = kNoIndex;  ///< Of its name.
  Index record = kNoIndex;

  bool is_merged(Name column) const { return std::ranges::find(merged, column.lower()) != merged.end(); }
};

/// How many of certain things a scope's expressions have held so far. The difference tells what one holds.
struct Tally {
  std::uint32_t aggregates = 0;
  std::uint32_t windows = 0;
  std::uint32_t unknowns = 0;  ///< What may be either, such as a function that we do not know.
  std::uint32_t own_columns = 0;
  std::uint32_t outer_columns = 0;

  Tally since(const Tally& before) const {
    return {aggregates - before.aggregates, windows - before.windows, unknowns - before.unknowns,
            own_columns - before.own_columns, outer_columns - before.outer_columns};
  }
};

/// What a select knows about one of its output columns, besides its `Slot`.
struct Item {
  Fingerprint identity = 0;
  Index node = kNoIndex;
  Tally holds;
  bool aliased = false;
};

/// The select list is bound before GROUP BY, which may refer to it. So the columns that are read outside
/// aggregates are logged, with the expressions around them, and checked at the end.
struct Grouping {
  struct Read {
    Span span;
    Name name;
    Fingerprint identity = 0;
    std::uint32_t source = 0;  ///< Its ordinal.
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
  bool has_keys = false;  ///< There is a GROUP BY.
  bool has_sets = false;
  bool unsure = false;  ///< A hole or a mistake hides what is grouped.
};

/// The state of one SELECT, or of anything else that reads from tables.
struct Scope {
  Scope* outer = nullptr;
  const ast::Select* select = nullptr;
  Clause clause = Clause::kFrom;

  std::vector<Source> sources;
  std::size_t join_start = 0;  ///< While ON is bound, the first source of its join.
  std::uint32_t next_ordinal = 0;
  std::vector<Slot> lambda_parameters;
  std::unordered_set<Name>
      assumed;  ///< In lower case: names that can only have been columns of open sources.

  const ColumnList* output = &Relation::no_columns();  ///< The select list so far.
  std::vector<Item> items;                             ///< One for each of those.
  std::optional<UnknownReason> hidden_items;           ///< A hole in the list may define any alias.

  Tally tally;
  Grouping grouping;
  int aggregate_depth = 0;
  int window_depth = 0;
  int shelter_depth = 0;  ///< Within an aggregate or what may be one, a column need not be grouped.
  std::optional<Fingerprint> within_group_order;

  std::vector<Edge> influences;
  Fingerprint rows_meaning = 0;
  Index query = kNoIndex;

  void add_influence(const Value& value, Via via) {
    influences.push_back({value.flow, {.via = via}});
    rows_meaning = combine(combine(rows_meaning, static_cast<Fingerprint>(via)), value.print.meaning);
  }
};

/// Gives a variable another value until the end of the block.
template <typename T>
class [[nodiscard]] Override {
 public:
  Override(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(before_); }

 private:
  T& variable_;
  T before_;
};

}  // namespace headwater::semantic::binder
