#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lineage/graph.h"

// What people are shown of how a relation is made. It needs an analysis that has kept the derivations.
namespace headwater::lineage {

/// A piece of a statement.
struct Quote {
  std::string sql;  ///< As it is run: rendered, on one line and without comments.
  /// Equal for the same SQL, whatever its layout, letter case and table aliases.
  Fingerprint wording = 0;
  Location location;
  Name macro;  ///< The one that wrote its start, if any.
  Name cte;    ///< The one that it stands in, if any.
};

/// One place within a relation's statements where a column gets its value.
struct Step : Quote {
  Name name;
  std::string remark;  ///< Such as "arm 2 of 3".
  std::uint32_t depth =
      0;                 ///< 0 for a step that gives the column itself, and one more for each that it reads.
  bool is_copy = false;  ///< It only reads a column.

  /// Whether it reads a column of the same name, and is no arm.
  bool is_plain_copy() const;
  /// Its remark, its CTE and its macro: "arm 2 of 3, in paid, by in_units()".
  std::string context() const;
};

/// From the last step to the first, each followed by those that it reads. Where a column is only passed on,
/// no step is listed, unless that is all that there is to it or to an arm.
std::vector<Step> steps_of(const Node& node, std::uint32_t column);

/// The last step that computes something, as the user wrote it and cut off if very long. Empty if the column
/// is only passed on, or if several arms give it.
std::string written_expression(std::span<const Step> steps);

/// Where a person would look for the column: at its first step, or else at its name. It may have no file.
Location place_of(const Node& node, std::uint32_t column, std::span<const Step> steps);

/// A part of a relation's statements that decides which rows there are.
struct Clause : Quote {
  semantic::Derivation::Clause::Kind kind{};
  bool is_of_later_runs = false;  ///< Only another rendering than the first has it.
};

std::vector<Clause> clauses_of(const Node& node);

/// "filter", "join" and so on.
std::string_view clause_name(semantic::Derivation::Clause::Kind kind);

}  // namespace headwater::lineage
