#pragma once

#include "base/rules.h"

/// The rules of this layer. Each has a file of its name in rules/, and a page in docs/rules.md.
namespace headwater::rules {

// Metadata.
inline constexpr Rule kContractMismatch{"contract-mismatch"};
inline constexpr Rule kStaleYamlColumn{"stale-yaml-column", Severity::kWarning};
inline constexpr Rule kIncrementalMismatch{"incremental-mismatch", Severity::kWarning};
inline constexpr Rule kHardCodedRelation{"hard-coded-relation", Severity::kWarning};
inline constexpr Rule kRestrictedColumn{"restricted-column", Severity::kWarning};
inline constexpr Rule kUndocumentedColumn{"undocumented-column", Severity::kWarning};

// Wrong numbers.
inline constexpr Rule kJoinFanOut{"join-fan-out", Severity::kWarning};
inline constexpr Rule kOuterJoinUndone{"outer-join-undone", Severity::kWarning};
inline constexpr Rule kNotInNullable{"not-in-nullable", Severity::kWarning};
inline constexpr Rule kNullComparison{"null-comparison", Severity::kWarning};
inline constexpr Rule kUnionMisaligned{"union-misaligned", Severity::kWarning};
inline constexpr Rule kIntegerDivision{"integer-division", Severity::kWarning};

// Dead code.
inline constexpr Rule kUnusedCte{"unused-cte", Severity::kWarning};
inline constexpr Rule kUnusedColumn{"unused-column", Severity::kWarning};
inline constexpr Rule kUnusedSuppression{"unused-suppression", Severity::kWarning};

constexpr bool is_off_by_default(Rule rule) { return rule == kUnusedColumn || rule == kUndocumentedColumn; }

}  // namespace headwater::rules
