#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"

namespace headwater::dbt {

inline constexpr Rule kStaleYamlEntry{"stale-yaml-entry", Severity::kWarning};

/// The entries of YAML files that are about no node.
struct Entries {
  struct Entry {
    Name package;
    Name name;
    Location location;
    /// What dbt refuses in the entry if it describes something.
    std::vector<Diagnostic> refusals;
  };

  std::vector<Entry> groups;
  std::vector<Entry> macros;
};

}  // namespace headwater::dbt
