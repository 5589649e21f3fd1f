#pragma once

#include <cstdint>
#include <string_view>

#include "parser/ast_node.h"

namespace headwater::ast {

enum class ExprKind : std::uint8_t {
  kLiteral,
  kColumnRef,
  kPositionalRef,
  kParameter,
  kKeyword,
  kStar,
  kColumns,
  kUnary,
  kBinary,
  kLogical,
  kIs,
  kBetween,
  kQuantified,
  kCase,
  kCast,
  kInterval,
  kCollate,
  kCall,
  kLambda,
  kSubquery,
  kField,
  kSubscript,
  kSlice,
  kJsonPath,
  kArray,
  kRow,
  kStruct,
  kMap,
  kGroupingSet,
  kUnknown,
};

struct Expr : Node<ExprKind> {};

enum class LiteralKind : std::uint8_t {
  kNull,
  kBoolean,  ///< The text is `true` or `false`.
  kInteger,
  kDecimal,  ///< With a point.
  kFloat,    ///< With an exponent.
  kHex,      ///< `0x1F`, and `0b1` and `0o7`, with their prefix.
  kString,
  kBytes,  ///< `x'1F'`, and `b'abc'` where that means bytes.
  kBits,   ///< `b'01'`.
};

/// A minus sign is a `Unary`. Adjacent strings are joined.
struct Literal : Expr {
  static constexpr ExprKind kKind = ExprKind::kLiteral;
  LiteralKind literal;
  std::string_view text;  ///< Without quotes, escapes, digit separators or suffix. A string may hold holes.
  Name suffix;            ///< Spark's `l`, `s`, `y`, `d`, `f` or `bd`, in lower case.
};

/// `amount`, `o.amount` or `o.address.city`. Only the binder can tell which parts are the table, the column
/// and its fields, or that the name is a date part (`dateadd(day, ...)`) or a lambda's parameter.
struct ColumnRef : Expr {
  static constexpr ExprKind kKind = ExprKind::kColumnRef;
  Path parts;  ///< At least one.
};

/// A column of the FROM clause by number: DuckDB's `#2`, Snowflake's `$2` and `t.$2`.
struct PositionalRef : Expr {
  static constexpr ExprKind kKind = ExprKind::kPositionalRef;
  Path qualifier;
  std::uint32_t position;  ///< From 1.
};

/// A value from outside: `?`, `$1`, `:name`, `@name`, `$name`, `${name}`.
struct Parameter : Expr {
  static constexpr ExprKind kKind = ExprKind::kParameter;
  std::string_view text;
};

/// A word that is certainly no column: `year` in `extract(year from d)`, `default` in VALUES, `nfc`.
struct Keyword : Expr {
  static constexpr ExprKind kKind = ExprKind::kKeyword;
  Name word;  ///< In lower case.
};

/// An expression, perhaps with a name: a select item, an argument, a struct's field.
struct Named {
  const Expr* value;
  Identifier name;
};

struct Rename {
  Path from;
  Identifier to;
};

/// `*`, `t.*` or `expression.*`, as a select item or an argument. `count(*)` has one.
struct Star : Expr {
  static constexpr ExprKind kKind = ExprKind::kStar;
  Path qualifier;              ///< A table, or a struct column.
  const Expr* base = nullptr;  ///< In place of a qualifier: `(expression).*`, `f(x).*`.
  List<Path> exclude;          ///< EXCLUDE or EXCEPT.
  List<Named> replace;
  List<Rename> rename;
  const Expr* pattern = nullptr;  ///< Snowflake's `* ilike '%id%'`. DuckDB's `* like 'a%'` is a `Binary`.
  /// Written by `macro_star`. Then `exclude` ignores case, and may name columns that do not exist.
  bool from_macro = false;
  std::string_view prefix;  ///< Goes before each column's name.
  std::string_view suffix;
};

/// DuckDB's `columns(...)`, which repeats the select item that holds it for each column that it picks.
struct Columns : Expr {
  static constexpr ExprKind kKind = ExprKind::kColumns;
  const Expr* picker;     ///< A `Star`, a regular expression, an `Array` of names or a `Lambda`.
  bool unpacked = false;  ///< `*columns(...)` spreads the columns in place.
};

enum class Operator : std::uint8_t {
  kAdd,
  kSubtract,  ///< Negation too.
  kMultiply,
  kDivide,
  kModulo,
  kConcat,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kDistinctFrom,
  kNotDistinctFrom,  ///< `<=>` too, where it means that.
  kLike,             ///< LIKE, ILIKE, RLIKE, REGEXP, SIMILAR TO and GLOB.
  kNot,
  kAtTimeZone,
  kOverlaps,
  kPrior,  ///< PRIOR and CONNECT_BY_ROOT, which give their operand's type.
  kOther,  ///< Its meaning depends on the dialect: `->`, `^`, `~`, `//`, `@>`, `div`...
};

struct OperatorUse {
  Operator op;
  /// In lower case, one spelling for each: `+`, `<>` (for `!=` too), `=` (for `==` too), `ilike`, `similar
  /// to`, `is distinct from`, `at time zone`, `->>`. Without any NOT.
  Name spelling;
  Span span;
};

struct Unary : Expr {
  static constexpr ExprKind kKind = ExprKind::kUnary;
  OperatorUse op;
  const Expr* operand;
};

struct Binary : Expr {
  static constexpr ExprKind kKind = ExprKind::kBinary;
  OperatorUse op;
  const Expr* left;
  const Expr* right;
  bool negated = false;          ///< NOT LIKE.
  const Expr* escape = nullptr;  ///< LIKE ... ESCAPE.
};

/// A whole chain of AND, or of OR.
struct Logical : Expr {
  static constexpr ExprKind kKind = ExprKind::kLogical;
  bool is_and;
  ExprList operands;  ///< At least two.
};

enum class IsTest : std::uint8_t { kNull, kTrue, kFalse, kUnknown, kOther /**< JSON, NORMALIZED... */ };

struct Is : Expr {
  static constexpr ExprKind kKind = ExprKind::kIs;
  const Expr* operand;
  IsTest test;
  bool negated = false;
};

struct Between : Expr {
  static constexpr ExprKind kKind = ExprKind::kBetween;
  const Expr* operand;
  const Expr* low;
  const Expr* high;
  bool negated = false;
  bool symmetric = false;
};

enum class Quantifier : std::uint8_t { kIn, kAny, kAll };

/// A comparison with each of many values: `x in (1, 2)`, `x > all (select ...)`, `x = any (array)`,
/// `x in unnest(array)`, `x like any ('a', 'b')`. The values are in `query`, else `array`, else `list`.
struct Quantified : Expr {
  static constexpr ExprKind kKind = ExprKind::kQuantified;
  OperatorUse op;  ///< `=` for IN.
  Quantifier quantifier;
  const Expr* operand;
  ExprList list;
  const Query* query = nullptr;
  const Expr* array = nullptr;
  bool negated = false;
};

struct When {
  const Expr* condition;
  const Expr* result;
};

struct Case : Expr {
  static constexpr ExprKind kKind = ExprKind::kCase;
  const Expr* operand = nullptr;
  List<When> whens;
  const Expr* otherwise = nullptr;
};

enum class CastForm : std::uint8_t {
  kCast,          ///< CAST, and Redshift's CONVERT.
  kTry,           ///< TRY_CAST, SAFE_CAST, `?::`.
  kOperator,      ///< `x::date`.
  kTypedLiteral,  ///< `date '2024-01-31'`.
};

struct Cast : Expr {
  static constexpr ExprKind kKind = ExprKind::kCast;
  const Expr* operand;
  const TypeName* type;
  CastForm form;
  const Expr* format = nullptr;
};

/// `interval '1' day`, `interval '1 day'`, `interval n month`. `interval 1 year 2 day` is a sum of two.
struct Interval : Expr {
  static constexpr ExprKind kKind = ExprKind::kInterval;
  const Expr* value;
  Name unit;       ///< In lower case and singular; empty if there is none.
  Name last_unit;  ///< After TO.
};

struct Collate : Expr {
  static constexpr ExprKind kKind = ExprKind::kCollate;
  const Expr* operand;
  Name collation;
};

enum class NullOrder : std::uint8_t { kDefault, kFirst, kLast };

struct OrderItem {
  const Expr* value;
  bool descending = false;
  NullOrder nulls = NullOrder::kDefault;
};

enum class FrameUnit : std::uint8_t { kNone, kRows, kRange, kGroups };
enum class BoundKind : std::uint8_t { kPreceding, kCurrentRow, kFollowing };

struct FrameBound {
  BoundKind kind = BoundKind::kCurrentRow;
  const Expr* offset = nullptr;  ///< Null for UNBOUNDED and CURRENT ROW.
};

struct Window {
  Span span;
  Identifier base;  ///< The named window that this one is, or extends.
  ExprList partition_by;
  List<OrderItem> order_by;
  FrameUnit frame = FrameUnit::kNone;
  FrameBound frame_start;
  FrameBound frame_end;
  Name exclusion;  ///< The last word of its EXCLUDE, such as `ties`.
};

enum class CallForm : std::uint8_t {
  kPlain,
  /// No parentheses: `current_date`, `sysdate`, `user`. Some engines prefer a column of that name.
  kBare,
  /// Keywords stood between the arguments, which are now in the order of the plain form:
  /// `extract(Keyword, x)`, `substring(x, from, length)`, `position(needle, haystack)`,
  /// `overlay(x, placing, from, length)`, and `trim`, `ltrim` or `rtrim(x, characters)`.
  kKeywords,
  /// Written as something else: Snowflake's `{'a': 1}` is `object_construct_keep_null`, a DuckDB list
  /// comprehension is `list_apply`, and `x.f(y)` is `f(x, y)` when `x` is not a plain name.
  kLowered,
};

enum class NullTreatment : std::uint8_t { kDefault, kIgnore, kRespect };

/// DuckDB's `name.upper()` has the same shape as `schema.upper()`, and is left for the binder to tell apart.
struct Call : Expr {
  static constexpr ExprKind kKind = ExprKind::kCall;
  Path name;              ///< At least one part.
  List<Named> arguments;  ///< Named by `=>` or `:=`.
  CallForm form = CallForm::kPlain;
  bool distinct = false;
  bool within_group = false;  ///< `order_by` was written in WITHIN GROUP, not among the arguments.
  NullTreatment nulls = NullTreatment::kDefault;
  List<OrderItem> order_by;
  const Expr* filter = nullptr;
  const Window* window = nullptr;
  ExprList modifiers;  ///< Read, but not arguments: BigQuery's LIMIT and HAVING MAX, ON OVERFLOW's filler.
  const Expr* limit = nullptr;          ///< The one of `modifiers` that follows LIMIT.
  const TypeName* returning = nullptr;  ///< `json_value(... returning int)`.
};

/// Only ever an argument. DuckDB's `a -> b` is one if the function takes a lambda, and else a `Binary`.
struct Lambda : Expr {
  static constexpr ExprKind kKind = ExprKind::kLambda;
  List<Identifier> parameters;
  const Expr* body;
};

enum class SubqueryForm : std::uint8_t {
  kScalar,
  kExists,
  kArray,  ///< `array(select ...)`.
  kTable,  ///< A table function's argument: `table t`, `table(t)`.
  kModel,  ///< Likewise `model m`, which is read as a table although no project need declare it.
};

struct Subquery : Expr {
  static constexpr ExprKind kKind = ExprKind::kSubquery;
  SubqueryForm form;
  const Query* query;
};

/// A field of something that is not a plain name: `(x).a`, `f(x).a`, `x[1].a`.
struct Field : Expr {
  static constexpr ExprKind kKind = ExprKind::kField;
  const Expr* base;
  Identifier name;
};

/// What BigQuery writes round an index, with or without `safe_`.
enum class Counting : std::uint8_t { kUnstated, kOffset, kOrdinal };

/// `base[index]`.
struct Subscript : Expr {
  static constexpr ExprKind kKind = ExprKind::kSubscript;
  const Expr* base;
  const Expr* index;
  Counting counting = Counting::kUnstated;
};

struct Slice : Expr {
  static constexpr ExprKind kKind = ExprKind::kSlice;
  const Expr* base;
  ExprList bounds;  ///< Those of the start, the end and the step that were written.
};

/// A key, an index, or with neither `[*]`.
struct JsonStep {
  Identifier key;
  const Expr* index = nullptr;
};

/// `payload:items[0].sku`, in Snowflake and Databricks.
struct JsonPath : Expr {
  static constexpr ExprKind kKind = ExprKind::kJsonPath;
  const Expr* base;
  List<JsonStep> steps;
};

/// `[1, 2]`, `array[1, 2]`, `array<int64>[1, 2]`. Spark's `array(1, 2)` is a `Call`.
struct Array : Expr {
  static constexpr ExprKind kKind = ExprKind::kArray;
  ExprList elements;
  const TypeName* type = nullptr;  ///< Of the whole array.
};

/// `(a, b)`, `row(a, b)`, or `()` in GROUP BY.
struct Row : Expr {
  static constexpr ExprKind kKind = ExprKind::kRow;
  ExprList elements;
};

/// `struct(1 as a, b)`, `struct<a int64>(1)`, DuckDB's `{'a': 1}`.
struct Struct : Expr {
  static constexpr ExprKind kKind = ExprKind::kStruct;
  List<Named> fields;
  const TypeName* type = nullptr;
};

/// DuckDB's `map {'a': 1}`.
struct Map : Expr {
  static constexpr ExprKind kKind = ExprKind::kMap;
  ExprList keys;
  ExprList values;
};

enum class GroupingForm : std::uint8_t { kRollup, kCube, kSets };

/// Only in GROUP BY. `group by a, b with rollup` is `rollup (a, b)`.
struct GroupingSet : Expr {
  static constexpr ExprKind kKind = ExprKind::kGroupingSet;
  GroupingForm form;
  ExprList items;  ///< Expressions, `Row`s of them, and `GroupingSet`s.
};

/// A hole, or with `kEarlierError` what a syntax error left. In a list it may stand for any number of items.
struct UnknownExpr : Expr {
  static constexpr ExprKind kKind = ExprKind::kUnknown;
  UnknownReason reason;
};

}  // namespace headwater::ast
