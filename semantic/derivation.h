#pragma once

#include <cstdint>
#include <vector>

#include "base/name.h"
#include "base/span.h"
#include "semantic/resolved/id.h"

namespace headwater::parser {
class Syntax;
}

namespace headwater::semantic {

/// How a statement makes its result, in terms of its own text. This is what people are shown: the lineage
/// folds the same steps away.
struct Derivation {
  /// One place where a column gets its value. A column that is only passed on takes no step.
  struct Step {
    enum class Kind : std::uint8_t {
      kExpression,
      kCopy,    ///< It reads `original` as it is.
      kArms,    ///< It has no text. Each input gives the value in some rows, as in a UNION.
      kPivot,   ///< It is the aggregate in `span`, over the rows that have `label`.
      kValues,  ///< It is a column of VALUES, whose first cell is in `span`.
    };

    Kind kind = Kind::kExpression;
    Name name;
    Name original;
    Name cte;  ///< The one that it stands in, if any.
    Span span;
    Span label;
    std::vector<resolved::Id<Step>> inputs;  ///< The earlier steps whose values it reads.
  };

  /// A part of a query that decides which rows there are.
  struct Clause {
    enum class Kind : std::uint8_t {
      kFrom,
      kJoin,
      kFilter,  ///< One of the conditions that AND joins in WHERE, HAVING or QUALIFY.
      kGrouping,
      kDistinct,
      kSetOperator,
      kOrder,
      kLimit,
      kModifier,  ///< See `ast::RowModifier`.
    };

    Kind kind = Kind::kFilter;
    Name cte;
    Span span;  ///< Empty where the kind says it all.
  };

  const parser::Syntax* syntax = nullptr;  ///< Of the text.
  std::vector<Step> steps;
  std::vector<Clause> clauses;
};

using StepId = resolved::Id<Derivation::Step>;

}  // namespace headwater::semantic
