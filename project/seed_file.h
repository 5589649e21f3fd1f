#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/source_file.h"

namespace headwater::project {

/// What all the values of a seed's column have in common.
enum class SeedValues : std::uint8_t { kNone, kInteger, kFraction, kDate, kDateTime, kBoolean, kText };

struct SeedColumn {
  std::string name;
  SeedValues values = SeedValues::kNone;
  std::size_t longest_bytes = 0;
};

/// What is kept of a seed once it has been read.
struct SeedFile {
  /// The file up to the end of its header, or all of a small one.
  SourceFilePtr header;
  /// Empty where the file cannot be understood, and `problem` says why.
  std::vector<SeedColumn> columns;
  std::optional<Diagnostic> problem;
};

/// Reads every row, and names and classifies the columns as dbt does with Python's csv and agate.
SeedFile scan_seed(const SourceFilePtr& file, std::string_view delimiter);

}  // namespace headwater::project
