#pragma once

#include <string>
#include <vector>

#include "base/name.h"
#include "base/rules.h"
#include "base/span.h"

namespace headwater {

/// A finding in the text that a stage was given, which may be rendered SQL. The engine turns it into a
/// `Diagnostic` in the user's file.
struct Problem {
  /// Another place that explains the problem.
  struct Note {
    std::string message;
    Span span;      ///< In the same text, unless `relation` is set.
    Name relation;  ///< The id of the relation whose definition is meant.
    Name column;    ///< Narrows that to one of its columns.
  };

  Rule rule;
  Span span;
  std::string message;  ///< Lower case, no full stop, code in backticks, in the terms that the user wrote.
  std::string help;
  std::vector<Note> notes;
};

}  // namespace headwater
