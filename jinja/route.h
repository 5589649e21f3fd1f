#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/source_file.h"
#include "base/unknown.h"

namespace headwater::jinja {

/// One way through the forks of a template: the `if` and `for` blocks whose text hangs on something unknown.
/// A rendering that is given a route runs these as if their conditions were known, so they print no hole.
struct Route {
  /// What a rendering did at a fork.
  struct Turn {
    Location condition;  ///< Or what a loop goes over.
    Span arm;            ///< The text that this leads to, in the same file. It may be empty.
    UnknownReason reason;
    bool is_loop = false;
    bool holds = true;  ///< Of the condition as it is written.
    /// The condition without any `not`, and its answer.
    std::pair<std::string, bool> decision;
  };

  /// From an earlier rendering of the same template. Any other unknown condition is still a guess.
  std::vector<Location> forks;
  /// Conditions that read alike get the same answer: the first that is listed for them, or else `otherwise`.
  std::vector<std::pair<std::string, bool>> decisions;
  bool otherwise = true;
  std::size_t rounds = 1;  ///< Of each loop. Its items are unknown, but for those of a `range`.

  /// The rendering fills this in, in the order of the first visits.
  std::vector<Turn> turns;
};

inline bool is_same_place(const Location& left, const Location& right) {
  return left.file == right.file && left.span == right.span;
}

}  // namespace headwater::jinja
