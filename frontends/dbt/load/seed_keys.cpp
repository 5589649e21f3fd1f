#include "frontends/dbt/load/seed_keys.h"

#include <algorithm>
#include <string>

#include "base/hash.h"
#include "base/text.h"
#include "engine/schemas.h"
#include "frontends/dbt/rules/declared.h"
#include "lint/duplicate_row.h"
#include "project/csv_fields.h"

namespace headwater::dbt {
namespace {

constexpr std::size_t kMostFindings = 10;

void check_key(const SourceFilePtr& file, std::string_view delimiter, const semantic::Key& key,
               std::span<const std::size_t> positions, std::vector<Diagnostic>& found) {
  CsvFields fields(file->text(), delimiter);
  StringMap<Span> seen;
  for (bool is_header = true; !fields.at_end() && found.size() < kMostFindings;
       is_header = false, fields.skip_blank_lines()) {
    const std::size_t start = fields.offset();
    std::vector<std::string> values;
    std::size_t position = 0;
    do {
      const std::string_view field = fields.next();
      // dbt loads these as null.
      if (std::ranges::contains(positions, position++) && !trim(field).empty() &&
          !equals_ignoring_case(field, "null"))
        values.emplace_back(field);
    } while (!fields.row_ended());
    if (is_header || values.size() < positions.size()) continue;
    const std::string_view rest = file->text().substr(start);
    const Span line = span_at(start, std::min(rest.find('\n'), rest.size()));
    const auto [first, is_new] = seen.try_emplace(join(values, "\n"), line);
    if (is_new) continue;
    found.push_back({.rule = lint::kDuplicateRow,
                     .location = {file, line},
                     .message = lint::duplicate_row_message(values, key.columns),
                     .related = {{"the first", {file, first->second}}}});
  }
}

}  // namespace

std::vector<Diagnostic> find_duplicate_rows(const Node& seed, const semantic::Schema& schema,
                                            const FileSource& files, std::string_view delimiter) {
  std::vector<Diagnostic> found;
  for (const semantic::Key& key : promised_keys(seed, *empty_object())) {
    std::vector<std::size_t> positions;
    positions.reserve(key.columns.size());
    for (const Name column : key.columns)
      positions.push_back(engine::position_of(schema, column).value_or(schema.columns.size()));
    if (std::ranges::contains(positions, schema.columns.size())) continue;
    // It has just been read, and whatever kept it from that has been reported.
    if (const auto file = files.read(seed.path)) check_key(*file, delimiter, key, positions, found);
  }
  return found;
}

}  // namespace headwater::dbt
