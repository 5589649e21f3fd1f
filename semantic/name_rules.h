#pragma once

#include <cstdint>
#include <string_view>

#include "base/name.h"

namespace headwater::semantic {

/// How a dialect spells, finds and makes up names: its names.txt.
class NameRules {
 public:
  /// Throws `std::logic_error` for a line that it does not know, since the files are ours.
  static NameRules parse(std::string_view text);

  /// The name that the engine stores for an identifier.
  Name stored(Name written, bool quoted) const;
  /// Whether `"a"` and `"A"` can be two columns of one table.
  bool case_sensitive() const { return case_sensitive_; }

 private:
  bool case_sensitive_ = false;
};

}  // namespace headwater::semantic
