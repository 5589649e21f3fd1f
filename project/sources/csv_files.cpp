#include "project/sources/csv_files.h"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <vector>

#include "base/text.h"
#include "project/csv_fields.h"

namespace headwater::project {
namespace {

constexpr std::size_t kSampledRows = 50;

/// Not a pattern, a URL, or a path whose folders are partitions and so add columns.
bool names_one_csv_file(std::string_view path) {
  return (ends_with_ignoring_case(path, ".csv") || ends_with_ignoring_case(path, ".tsv")) &&
         path.find_first_of("*?[{:=~") == std::string_view::npos && !path.starts_with('/');
}

/// The first row, if those after it have as many fields.
std::optional<std::vector<std::string>> first_row(std::string_view text, char delimiter) {
  CsvFields fields(text, {&delimiter, 1});
  std::vector<std::string> first;
  for (std::size_t row = 0; row < kSampledRows && !fields.at_end(); ++row, fields.skip_blank_lines()) {
    std::size_t count = 0;
    do {
      const std::string_view field = fields.next();
      if (row == 0) first.emplace_back(trim(field));
      ++count;
    } while (!fields.row_ended());
    if (count != first.size()) return std::nullopt;
  }
  return fields.unclosed_quote() ? std::nullopt : std::optional(first);
}

/// A reader takes a first line for data if it holds a value, such as a number or a date.
bool is_name(std::string_view field) {
  constexpr auto kValues = std::to_array<std::string_view>(
      {"true", "false", "t", "f", "yes", "no", "y", "n", "null", "nan", "inf", "infinity", "epoch"});
  return !field.empty() && !is_digit(field.front()) && !std::string_view("+-.#'\"").contains(field.front()) &&
         !std::ranges::contains(kValues, to_lower(field));
}

std::optional<semantic::CsvHeader> read_header(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  std::string delimiters = ",;\t|";
  std::erase_if(delimiters, [&](char delimiter) { return !line.contains(delimiter); });
  // A line with none may be a title.
  if (delimiters.size() != 1) return std::nullopt;
  const std::optional<std::vector<std::string>> fields = first_row(text, delimiters.front());
  if (!fields || fields->size() < 2 || !std::ranges::all_of(*fields, is_name)) return std::nullopt;
  semantic::CsvHeader header{delimiters.front()};
  std::unordered_set<Name> seen;
  for (const std::string& field : *fields) {
    if (!seen.insert(header.names.emplace_back(field).lower()).second) return std::nullopt;
  }
  return header;
}

}  // namespace

const semantic::CsvHeader* CsvFiles::header_of(std::string_view path) const {
  if (!names_one_csv_file(path)) return nullptr;
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = headers_.try_emplace(join_paths("", path));
  if (is_new) {
    // The file may be made or fetched before the run, so one that cannot be read is no fault.
    if (const SourceFilePtr file = source_->read(entry->first).value_or(nullptr))
      entry->second = read_header(file->text());
  }
  return entry->second ? &*entry->second : nullptr;
}

Fingerprint CsvFiles::fingerprint(std::string_view path) const {
  const semantic::CsvHeader* const header = header_of(path);
  if (header == nullptr) return 0;
  Fingerprint all = fingerprint_of({&header->delimiter, 1});
  for (const Name name : header->names) all = combine(all, name.hash());
  return all;
}

}  // namespace headwater::project
