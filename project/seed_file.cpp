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

std::optional<Diagnostic> read_rows(const SourceFilePtr& file, CsvFields& fields,
                                    std::vector<SeedColumn>& columns) {
  std::vector<SeedValueClassifier> classifiers(columns.size());
  while (!fields.at_end()) {
    const std::size_t row_start = fields.offset();
    std::size_t count = 0;
    do {
      const std::string_view value = fields.next();
      if (count < columns.size()) {
        classifiers[count].add(value);
        columns[count].longest_bytes = std::max(columns[count].longest_bytes, value.size());
      }
      ++count;
    } while (!fields.row_ended());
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
  if (!seed.problem) seed.problem = read_rows(file, fields, seed.columns);
  if (seed.problem) seed.columns.clear();
  return seed;
}

}  // namespace headwater::project
