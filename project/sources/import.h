#pragma once

#include <span>
#include <string>
#include <vector>

#include "project/sources/imported_schemas.h"
#include "project/sources/matching.h"

namespace headwater::project {

/// What an import does to one source. It points into what `import_sources` was given.
struct SourceChange {
  const Source* source = nullptr;
  Match match;
  const ListedTable* before = nullptr;  ///< What the last import had for it. It stays unless `is_imported`.

  bool is_imported() const {
    return source->is_selected && match.table != nullptr && match.table->fault.empty();
  }
};

struct Import {
  std::vector<ListedTable> tables;    ///< All that are to be kept, sorted by address.
  std::vector<SourceChange> changes;  ///< One for each selected source.
};

/// Puts the matched tables in the place of those that were imported for their sources, and keeps the others.
Import import_sources(std::span<const Source> sources, std::vector<Match> matches,
                      const ImportedSchemas& earlier);

}  // namespace headwater::project
