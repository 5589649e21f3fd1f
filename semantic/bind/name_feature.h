#pragma once

#include <cstdint>

#include "semantic/name_rules.h"

namespace headwater::semantic {

/// names.txt lists these in kebab case, after `has`.
enum class NameFeature : std::uint8_t {
  // Names.
  kDottedFields,               ///< `a.b` may be a field of the column `a`.
  kWholeRows,                  ///< A table's name is an expression for its row.
  kMethodCalls,                ///< `a.upper()` is `upper(a)`.
  kStarArguments,              ///< `f(*)` passes every column.
  kSequenceMembers,            ///< `s.nextval` reads a sequence.
  kDeclaredCase,               ///< `select A` is named as the column was declared, not as written.
  kNumbersByPosition,          ///< A made-up name has the column's position, not a count of such names.
  kRenamesDuplicates,          ///< A subquery's or a table's second `a` becomes `a_1`.
  kRefusesUnnamed,             ///< A table or view cannot be made from an expression with no name.
  kAliasesInAggregates,        ///< A select alias can be read inside an aggregate.
  kAliasesShadowInAggregates,  ///< There too, an alias may come before a column.
  kAliasSettlesAmbiguity,  ///< A name that two tables have is the select item of that name, if there is one.
  kRepeatedAliases,        ///< Two select items may have the name that ORDER BY or GROUP BY uses.
  kRepeatedColumns,        ///< A column that a subquery selects twice is not ambiguous.
  kKeepsNullType,          ///< A subquery's bare NULL fits any type outside it too.

  // FROM.
  kImplicitLateral,        ///< A subquery sees the tables before it without LATERAL.
  kJoinSeesEarlier,        ///< ON sees the tables before a comma.
  kNoRightJoinAfterComma,  ///< After a comma, a RIGHT or FULL JOIN needs brackets.
  kUniqueTableAliases,     ///< Two tables in one FROM cannot have the same name.
  kUsingInPlace,           ///< `*` leaves a USING column where the left table has it, and not first.
  kUsingKeepsType,         ///< A USING column has the type of the side that it is taken from.
  kUsingPrefersLeft,       ///< Among the tables that USING joins, a repeated name means the first.
  kUsingHidesQualified,    ///< A USING column cannot be qualified.
  kShortAliasLists,        ///< `t (a)` may name fewer columns than there are.
  kLongCteLists,           ///< A CTE may name more.
  kArrayPaths,             ///< `from t, t.items` reads an array.
  kValueTables,            ///< The alias of UNNEST names the element, whose fields are columns.
  kAliasNamesSetColumn,    ///< `generate_series(...) g` has a column `g`.
  kScalarFunctionRows,     ///< As an expression, a function of one column is that column, and no row.
  kNamesAllFields,       ///< In a struct or a row, a field without a name is called like a column of VALUES.
  kGeneratorsSpread,     ///< A select item such as `explode(map)` gives several columns.
  kPivotAggregateFirst,  ///< A pivoted column is `total_paid`, not `paid_total`.
  kPivotQuotesValues,    ///< The column for `'paid'` has the quotes in its name.
  kPivotIgnoresLoneAlias,  ///< The alias of an only aggregate is no part of the names.
  kUnpivotNameLast,        ///< UNPIVOT puts its name column after the values.
  kUnpivotSameKinds,       ///< UNPIVOT coerces nothing but numbers.

  // CTEs.
  kImplicitRecursion,  ///< RECURSIVE may be left out.
  kForwardCtes,        ///< Under RECURSIVE, a CTE sees later ones.
  kRepeatedCtes,       ///< One WITH may define a name twice.
  kSkipsUnusedCtes,    ///< The engine never looks into a CTE that nothing reads.
  kAnchorTypes,        ///< A recursive CTE has the types of its first arm.

  // Grouping, windows and ordering.
  kKeyDeterminesRow,      ///< Grouping by a primary key groups all of its table's columns.
  kGroupsAllWholeItems,   ///< GROUP BY ALL takes no key from an item that holds an aggregate.
  kKeysNameWindows,       ///< `group by window(...)` gives a column `window`.
  kHavingAsFilter,        ///< HAVING alone does not make a query grouped.
  kSortsPastDistinct,     ///< With DISTINCT, ORDER BY may read what is not selected.
  kSortsBySelected,       ///< With DISTINCT, each sort key must be a select item.
  kDistinctOnLeadsOrder,  ///< ORDER BY must start with the keys of DISTINCT ON.
  kSortsByAnyArm,         ///< A set operation's ORDER BY may use the terms of any arm.
  kSortsSetsByName,       ///< A set operation's ORDER BY takes only names and positions.
  kQualifyNeedsWindow,
  kNestedWindows,
  kDistinctWindows,            ///< `count(distinct a) over ()`.
  kDistinctOrdersByArguments,  ///< An aggregate with DISTINCT can only be ordered by its arguments.
  kOrderedWindowNeedsFrame,    ///< For an aggregate.
  kOneWithinGroupOrder,        ///< All WITHIN GROUP clauses of a select must agree.

  // Changes.
  kShortInserts,  ///< INSERT with no column list may leave out the last columns.
};

}  // namespace headwater::semantic
