#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

struct Completion {
  /// In the order in which to offer them.
  enum class Kind : std::uint8_t {
    kKey,
    kValue,
    kType,
    kColumn,
    kField,
    kAlias,
    kCte,
    kRelation,
    kVariable,
    kMacro,
    kPackage,
    kFunction
  };

  Kind kind;
  std::string text;
  std::string detail;
  std::string insertion;  ///< What to write in its place, if that is not `text`.
};

struct Completions {
  std::vector<Completion> items;
  bool is_cut = false;  ///< There are too many, so only the first that match what is typed are listed.
};

/// What may stand in the place of the word at the cursor. It works on text that does not parse.
Completions complete(Analysis& analysis, const Cursor& cursor);

std::vector<Completion> complete_type(const semantic::Dialect& dialect);
/// For a cursor outside of any tag.
std::vector<Completion> complete_sql(Analysis& analysis, const Cursor& cursor,
                                     const project::ScannedSql& scanned);

}  // namespace headwater::ide
