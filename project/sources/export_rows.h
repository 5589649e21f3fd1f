#pragma once

#include <expected>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/source_file.h"

namespace headwater::project {

/// One row of an information schema's view of columns, as text. What the export lacks is empty.
struct ExportRow {
  std::string database;
  std::string schema;
  std::string table;
  std::string column;
  std::string type;

  std::string position;
  std::string is_nullable;
  std::string is_hidden;
  std::string column_count;  ///< Of its table.
  std::string field_path;    ///< The column, or a field within it.
  std::string source_id;     ///< Only dbt's catalog says which source a table is.

  // Some views keep a part of the type apart.
  std::string full_type;
  std::string own_type;  ///< PostgreSQL's `udt_name`.
  std::string length;
  std::string precision;
  std::string scale;
  std::string time_precision;
};

/// Reads CSV with any common separator, JSON, lines of JSON, or dbt's catalog.json. Each row that it gives
/// has a table and a column. The error names the cause, and has no file.
std::expected<std::vector<ExportRow>, Diagnostic> read_export_rows(const SourceFile& file);

}  // namespace headwater::project
