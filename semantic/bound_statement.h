#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.h"
#include "base/name.h"
#include "base/problem.h"
#include "base/span.h"
#include "base/unknown.h"
#include "semantic/derivation.h"
#include "semantic/schema.h"

namespace headwater::resolved {
struct Tree;
}

namespace headwater::semantic {

struct UserFunction;

/// How a column that is read affects the result.
enum class Via : std::uint8_t {
  // It gives an output column its value.
  kIdentity,
  kTransformation,
  kAggregation,
  // It only steers that value.
  kConditional,
  kWindow,
  // It decides which rows exist.
  kFilter,
  kJoin,
  kGroupBy,
  kSort,
};

/// A column of a relation that the statement reads, with CTEs and subqueries folded away.
struct ColumnSource {
  Name relation;
  /// As its schema spells it or, when it is only assumed to exist, as the engine would store it.
  Name column;
  Name field;  ///< The dotted struct or JSON path below the column, if any.
  Via via = Via::kIdentity;
  bool certain = true;  ///< False when the name may belong to another open relation, or be a select alias.

  friend bool operator==(const ColumnSource&, const ColumnSource&) = default;
};

struct OutputColumn {
  /// The name in the outermost select list; failing that the expression, or the `*` that brought it.
  Span span;
  StepId step;  ///< Its last in the derivation. None if a `*` brings it straight from a table.
  std::vector<ColumnSource> sources;  ///< Sorted, with one entry for each relation, column and field.
  /// Equal when the defining expression is the same but for layout, letter case, aliases and CTEs.
  Fingerprint meaning = 0;
};

/// An open relation whose unlisted columns come out through a `*`.
struct StarPass {
  Name relation;
  std::vector<Name> except;  ///< Its columns that do not come out so, in lower case.
  Name prefix;
  Name suffix;
  bool certain = true;  ///< False when an unlisted column may come from another relation instead.

  /// The column of `relation` that an unlisted output column would come from, if any could.
  std::optional<Name> source_of(Name output) const;

  friend bool operator==(const StarPass&, const StarPass&) = default;
};

/// A relation that the statement mentions, and the columns of it that it names or outputs.
struct RelationRead {
  struct Column {
    Name name;
    bool assumed = false;  ///< The relation's schema does not list it.
    bool certain = true;
  };

  Name relation;
  std::vector<Column> columns;  ///< Sorted by name.
};

/// A name in the text that is taken to be a column, or a field of one, since nothing says what there is.
struct UnverifiedRead {
  Span span;
  Name name;      ///< In lower case, as is the alias.
  Name relation;  ///< The open one that it is read from. Empty where that is no one table.
  Name alias;     ///< Of the select item that is just this, casts aside.
};

/// A join's condition that two columns of different names are equal, with CTEs and subqueries folded away.
struct JoinedColumns {
  struct Side {
    Name relation;
    Name column;  ///< In lower case.
  };

  Span span;
  Side left;
  Side right;
};

/// Why a part of the statement was not followed.
struct Gap {
  UnknownReason reason = UnknownReason::kUnsupported;
  Span span;
  std::string
      description;  ///< Such as "a PIVOT's columns depend on the data". Empty if the text says it all.
};

/// What is known about one statement. It holds no pointer into the syntax tree or the text.
struct BoundStatement {
  /// Of a query, its result. Of CREATE and ALTER, the relation afterwards. Of INSERT, UPDATE and MERGE, the
  /// columns written, named as in the target. Of other statements, empty. Never null.
  SchemaPtr schema;
  std::vector<OutputColumn> columns;     ///< One for each column of `schema`.
  std::vector<ColumnSource> influences;  ///< Sorted.
  std::vector<StarPass> passes;
  std::vector<RelationRead> reads;  ///< Sorted by id.
  /// How many names in the text were looked up among known columns, so that a slip in one would be reported.
  std::size_t verified_reads = 0;
  std::vector<UnverifiedRead> unverified_reads;  ///< In the order of the text.
  std::vector<JoinedColumns> joined_columns;     ///< analysis/ works these out after binding.
  /// Equal when the same rows come out: covers FROM, joins, filters, grouping and limits, but no select list.
  Fingerprint rows_meaning = 0;

  std::optional<Gap> gap;  ///< The first, which makes the statement partial.
  std::vector<Problem> problems;

  std::shared_ptr<const UserFunction> function;  ///< Of CREATE FUNCTION: see semantic/user_function.h.
  std::shared_ptr<const Derivation> derivation;  ///< Null unless the options ask for it.
  /// `bind` always gives it. It is large, so the engine drops it once the rules have run.
  std::shared_ptr<const resolved::Tree> tree;
};

}  // namespace headwater::semantic
