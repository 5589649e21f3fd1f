#include "project/seed_file.h"

#include <algorithm>

#include "base/format.h"
#include "base/hash.h"
#include "base/text.h"
#include "project/csv_fields.h"
#include "project/findings.h"
#include "project/seed_values.h"

namespace headwater::project {
namespace {

/// The rows of a file of at most this size are kept, for the templates that query them.
constexpr std::size_t kMaxKeptBytes = std::size_t{128} << 10U;

/// A column without a name is `a`, `b`, ... `aa`, `bb` by its place, and a repeated name gets `_2`.
std::vector<SeedColumn> read_header(CsvFields& fields) {
  constexpr std::size_t kLetters = 26;
  std::vector<SeedColumn> columns;
  StringMap<std::size_t> uses;
  do {
    std::string written(fields.next());
    const std::size_t index = columns.size();
    if (written.empty())
      written.assign(std::min(index / kLetters + 1, kLetters), static_cast<char>('a' + index % kLetters));
    std::string name = written;
    if (uses.contains(written)) {
      while (uses.contains(name)) name = formatted("{}_{}", written, ++uses[written]);
    }
    uses[name] = 1;
    columns.push_back({.name = std::move(name)});
  } while (!fields.row_ended());
  return columns;
}

Diagnostic seed_problem(Rule rule, const SourceFilePtr& file, std::size_t offset, std::string message,
                        std::string help) {
  const std::size_t line_end = std::min(file->text().find('\n', offset), file->text().size());
  return {.rule = rule,
          .location = {file, span_at(offset, line_end - offset)},
          .message = std::move(message),
          .help = std::move(help)};
}

/// dbt would load such a file, but not as the table that it is meant to be.
std::optional<Diagnostic> check_header(const SeedFile& seed, std::size_t start, std::string_view delimiter) {
  const Rule rule = as_warning(rules::kInvalidSeed);
  if (seed.columns.size() != 1) return std::nullopt;
  const std::string& name = seed.columns.front().name;
  if (name.starts_with("version https://git-lfs.")) {
    return seed_problem(rule, seed.header, start,
                        "the seed is a Git LFS pointer, so its columns are not known", "run `git lfs pull`");
  }
  const std::size_t other = name.find_first_of(",;\t|");
  if (other == std::string::npos || delimiter.contains(name[other])) return std::nullopt;
  const std::string spelled = name[other] == '\t' ? "\\t" : name.substr(other, 1);
  return seed_problem(
      rule, seed.header, start,
      formatted("dbt reads this header as one column, since `{}` is not the seed's delimiter", spelled),
      formatted("set `delimiter: \"{}\"` in the seed's config", spelled));
}

std::string_view significant_digits(std::string_view integer) {
  return integer.substr(std::min(integer.find_first_not_of(" -0"), integer.size()));
}

void note_witness(SeedColumn& column, std::string_view value, std::size_t row_start) {
  constexpr std::size_t kDigitsOfSmallint = 5;
  constexpr std::size_t kLongestKept = 80;
  // One value of text is reason enough.
  if (column.first_text || value.size() > kLongestKept) return;
  const auto keep = [&](std::optional<SeedWitness>& place) { place = {std::string(trim(value)), row_start}; };
  switch (number_form_of(value)) {
    case NumberForm::kText: return keep(column.first_text);
    case NumberForm::kDecorated:
      if (!column.first_decorated) keep(column.first_decorated);
      return;
    case NumberForm::kInteger: break;
    case NumberForm::kOther: return;
  }
  const std::string_view digits = significant_digits(trim(value));
  const std::string_view widest =
      column.widest_integer ? significant_digits(column.widest_integer->value) : "";
  if (digits.size() >= kDigitsOfSmallint &&
      std::pair(digits.size(), digits) > std::pair(widest.size(), widest))
    keep(column.widest_integer);
}

/// The rows of a large file are not kept, so the lines are counted now.
void count_lines(const SourceFilePtr& file, SeedFile& seed) {
  const auto count = [&](std::optional<SeedWitness>& witness) {
    if (witness) witness->line = Location{file, span_at(witness->offset, 0)}.start().line;
  };
  count(seed.first_short_row);
  for (SeedColumn& column : seed.columns) {
    count(column.first_text);
    count(column.first_decorated);
    count(column.widest_integer);
  }
}

std::optional<Diagnostic> read_rows(const SourceFilePtr& file, CsvFields& fields, SeedFile& seed) {
  std::vector<SeedColumn>& columns = seed.columns;
  std::vector<SeedValueClassifier> classifiers(columns.size());
  while (!fields.at_end()) {
    const std::size_t row_start = fields.offset();
    std::size_t count = 0;
    do {
      const std::string_view value = fields.next();
      if (count < columns.size()) {
        classifiers[count].add(value);
        note_witness(columns[count], value, row_start);
        columns[count].longest_bytes = std::max(columns[count].longest_bytes, value.size());
      }
      ++count;
    } while (!fields.row_ended());
    if (count < columns.size() && !seed.first_short_row &&
        !trim(file->text().substr(row_start, fields.offset() - row_start)).empty())
      seed.first_short_row = {.offset = row_start};
    if (count > columns.size()) {
      return seed_problem(
          rules::kInvalidSeed, file, row_start,
          formatted("this row has {}, but the header names {}", counted(count, "value"),
                    counted(columns.size(), "column")),
          "the first line must be the header, and a value that holds the delimiter needs quotes");
    }
  }
  if (const std::optional<std::size_t> quote = fields.unclosed_quote()) {
    return seed_problem(as_warning(rules::kInvalidSeed), file, *quote,
                        "this quote is never closed, so the rest of the file is one value", "");
  }
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].values = classifiers[i].result();
  return std::nullopt;
}

}  // namespace

SeedFile scan_seed(const SourceFilePtr& file, std::string_view delimiter) {
  CsvFields fields(file->text(), delimiter);
  fields.skip_blank_lines();
  if (fields.at_end()) {
    return {.header = file,
            .problem = seed_problem(rules::kInvalidSeed, file, 0, "the seed is empty",
                                    "it needs at least a header")};
  }
  const std::size_t header_start = fields.offset();
  SeedFile seed{.columns = read_header(fields)};
  seed.header = file->text().size() <= kMaxKeptBytes
                    ? file
                    : make_source_file(file->path(), std::string(file->text().substr(0, fields.offset())));
  seed.problem = check_header(seed, header_start, delimiter);
  if (!seed.problem) seed.problem = read_rows(file, fields, seed);
  if (seed.problem) seed.columns.clear();
  count_lines(file, seed);
  return seed;
}

}  // namespace headwater::project
