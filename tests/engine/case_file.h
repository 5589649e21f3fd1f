#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/overlay_files.h"
#include "engine/options.h"

namespace headwater::engine::testing {

/// A place that a line of carets points at.
struct Mark {
  std::string path;
  std::uint32_t line = 0;
  std::uint32_t column = 0;  ///< 0 for anywhere on the line.
  std::uint32_t end_column = 0;
};

struct ExpectedDiagnostic {
  int case_line = 0;
  Mark mark;
  std::string label;  ///< `error[rule]`.
  std::string message;
  std::string help;
  std::vector<std::string> related;
};

struct ExpectedFacts {
  int case_line = 0;
  std::optional<Mark> mark;  ///< Of a column, in place of the two names.
  std::string relation;
  std::string column;
  std::vector<std::pair<std::string, std::string>> facts;
};

/// One file of tests/cases, whose README tells the format.
struct CaseFile {
  std::vector<std::string> dialects = {"duckdb"};
  Options options;
  Overlays files;
  std::vector<ExpectedDiagnostic> diagnostics;
  std::vector<ExpectedFacts> facts;
};

CaseFile parse_case_file(std::string_view text);

}  // namespace headwater::engine::testing
