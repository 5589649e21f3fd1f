#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace headwater::parser {

/// The features that code asks about. The others only bring phrases, in dialects/keywords.txt.
enum class Feature : std::uint8_t {
  // Comments and commands.
  kNestedComments,
  kHashComments,
  kSlashComments,
  kClientCommands,  ///< `\i file`, and the data after `copy ... from stdin`.
  kDotCommands,     ///< `.mode csv`.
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
  kHashNames,
  kDigitNames,      ///< `1st_quarter`.
  kReservedLabels,  ///< Any word is a name after AS.
  kBareLabels,      ///< Most are, even without AS.
  kKeywordsAsNames,
  kAtVariables,
  kDollarVariables,
  kQuestionParameters,
  kHashPositions,
  kDollarPositions,
  kStages,
  // Expressions.
  kPositionNeedsIn,  ///< `position(a, b)` is no call.
  kChainedComparisons,
  kChainedCalls,
  kLambdas,
  kJsonArrows,
  kInArrays,
  kQuantifiedArrays,
  kOffsetSubscripts,
  kIntervalNumbers,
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
  kOuterSetOperators,
  // Scripts.
  kMacros,  ///< Functions whose parameters need no types.
  kScripting,
  kDeclareSections,
};

/// As the dialects' files spell them, in the order above.
inline constexpr auto kFeatureNames = std::to_array<std::string_view>({"nested_comments",
                                                                       "hash_comments",
                                                                       "slash_comments",
                                                                       "client_commands",
                                                                       "dot_commands",
                                                                       "backslash_escapes",
                                                                       "escape_strings",
                                                                       "unicode_strings",
                                                                       "raw_strings",
                                                                       "byte_strings",
                                                                       "dollar_strings",
                                                                       "double_quoted_strings",
                                                                       "triple_quotes",
                                                                       "adjacent_strings",
                                                                       "continued_strings",
                                                                       "digit_separators",
                                                                       "radix_numbers",
                                                                       "number_suffixes",
                                                                       "backtick_names",
                                                                       "dashed_names",
                                                                       "hash_names",
                                                                       "digit_names",
                                                                       "reserved_labels",
                                                                       "bare_labels",
                                                                       "keywords_as_names",
                                                                       "at_variables",
                                                                       "dollar_variables",
                                                                       "question_parameters",

                                                                       "hash_positions",
                                                                       "dollar_positions",
                                                                       "stages",
                                                                       "position_needs_in",
                                                                       "chained_comparisons",
                                                                       "chained_calls",
                                                                       "lambdas",
                                                                       "json_arrows",
                                                                       "in_arrays",
                                                                       "quantified_arrays",
                                                                       "offset_subscripts",
                                                                       "interval_numbers",
                                                                       "struct_braces",
                                                                       "star_patterns",
                                                                       "columns_expression",
                                                                       "list_comprehensions",
                                                                       "group_by_all",
                                                                       "order_by_all",
                                                                       "string_aliases",
                                                                       "file_tables",
                                                                       "table_calls",
                                                                       "values_in_from",
                                                                       "optional_join_conditions",
                                                                       "optional_as",
                                                                       "modifying_ctes",
                                                                       "late_with",
                                                                       "early_order_by",
                                                                       "unmixed_set_operators",
                                                                       "outer_set_operators",
                                                                       "macros",
                                                                       "scripting",
                                                                       "declare_sections"});
static_assert(kFeatureNames.size() == static_cast<std::size_t>(Feature::kDeclareSections) + 1);

}  // namespace headwater::parser
