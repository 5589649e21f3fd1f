#pragma once

#include <string_view>

namespace headwater {

/// An error means that dbt or the engine would refuse the model.
enum class Severity { kError, kWarning, kInfo };

constexpr std::string_view severity_name(Severity severity) {
  switch (severity) {
    case Severity::kError: return "error";
    case Severity::kWarning: return "warning";
    case Severity::kInfo: break;
  }
  return "info";
}

/// A kind of finding. Its name is public and never changes.
struct Rule {
  std::string_view name;
  Severity severity = Severity::kError;  ///< Unless configured otherwise.

  friend constexpr bool operator==(Rule left, Rule right) { return left.name == right.name; }
};

namespace rules {

// Files and projects.
inline constexpr Rule kUnreadableFile{"unreadable-file"};
inline constexpr Rule kOutsideRepository{"outside-repository"};
inline constexpr Rule kInvalidYaml{"invalid-yaml"};
inline constexpr Rule kInvalidProject{"invalid-project"};
inline constexpr Rule kInvalidSeed{"invalid-seed"};
inline constexpr Rule kDuplicateModel{"duplicate-model"};
inline constexpr Rule kUnknownRef{"unknown-ref"};
inline constexpr Rule kDependencyCycle{"dependency-cycle"};
inline constexpr Rule kMissingPackage{"missing-package", Severity::kWarning};
inline constexpr Rule kStaleCatalog{"stale-catalog", Severity::kWarning};
inline constexpr Rule kUnmatchedPattern{"unmatched-pattern", Severity::kWarning};

// Templates.
inline constexpr Rule kTemplateError{"template-error"};
inline constexpr Rule kUnsetVariable{"unset-variable", Severity::kWarning};
inline constexpr Rule kUnrenderedTemplate{"unrendered-template", Severity::kInfo};

// SQL.
inline constexpr Rule kSyntaxError{"syntax-error"};
inline constexpr Rule kUnknownColumn{"unknown-column"};
inline constexpr Rule kAmbiguousColumn{"ambiguous-column"};
inline constexpr Rule kDuplicateColumn{"duplicate-column"};
inline constexpr Rule kUnnamedColumn{"unnamed-column"};
inline constexpr Rule kDuplicateAlias{"duplicate-alias"};
inline constexpr Rule kTypeMismatch{"type-mismatch"};
inline constexpr Rule kInvalidCast{"invalid-cast"};
inline constexpr Rule kInvalidCall{"invalid-call"};
inline constexpr Rule kInvalidGrouping{"invalid-grouping"};
inline constexpr Rule kMisplacedAggregate{"misplaced-aggregate"};
inline constexpr Rule kColumnCount{"column-count"};
inline constexpr Rule kInvalidQuery{"invalid-query"};
inline constexpr Rule kUnknownFunction{"unknown-function", Severity::kWarning};
inline constexpr Rule kUnknownTable{"unknown-table", Severity::kWarning};

// Ourselves.
inline constexpr Rule kLimitExceeded{"limit-exceeded"};
inline constexpr Rule kInternalError{"internal-error"};

}  // namespace rules
}  // namespace headwater
