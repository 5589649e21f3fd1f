#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "base/name.h"
#include "base/span.h"
#include "parser/ast_query.h"
#include "semantic/types/type.h"

namespace headwater::semantic {

/// The full record of a statement: a light tree in which every name is resolved and every expression typed.
/// Its parts refer to each other by their index in the vectors at the end.
struct Detail {
  using Index = std::uint32_t;
  static constexpr Index kNone = std::numeric_limits<Index>::max();

  /// What a name stands for. A `*` hands on the definitions of the columns that it expands to.
  struct Definition {
    enum class Kind : std::uint8_t {
      kTable,
      kTableColumn,
      kCte,
      kTableAlias,
      kColumn,  ///< A select item, or a column that the statement makes in another way.
      kLambdaParameter,
      kFunction,
    };

    Kind kind = Kind::kColumn;
    Name name;
    Span span;      ///< Of the name, or failing that the expression. Empty if it is defined elsewhere.
    Name relation;  ///< The id of a table, or of a table column's table.
    Type type;
    Index expression = kNone;  ///< What computes a column.
    Index query = kNone;       ///< A CTE's body.
    bool assumed = false;      ///< A column of an open relation.
  };

  /// One part of a dotted name, or the whole name of a table.
  struct Use {
    Span span;
    Index definition = kNone;
  };

  struct Expression {
    ast::ExprKind kind{};
    Name name;  ///< The operator's spelling or the function's name in lower case, or a field's name.
    Span span;
    Type type;
    /// In the order of the text. A call's arguments come before its ordering, filter and window keys.
    std::vector<Index> children;
    Index definition = kNone;          ///< Of the column or the alias that it names.
    Index source = kNone;              ///< Where it finds that column.
    Index query = kNone;               ///< Its subquery.
    std::string literal;               ///< A literal's text.
    std::uint32_t partition_keys = 0;  ///< How many children are `PARTITION BY` keys,
    std::uint32_t order_keys = 0;      ///< and how many of the last ones are the window's `ORDER BY` keys.
    bool negated = false;
    bool distinct = false;
    bool aggregate = false;
    bool windowed = false;
  };

  /// An item of a FROM clause.
  struct Source {
    Name name;  ///< What qualifies its columns.
    Span span;
    Index definition = kNone;  ///< The table or CTE that it names.
    Index query = kNone;       ///< Its subquery, or its CTE's body.
    std::vector<Index> columns;
    bool open = false;
  };

  struct Join {
    ast::JoinKind kind{};
    Span keyword;
    std::vector<Index> left;  ///< Sources.
    std::vector<Index> right;
    Index condition = kNone;
    std::vector<Name> using_columns;  ///< Also those of a natural join.
  };

  struct Star {
    Span span;
    std::vector<Index> columns;
    bool open = false;
  };

  /// A query, or the part of an UPDATE, DELETE or MERGE that reads.
  struct Query {
    ast::QueryKind kind{};
    Span span;
    Index outer = kNone;  ///< The query whose sources it can see too.
    std::vector<Index> columns;
    bool open = false;

    std::vector<Index> sources;
    std::vector<Join> joins;  ///< Without those that a comma makes.
    std::vector<Star> stars;
    Index where = kNone;
    std::vector<Index> group_keys;  ///< Expressions, with positions and aliases looked up.
    Index having = kNone;
    Index qualify = kNone;
    std::vector<Index> distinct_on;
    std::vector<Index> order_keys;
    Index limit = kNone;
    bool grouped = false;
    bool grouping_sets = false;
    bool distinct = false;  ///< Also of a set operation whose last step has no ALL.

    std::vector<Index> arms;  ///< Of a set operation.
    bool by_name = false;
  };

  std::vector<Definition> definitions;
  std::vector<Use> uses;  ///< Sorted by position.
  std::vector<Expression> expressions;
  std::vector<Source> sources;
  std::vector<Query> queries;
  /// The columns whose names become part of a value: a label of UNPIVOT, or a field of a row that is passed
  /// whole, as in `to_json(t)`. It may have repeats.
  std::vector<Index> spelled_columns;
  Index result = kNone;  ///< The statement's own query.
};

}  // namespace headwater::semantic
