#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/name.h"
#include "base/span.h"
#include "parser/ast_query.h"
#include "semantic/resolved/id.h"
#include "semantic/schema.h"
#include "semantic/types/type.h"

namespace headwater::semantic {
class Function;
struct Signature;
}  // namespace headwater::semantic

/// The binder's product: a statement in which every name is resolved and every expression is typed. Analyses,
/// rules and the editor read it, and look no name up again. validate.h states its invariants.
namespace headwater::resolved {

using DefinitionId = Id<struct Definition>;
using ExpressionId = Id<struct Expression>;
using SourceId = Id<struct Source>;
using QueryId = Id<struct Query>;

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
  semantic::Type type;
  ExpressionId expression;  ///< What computes a column.
  QueryId query;            ///< A CTE's body.
  bool assumed = false;     ///< A column of an open relation.
};

/// A name in the text: one part of a dotted name, or the whole name of a table.
struct Use {
  Span span;
  DefinitionId definition;
};

struct Expression {
  ast::ExprKind kind{};
  bool negated = false;
  bool distinct = false;
  bool aggregate = false;
  bool windowed = false;
  bool has_operand = false;  ///< A CASE that compares its first child with the value of each WHEN.
  /// The operator's spelling or the function's name in lower case, or a column's or a field's name.
  Name name;
  Span span;
  semantic::Type type;
  /// In the order of the text. A call's arguments come before its ordering, its filter and its window.
  std::span<const ExpressionId> children;
  std::string_view literal;  ///< A literal's text.

  DefinitionId definition;  ///< Of the column or the alias that it names.
  /// The item of FROM that gives the column. For a column that USING merges, it is the side that gives the
  /// value. There is none if several items may give it, as after a full join.
  SourceId source;
  ExpressionId item;  ///< The select item that an alias or a position stands for.
  QueryId query;      ///< Its subquery.

  /// The built-in function or operator that it applies.
  const semantic::Function* function = nullptr;
  /// The overload of `function` that the engine picks. Null if none fits, or if unknown types let several
  /// fit.
  const semantic::Signature* overload = nullptr;
  std::uint32_t partition_key_count = 0;
  std::uint32_t order_key_count = 0;

  /// The children before the keys of its window.
  std::span<const ExpressionId> inputs() const {
    return children.first(children.size() - partition_key_count - order_key_count);
  }
  std::span<const ExpressionId> partition_keys() const {
    return children.subspan(inputs().size(), partition_key_count);
  }
};

/// An item of a FROM clause.
struct Source {
  Name name;  ///< What qualifies its columns.
  Span span;
  QueryId owner;            ///< The query whose FROM it is in.
  DefinitionId definition;  ///< The table or CTE that it names.
  QueryId query;            ///< Its subquery, or its CTE's body.
  std::vector<DefinitionId> columns;
  bool open = false;
};

/// A column that USING or NATURAL matches between the two sides of a join.
struct UsingColumn {
  Name name;
  /// The sources on each side that list the column or, if none does, the open ones.
  std::vector<SourceId> left;
  std::vector<SourceId> right;
};

struct Join {
  ast::JoinKind kind{};
  bool asof = false;  ///< It matches each row with the nearest one only.
  Span keyword;
  std::vector<SourceId> left;
  std::vector<SourceId> right;
  ExpressionId condition;
  std::vector<UsingColumn> using_columns;
};

struct Star {
  Span span;
  std::vector<DefinitionId> columns;
  bool open = false;
};

/// Anything that has sources or gives rows.
struct Query {
  enum class Kind : std::uint8_t {
    kSelect,
    kSetOperation,
    kValues,
    kChange,   ///< The part of an INSERT, UPDATE, DELETE or MERGE that reads.
    kReshape,  ///< The input of a PIVOT, an UNPIVOT or a MATCH_RECOGNIZE. It lists no columns.
    kUnknown,  ///< Only its ORDER BY and LIMIT could be followed.
  };

  Kind kind = Kind::kSelect;
  Span span;
  QueryId outer;  ///< The query whose sources it can see too.
  std::vector<DefinitionId> columns;
  bool open = false;

  std::vector<SourceId> sources;
  std::vector<Join> joins;  ///< Without those that a comma makes.
  std::vector<Star> stars;
  ExpressionId where;
  std::vector<ExpressionId> group_keys;  ///< In place of an alias or a position, its select item.
  ExpressionId having;
  ExpressionId qualify;
  std::vector<ExpressionId> distinct_on;
  std::vector<ExpressionId> order_keys;
  ExpressionId limit;
  bool grouped = false;
  bool grouping_sets = false;
  bool distinct = false;  ///< Also of a set operation whose last step has no ALL.
  bool expands = false;   ///< A row of FROM may give several, by CONNECT BY or a function such as `unnest`.

  std::vector<ExpressionId> cells;  ///< Of VALUES, row by row. Empty if the rows differ in length.

  std::vector<QueryId> arms;  ///< Of a set operation.
  bool by_name = false;
};

/// A table that the statement mentions, as the environment described it.
struct Table {
  Name id;
  semantic::SchemaPtr schema;  ///< Null if nothing declares it.
};

/// It holds no pointer into the syntax tree or the text.
struct Tree {
  std::vector<Definition> definitions;
  std::vector<Use> uses;                ///< Sorted by position.
  std::vector<Expression> expressions;  ///< Each comes after its children.
  std::vector<Source> sources;
  std::vector<Query> queries;
  std::vector<Table> tables;
  /// The columns whose names become part of a value: a label of UNPIVOT, or a field of a row that is passed
  /// whole, as in `to_json(t)`. It may have repeats.
  std::vector<DefinitionId> spelled_columns;

  QueryId result;  ///< The statement's own query.
  /// Whether the statement's relation has the rows of `result`, under the same column names.
  bool shows_result = false;
  /// The columns of each PRIMARY KEY and UNIQUE of a CREATE TABLE, in lower case.
  std::vector<std::vector<Name>> declared_keys;

  Arena arena;  ///< Holds the expressions' children and literals.

  const Definition& operator[](DefinitionId id) const { return definitions[id.index()]; }
  const Expression& operator[](ExpressionId id) const { return expressions[id.index()]; }
  const Source& operator[](SourceId id) const { return sources[id.index()]; }
  const Query& operator[](QueryId id) const { return queries[id.index()]; }
  Definition& operator[](DefinitionId id) { return definitions[id.index()]; }
  Expression& operator[](ExpressionId id) { return expressions[id.index()]; }
  Query& operator[](QueryId id) { return queries[id.index()]; }

  const Expression& child(const Expression& parent, std::size_t position) const {
    return (*this)[parent.children[position]];
  }
  /// Null for a table that nothing declares, or that the statement does not mention.
  const semantic::Schema* schema_of(Name table) const {
    const auto found = std::ranges::find(tables, table, &Table::id);
    return found == tables.end() ? nullptr : found->schema.get();
  }
};

}  // namespace headwater::resolved
