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

/// A value that an engine may refuse to load, and the line on which its row starts.
struct SeedWitness {
  std::string value;
  std::size_t offset = 0;
  std::size_t line = 0;
};

struct SeedColumn {
  std::string name;
  SeedValues values = SeedValues::kNone;
  std::size_t longest_bytes = 0;
  std::optional<SeedWitness> first_text;       ///< That is no number in any engine's eyes.
  std::optional<SeedWitness> first_decorated;  ///< A number with a comma, a currency or a percent sign.
  std::optional<SeedWitness> widest_integer;   ///< Of those past 16 bits, the one that is furthest from zero.
};

/// What is kept of a seed once it has been read.
struct SeedFile {
  /// The file up to the end of its header, or all of a small one.
  SourceFilePtr header;
  /// Empty where the file cannot be understood, and `problem` says why.
  std::vector<SeedColumn> columns;
  std::optional<Diagnostic> problem;
  std::optional<SeedWitness> first_short_row;  ///< It has no `value`.
};

/// Reads every row, and names and classifies the columns as dbt does with Python's csv and agate.
SeedFile scan_seed(const SourceFilePtr& file, std::string_view delimiter);

}  // namespace headwater::project
