#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/hash.h"
#include "parser/ast_expr.h"

namespace headwater::ast {

// Tables: what a FROM clause is made of.

enum class TableKind : std::uint8_t {
  kName,
  kDerived,
  kFunction,
  kJoin,
  kPivot,
  kUnpivot,
  kMatchRecognize,
  kExternal,
  kUnknown,
};

struct ColumnAlias {
  Identifier name;
  const TypeName* type = nullptr;  ///< `json_to_record(j) as t(a int)`.
};

struct Alias {
  Identifier name;  ///< May be empty even if there are columns.
  List<ColumnAlias> columns;
};

/// Words that decide which rows there are, and that change no column: sampling, time travel, `with ties`.
struct RowModifier {
  Span span;
  Fingerprint wording = 0;  ///< Equal for the same words, whatever their layout and letter case.
};

struct Table : Node<TableKind> {
  Alias alias;
  List<RowModifier> modifiers;
};

/// A table, a view or a CTE; in BigQuery and Redshift perhaps an array in an earlier table (`from t,
/// t.items`).
struct TableName : Table {
  static constexpr TableKind kKind = TableKind::kName;
  Path name;
  Identifier index_alias;  ///< For an array: Redshift's `at i`, BigQuery's `with offset`.
};

struct DerivedTable : Table {
  static constexpr TableKind kKind = TableKind::kDerived;
  const Query* query;
  bool lateral = false;
  /// The input of a pipe operator. If `query` is a `Select` that `keeps_tables`, the table names of its FROM
  /// clause are visible here too.
  bool piped = false;
};

/// `unnest(a)`, `lateral flatten(...)`, `table(f(...))`, `rows from (f(), g())`. Spark's LATERAL VIEW is a
/// cross (with OUTER, a left) join to one, and Redshift's `unpivot x as v at k` a call of `unpivot` with the
/// column aliases `v` and `k`. JSON_TABLE and XMLTABLE have their columns as typed column aliases.
struct TableFunction : Table {
  static constexpr TableKind kKind = TableKind::kFunction;
  List<const Call*> calls;  ///< One, but for ROWS FROM.
  bool lateral = false;
  bool with_ordinality = false;
  Identifier index_alias;  ///< BigQuery's `with offset [as i]`; named `offset` by default.
};

enum class JoinKind : std::uint8_t {
  kInner,
  kLeft,
  kRight,
  kFull,
  kCross,
  kSemi,  ///< Only the left side's columns come out.
  kAnti,
  kRightSemi,  ///< Only the right side's.
  kRightAnti,
  kPositional,
};

struct Join : Table {
  static constexpr TableKind kKind = TableKind::kJoin;
  JoinKind join;
  const Table* left;
  const Table* right;
  Span keyword;  ///< `left outer join`.
  bool natural = false;
  bool asof = false;
  bool bracketed = false;  ///< It was written in parentheses.
  const Expr* on = nullptr;
  const Expr* match_condition = nullptr;  ///< Of Snowflake's ASOF JOIN.
  const Expr* nearness = nullptr;         ///< What a NEAREST join ranks the pairs by.
  List<Identifier> using_columns;
  Identifier using_alias;  ///< `using (id) as j`.
};

/// `for key in (values)`. With no values the result's columns depend on the data.
struct PivotKey {
  const Expr* key;               ///< A `Row` for several columns.
  List<Named> values;            ///< Constants, or `Row`s of them.
  const Query* query = nullptr;  ///< `in (select ...)`.
};

/// DuckDB's PIVOT statement is `select * from` one of these.
struct Pivot : Table {
  static constexpr TableKind kKind = TableKind::kPivot;
  const Table* input;
  List<Named> aggregates;  ///< None means `count(*)`.
  List<PivotKey> keys;
  ExprList group_by;  ///< None means every column that the aggregates and keys do not read.
  const Expr* default_value = nullptr;
};

struct UnpivotGroup {
  ExprList columns;  ///< One for each value column. In DuckDB, any expression, `Star` or `Columns`.
  const Expr* label = nullptr;  ///< A `Literal`, also if it was written as a name.
};

struct Unpivot : Table {
  static constexpr TableKind kKind = TableKind::kUnpivot;
  const Table* input;
  List<Identifier> value_columns;  ///< At least one; DuckDB's defaults are filled in.
  Identifier name_column;
  List<UnpivotGroup> groups;
  bool include_nulls = false;
};

struct MatchRecognize : Table {
  static constexpr TableKind kKind = TableKind::kMatchRecognize;
  const Table* input;
  ExprList partition_by;
  List<OrderItem> order_by;
  List<Named> measures;
  bool all_rows = false;       ///< ALL ROWS PER MATCH.
  List<Identifier> variables;  ///< Of PATTERN and SUBSET, each once. Each qualifies the input's columns.
  List<Named> definitions;
};

/// Data that no project declares: `'orders.csv'`, `@stage/path`, `identifier($name)`.
struct ExternalTable : Table {
  static constexpr TableKind kKind = TableKind::kExternal;
  std::string_view location;
};

/// A hole, a name with a hole in it, or with `kEarlierError` what a syntax error left.
struct UnknownTable : Table {
  static constexpr TableKind kKind = TableKind::kUnknown;
  UnknownReason reason;
};

// Queries. `table t` and a leading FROM are lowered to `Select`, and so is each pipe operator, over a `piped`
// table. A node that lowering adds has the span of the syntax that it stands for.

enum class QueryKind : std::uint8_t { kSelect, kSetOperation, kValues, kNested, kModification, kUnknown };

struct Cte {
  Span span;
  Identifier name;
  List<ColumnAlias> columns;
  const Query* query;
  List<Identifier> added_columns;  ///< By SEARCH and CYCLE.
};

struct With {
  List<Cte> ctes;
  bool recursive = false;
  std::optional<UnknownReason> hole;  ///< A hole or a syntax error among them may define more.
};

struct Query : Node<QueryKind> {
  With with;
  List<OrderItem> order_by;  ///< Also Spark's SORT BY, CLUSTER BY and DISTRIBUTE BY.
  bool order_by_all = false;
  const Expr* limit = nullptr;  ///< LIMIT, FETCH or TOP.
  const Expr* offset = nullptr;
  List<RowModifier> modifiers;
};

struct SelectItem {
  Span span;  ///< With the alias.
  const Expr* value;
  Identifier alias;
  List<Identifier> column_aliases;  ///< Spark's `explode(m) as (k, v)`, Trino's `r.* as (a, b)`.
};

struct NamedWindow {
  Identifier name;
  const Window* window;
};

enum class SelectAs : std::uint8_t { kColumns, kStruct, kValue };

struct Select : Query {
  static constexpr QueryKind kKind = QueryKind::kSelect;
  bool distinct = false;
  ExprList distinct_on;
  SelectAs select_as = SelectAs::kColumns;  ///< BigQuery's SELECT AS STRUCT and AS VALUE.
  List<SelectItem> items;
  List<Path> exclude;       ///< Redshift's EXCLUDE after the whole list.
  List<const Table*> from;  ///< What commas separate.
  const Expr* where = nullptr;
  const Expr* start_with = nullptr;
  ExprList connect_by;
  ExprList group_by;
  bool group_by_all = false;
  const Expr* having = nullptr;
  List<NamedWindow> windows;
  const Expr* qualify = nullptr;
  bool keeps_tables = false;  ///< See `DerivedTable::piped`.
  /// Set if a hole stands where it may be any clause, join or select items, or (`kEarlierError`) if a syntax
  /// error cost this SELECT some of its text. Then its columns, tables and grouping may be other than they
  /// look.
  std::optional<UnknownReason> incomplete;
};

enum class SetOperator : std::uint8_t { kUnion, kIntersect, kExcept };

enum class ColumnMatch : std::uint8_t {
  kByPosition,
  kByName,        ///< The columns of either side: DuckDB's and Snowflake's BY NAME, BigQuery's FULL.
  kByNameStrict,  ///< Both sides have the same names: BigQuery's BY NAME and STRICT CORRESPONDING.
  kByNameCommon,  ///< The columns that both have: CORRESPONDING, BigQuery's INNER.
  kByNameLeft,
};

struct SetOperand {
  SetOperator op;
  Span keyword;
  bool all = false;
  ColumnMatch match = ColumnMatch::kByPosition;
  List<Identifier> match_columns;  ///< If given, the only columns that come out.
  const Query* query;
};

/// A whole chain, applied from left to right. Where INTERSECT binds tighter, it is an operand.
struct SetOperation : Query {
  static constexpr QueryKind kKind = QueryKind::kSetOperation;
  const Query* first;
  List<SetOperand> rest;
};

struct ValuesRow {
  Span span;
  ExprList values;
};

struct Values : Query {
  static constexpr QueryKind kKind = QueryKind::kValues;
  List<ValuesRow> rows;
};

/// A query in parentheses, kept only if both sides of them have WITH, ORDER BY or LIMIT.
struct NestedQuery : Query {
  static constexpr QueryKind kKind = QueryKind::kNested;
  const Query* query;
};

/// INSERT, UPDATE, DELETE or MERGE as a CTE. Its columns are those of RETURNING.
struct Modification : Query {
  static constexpr QueryKind kKind = QueryKind::kModification;
  const Statement* statement;
};

/// A hole, what a syntax error left (`kEarlierError`), or DuckDB's DESCRIBE and its like (`kUnsupported`).
struct UnknownQuery : Query {
  static constexpr QueryKind kKind = QueryKind::kUnknown;
  UnknownReason reason;
};

}  // namespace headwater::ast
