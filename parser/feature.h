#pragma once

#include "base/spelled_enum.h"

namespace headwater::parser {

// The features that code asks about, which a dialect's file lists as `nested_comments` and so on. Its other
// features only bring phrases, in dialects/keywords.txt.
// clang-format off
HEADWATER_SPELLED_ENUM(Feature,
  // Comments and commands.
  kNestedComments,
  kHashComments,
  kSlashComments,
  kClientCommands,  ///< `\i file`, and the data after `copy ... from stdin`.
  kDotCommands,     ///< `.mode csv`.
  kBangCommands,    ///< `!set echo=true`.
  // Strings.
  kBackslashEscapes,
  kEscapeStrings,  ///< `e'\n'`.
  kUnicodeStrings,
  kRawStrings,
  kByteStrings,
  kDollarStrings,
  kDoubleQuotedStrings,
  kTripleQuotes,
  kAdjacentStrings,
  kContinuedStrings,  ///< Adjacent only across a line break.
  // Numbers.
  kDigitSeparators,
  kRadixNumbers,
  kNumberSuffixes,
  // Names and parameters.
  kBacktickNames,
  kDashedNames,
  kQuotedPaths,     ///< One pair of quotes may hold a whole dotted name.
  kHashNames,
  kAtNames,         ///< `database@catalog`.
  kDigitNames,      ///< `1st_quarter`.
  kReservedLabels,  ///< Any word is a name after AS.
  kBareLabels,      ///< Most are, even without AS.
  kKeywordsAsNames,
  kAtVariables,
  kDollarVariables,
  kAmpersandVariables,  ///< A client puts text in the place of `&name`.
  kQuestionParameters,
  kHashPositions,
  kDollarPositions,
  kStages,  ///< `@landing/day`.
  // Expressions.
  kPositionNeedsIn,  ///< `position(a, b)` is no call.
  kChainedComparisons,
  kChainedCalls,
  kLambdas,
  kJsonArrows,
  kInArrays,
  kEmptyTuples,  ///< The newest release takes `()` and `x in ()`, and the one before does not.
  kQuantifiedArrays,
  kOffsetSubscripts,
  kIntervalNumbers,
  kSingularUnits,  ///< `interval 2 days` is refused.
  kStructBraces,
  kStarPatterns,
  kColumnsExpression,
  kListComprehensions,
  // Queries.
  kGroupByAll,
  kOrderByAll,
  kStringAliases,
  kFileTables,
  kTableCalls,  ///< `from f(x)`, without `table(...)`.
  kValuesInFrom,
  kOptionalJoinConditions,
  kOptionalAs,  ///< Before the query of a CTE or a new table.
  kModifyingCtes,
  kLateWith,      ///< WITH after a set operator.
  kEarlyOrderBy,  ///< ORDER BY or LIMIT before one.
  kUnmixedSetOperators,
  kStrictByName,  ///< Both sides of a plain `UNION BY NAME` must have the same names.
  kPipes,
  // Scripts.
  kMacros,  ///< Functions whose parameters need no types.
  kFlowOperator,  ///< `->>` hands one statement's result to the next.
  kScripting,
  kDeclareSections
)
// clang-format on

}  // namespace headwater::parser
