#pragma once

#include <string>
#include <vector>

#include "project/sources/export_rows.h"
#include "project/sources/imported_tables.h"
#include "project/sources/information_schema.h"

namespace headwater::project {

struct ExportedTable {
  ListedTable listed;  ///< Its `read_as` is what the export itself says.
  std::string fault;   ///< Why its columns cannot be trusted, if they cannot. It follows "the export".
};

/// Gathers the rows of each table, and spells their types as SQL does. Sorted by address.
std::vector<ExportedTable> tables_of(const std::vector<ExportRow>& rows, const InformationSchema& view);

}  // namespace headwater::project
