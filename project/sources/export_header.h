#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/sources/export_rows.h"

namespace headwater::project {

using ExportRows = std::expected<std::vector<ExportRow>, Diagnostic>;

/// Says which field of an export's rows is which.
class ExportHeader {
 public:
  explicit ExportHeader(std::span<const std::string> names);

  /// The needed columns that it lacks.
  const std::vector<std::string>& missing() const { return missing_; }
  /// Whether it has none of them, and so is no header at all.
  bool is_foreign() const;
  ExportRow row_of(std::span<std::string> fields) const;

 private:
  std::vector<std::string ExportRow::*> members_;  ///< Null for a field that is of no use.
  std::vector<std::string> missing_;
};

/// `why` follows the file's name.
std::unexpected<Diagnostic> bad_export(const SourceFile& file, std::string_view why, std::string help = {});
std::unexpected<Diagnostic> bad_header(const SourceFile& file, const ExportHeader& header);

ExportRows read_csv_export(const SourceFile& file);
ExportRows read_json_export(const SourceFile& file);

}  // namespace headwater::project
