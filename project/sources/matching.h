#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "project/sources/exported_tables.h"
#include "project/sources/source_tables.h"

namespace headwater::project {

/// What an export has for one source.
struct Match {
  const ExportedTable* table = nullptr;
  /// With no table: those of its name that it may be, of which none is certain.
  std::vector<const ExportedTable*> rivals;
};

/// One for each of `sources`. A table elsewhere than its source says is only taken if there is no doubt: see
/// docs/sources.md. `built` has the names of the project's own tables, in lower case.
std::vector<Match> match_sources(std::span<const Source> sources, std::span<const ExportedTable> tables,
                                 const std::set<std::string, std::less<>>& built);

/// Adds a table for each source whose name ends in `*`, with the columns of all those that start so.
void add_wildcard_tables(std::span<const Source> sources, std::vector<ExportedTable>& tables);

}  // namespace headwater::project
