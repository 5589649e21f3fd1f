// The result of a query as a console or a client saves it, or as psql prints it.

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "project/csv_fields.h"
#include "project/sources/export_header.h"

namespace headwater::project {
namespace {

constexpr std::size_t kMostLinesAboveHeader = 100;
constexpr std::size_t kLongestHeader = 1 << 16;

std::vector<std::string> next_row(CsvFields& fields) {
  std::vector<std::string> row;
  do {
    row.emplace_back(fields.next());
  } while (!fields.row_ended());
  return row;
}

struct Layout {
  std::size_t offset = 0;  ///< Of the header.
  std::string_view separator;
  std::vector<std::string> names;
};

/// The first line that has all the needed columns, or else the one that has most.
Layout find_header(std::string_view text) {
  Layout best;
  std::size_t fewest = SIZE_MAX;
  for (std::size_t line = 0, offset = 0; line < kMostLinesAboveHeader && offset < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', offset), text.size());
    for (const std::string_view separator : {",", "\t", ";", "|"}) {
      CsvFields fields(text.substr(offset, std::min(end - offset, kLongestHeader)), separator);
      std::vector<std::string> names = next_row(fields);
      const std::size_t missing = ExportHeader(names).missing().size();
      if (missing >= fewest) continue;
      fewest = missing;
      best = {offset, separator, std::move(names)};
    }
    offset = end + 1;
  }
  return best;
}

/// An empty row, a ruled line, or a client's `(12 rows)`.
bool holds_no_data(std::span<const std::string> row) {
  const std::string_view first = trim(row.front());
  if (row.size() == 1 && first.starts_with('(') && first.contains(" row")) return true;
  return std::ranges::all_of(row, [](std::string_view field) {
    return field.find_first_not_of(" \t-+=:") == std::string_view::npos;
  });
}

}  // namespace

ExportRows read_csv_export(const SourceFile& file) {
  const auto [start, separator, names] = find_header(file.text());
  const ExportHeader header(names);
  if (!header.missing().empty()) return bad_header(file, header);
  const bool is_padded = std::ranges::any_of(names, [](std::string_view name) { return trim(name) != name; });
  const auto bad_line = [&](std::size_t offset, std::string_view why, std::string help = {}) {
    const std::string_view before = file.text().substr(0, start + offset);
    return bad_export(file, formatted("{} on line {}", why, std::ranges::count(before, '\n') + 1),
                      std::move(help));
  };

  std::vector<ExportRow> rows;
  for (CsvFields fields(file.text().substr(start), separator); !fields.at_end();) {
    const std::size_t offset = fields.offset();
    std::vector<std::string> values = next_row(fields);
    if (fields.unclosed_quote()) return bad_line(offset, "has a quote that is not closed");
    // Several results may have been put into one file.
    if (values == names || holds_no_data(values)) continue;
    while (values.size() > names.size() && trim(values.back()).empty()) values.pop_back();
    if (values.size() > names.size()) {
      return bad_line(offset, "has more fields than its header",
                      formatted("a value that holds `{}` has to stand in double quotes", separator));
    }
    if (is_padded)
      std::ranges::for_each(values, [](std::string& value) { value = std::string(trim(value)); });
    const bool is_short = values.size() < names.size();
    const ExportRow& row = rows.emplace_back(header.row_of(values));
    if (row.table.empty() || row.column.empty() || (is_short && row.type.empty()))
      return bad_line(offset, is_short ? "has fewer fields than its header" : "names no table or no column");
  }
  return rows;
}

}  // namespace headwater::project
