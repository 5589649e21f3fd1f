#pragma once

#include "base/spelled_enum.h"

// The ways in which dialects differ about names. A dialect's names.txt spells each value in kebab case, and
// the first value of each enum is the default. Each needs a case: see tests/engine/name_rules_test.cpp.
// clang-format off
namespace headwater::semantic {

// Where an expression stands. Each place has its own rules for aliases, aggregates and windows.
HEADWATER_SPELLED_ENUM(Clause,
  kSelect,
  kFrom,      ///< The arguments of a table function, and other places that see no select list.
  kJoin,
  kWhere,
  kGroupKey,  ///< A whole key of GROUP BY.
  kGroupBy,   ///< A part of one.
  kHaving,
  kQualify,
  kOrderBy,   ///< A part of a sort key. A whole key always looks at the select list first.
  kValues,
  kSet        ///< Of UPDATE.
)

// What a bare name means in some clause, when the select list has that alias.
HEADWATER_SPELLED_ENUM(AliasRule,
  kHidden,
  kColumnFirst,
  kAliasFirst,
  kGroupedColumnFirst  ///< The column if it is grouped or inside an aggregate, and otherwise the alias.
)

// The same within an aggregate, in a clause that sees aliases.
HEADWATER_SPELLED_ENUM(AliasesInAggregates,
  kHidden,
  kColumnFirst,
  kMayShadow  ///< The alias comes first if it does so outside the aggregate.
)

HEADWATER_SPELLED_ENUM(Folding, kKeep, kLower, kUpper)

// Whether `"a"` and `"A"` are two columns.
HEADWATER_SPELLED_ENUM(LetterCase, kInsensitive, kSensitive)

// How a select item with no alias is named.
HEADWATER_SPELLED_ENUM(DefaultNames,
  kCounted,      ///< The second such item gets the second of the numbered names.
  kPositional,   ///< The second column gets it.
  kLastWord,     ///< After its function, column or type, as PostgreSQL does.
  kWritten,      ///< Its own text, folded.
  kDuckdbPrint,  ///< As that engine prints the expression.
  kSparkPrint
)

// What becomes of two columns with one name in a subquery or a table.
HEADWATER_SPELLED_ENUM(DuplicateColumns,
  kAmbiguous,
  kAmbiguousIfDifferent,  ///< A column that is merely selected twice can be read.
  kRenamed                ///< The second `a` becomes `a_1`.
)

// How a comma in FROM binds.
HEADWATER_SPELLED_ENUM(Comma,
  kLooserThanJoin,     ///< ON and USING do not see the tables before it.
  kLikeJoin,
  kLikeJoinButNoRight  ///< After it, a RIGHT or FULL JOIN needs brackets.
)

// Where `*` puts a column of USING.
HEADWATER_SPELLED_ENUM(UsingPosition,
  kFirst,
  kInPlace  ///< Where the left table has it.
)

// The type of a column of USING. A full join always gives the common one.
HEADWATER_SPELLED_ENUM(UsingType,
  kCommon,
  kOfItsSide  ///< That of the side which gives its value.
)

// How names are found in the tables that USING joins.
HEADWATER_SPELLED_ENUM(UsingLookup,
  kStandard,
  kBareOnly,  ///< A column of USING cannot be qualified.
  kLeftWins   ///< Any other name that the tables share means the first table's column.
)

// How many names `t (a, b)` may list.
HEADWATER_SPELLED_ENUM(ColumnLists,
  kExact,
  kShort,             ///< Fewer than there are columns.
  kShortOrLongForCte  ///< The same, and a CTE may also list more.
)

// What a select item such as `explode(map)` gives, whose rows have several values.
HEADWATER_SPELLED_ENUM(Generators,
  kOneColumn,
  kSpread,             ///< A column for each value, whatever its alias.
  kSpreadUnderAliases  ///< The same, but if it has aliases, it needs one for each column.
)

// How PIVOT names the column of the aggregate `total` and the value `paid`.
HEADWATER_SPELLED_ENUM(PivotNames,
  kValueFirst,          ///< `paid_total`.
  kAggregateFirst,      ///< `total_paid`.
  kValueFirstIfSeveral  ///< `paid_total`, but just `paid` if there is no other aggregate.
)

// How PIVOT spells a value in such a name.
HEADWATER_SPELLED_ENUM(PivotValues,
  kPlain,          ///< `paid`, and `paid_2024` for a row of values.
  kQuoted,         ///< `'paid'`, with the quotes.
  kPlainButNoRows,  ///< A row of values is spelled in a way that we do not follow.
  kSpelledOut       ///< `paid`, but `_1`, `minus_2` and `_2024_01_31` for what is no string.
)

// Which CTEs a CTE can read, besides the earlier ones.
HEADWATER_SPELLED_ENUM(Recursion,
  kDeclared,  ///< Itself, under RECURSIVE.
  kImplicit,  ///< Itself, even without RECURSIVE.
  kSeesLater  ///< Itself and the later ones, under RECURSIVE.
)

// What may be a sort key after SELECT DISTINCT.
HEADWATER_SPELLED_ENUM(DistinctOrder,
  kReadsSelected,  ///< An expression of what is selected.
  kIsSelected,     ///< Only a select item.
  kAny
)

// What may be a sort key after a set operation.
HEADWATER_SPELLED_ENUM(SetOrder,
  kReadsResult,  ///< An expression of the result's columns.
  kNamesResult,  ///< Only the name or the position of such a column.
  kReadsAnyArm   ///< Also what any arm selects.
)

// The yes-or-no rules, which names.txt lists after `has`.
HEADWATER_SPELLED_ENUM(NameFeature,
  // Expressions.
  kDottedFields,           ///< `a.b` may be a field of the column `a`.
  kWholeRows,              ///< A table's name is an expression for its row.
  kMethodCalls,            ///< `a.upper()` is `upper(a)`.
  kStarArguments,          ///< `f(*)` passes every column.
  kSequenceMembers,        ///< `s.nextval` reads a sequence.
  kNamesAllFields,         ///< A field of a row that has no name is called like a column of VALUES.
  kRowSubqueries,          ///< A subquery of several columns is a row, where one value is wanted.
  kRowsAreStructs,         ///< `(a, b)` is one struct, so it cannot be compared with a subquery of two columns.
  kQuotedDateParts,        ///< A date part may be written as a quoted name.
  kTypeCalls,              ///< `date(x)` is a cast, for any type that names no function.
  kFunctionalNotation,     ///< `t.f` is `f(t)`, if `t` has no such column.

  // The select list.
  kDeclaredCase,           ///< `select A` is named as the column was declared, not as written.
  kRefusesUnnamed,         ///< A table or view cannot be made from an expression with no name.
  kAliasSettlesAmbiguity,  ///< A name that two tables have is the select item of that name, if there is one.
  kWhereKeepsAmbiguity,    ///< But not in WHERE, nor in the ORDER BY of a window in the select list.
  kRefusesUntyped,         ///< A table or view cannot be made from a bare NULL.
  kRepeatedAliases,        ///< Two select items may have the name that ORDER BY uses.
  kStrictExcept,           ///< `* EXCEPT` can neither name a column twice, nor take them all.

  // FROM.
  kImplicitLateral,        ///< A subquery sees the tables before it without LATERAL.
  kEqualsNamesOption,      ///< In the call of a table function, `name = value` is a named argument.
  kAmbiguousTwinAliases,   ///< `t.a` is ambiguous if two tables that are both called `t` have an `a`.
  kUniqueTableAliases,     ///< Two tables in one FROM cannot have the same name.
  kArrayPaths,             ///< `from t, t.items` reads an array.
  kValueTables,            ///< The alias of UNNEST names the element, whose fields are columns.
  kAliasNamesSetColumn,    ///< `generate_series(...) g` has a column `g`.
  kScalarFunctionRows,     ///< As an expression, a function of one column is that column, and no row.
  kUnpivotNameLast,        ///< UNPIVOT puts its name column after the values.
  kUnpivotSameKinds,       ///< UNPIVOT coerces nothing but numbers.
  kUnpivotSameTypes,       ///< With the former, it does not even coerce those.
  kJoinNeedsCondition,     ///< Only an array can be joined with no ON or USING.
  kUsingTakesFirst,        ///< Of several columns of its name on one side, USING means the first.

  // CTEs.
  kRepeatedCtes,           ///< One WITH may define a name twice.
  kSkipsUnusedCtes,        ///< The engine never looks into a CTE that nothing reads.
  kAnchorTypes,            ///< A recursive CTE has the types of its first arm.
  kAnchorMustFit,          ///< It is an error if a later arm would change one of those types.

  // Grouping, windows and ordering.
  kKeyDeterminesRow,           ///< Grouping by a primary key groups all of its table's columns.
  kGroupsAllWholeItems,        ///< GROUP BY ALL takes no key from an item that holds an aggregate.
  kOuterAggregates,            ///< An aggregate of an outer query's columns alone is an aggregate of that query.
  kHavingAsFilter,             ///< HAVING alone does not make a query grouped.
  kDistinctOnLeadsOrder,       ///< ORDER BY must start with the keys of DISTINCT ON.
  kQualifyNeedsWindow,         ///< QUALIFY needs a window function, in it or in the select list.
  kNestedWindows,              ///< A window function may hold another.
  kDistinctWindows,            ///< `count(distinct a) over ()`.
  kDistinctOrdersByArguments,  ///< An aggregate with DISTINCT can only be ordered by its arguments.
  kOrderedWindowNeedsFrame,    ///< An aggregate whose window has an ORDER BY also needs a frame.
  kOneWithinGroupOrder,        ///< All WITHIN GROUP clauses of a select must agree.
  kListedModifiers,            ///< A function takes ORDER BY, LIMIT or IGNORE NULLS only if its traits say so.
  kStrictFrames,               ///< A frame runs forwards, by constant numbers.
  kNoLiteralKeys,              ///< A string, a fraction or NULL is no key of GROUP BY or ORDER BY.

  // Changes.
  kShortInserts                ///< INSERT with no column list may leave out the last columns.
)

}  // namespace headwater::semantic
// clang-format on
