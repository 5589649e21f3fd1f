#pragma once

#include <expected>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/file_source.h"

namespace headwater::project {

/// Where `headwater sources import` keeps what it has read, in the project's root. docs/sources.md has its
/// format.
inline constexpr std::string_view kImportFile = "headwater-sources.json";

/// Where a table lies. A part that is not known is empty.
struct TableAddress {
  std::string database;
  std::string schema;
  std::string name;

  std::string dotted() const;
  friend auto operator<=>(const TableAddress&, const TableAddress&) = default;
};

struct ListedColumn {
  std::string name;
  std::string type;  ///< In the words of the dialect.
  bool not_null = false;

  friend bool operator==(const ListedColumn&, const ListedColumn&) = default;
};

/// A table as the warehouse lists it.
struct ListedTable {
  TableAddress address;
  /// The ids of the sources that it stands for, sorted. So it still does under a target that has them
  /// elsewhere.
  std::vector<std::string> read_as;
  bool is_in_order = false;  ///< The columns are known to be in the table's order.
  std::vector<ListedColumn> columns;
};

/// What `kImportFile` holds.
struct ImportedTables {
  std::string dialect;
  std::vector<ListedTable> tables;  ///< Sorted by address.
};

/// A project without the file has no tables.
std::expected<ImportedTables, Diagnostic> read_imported_tables(const FileSource& files);
/// With a line for each column, so that a change is small in a diff.
void write_imported_tables(std::ostream& out, const ImportedTables& imported);

}  // namespace headwater::project
