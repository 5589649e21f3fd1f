// Measures text to syntax tree on one core, for the .sql files below a folder.

#include <algorithm>
#include <chrono>
#include <iostream>

#include "base/disk_files.h"
#include "base/json_writer.h"
#include "parser/parse.h"

namespace headwater {
namespace {

constexpr std::size_t kLeastPasses = 3;
constexpr std::size_t kLeastMicroseconds = 1'000'000;

struct Pass {
  std::size_t microseconds = 0;
  std::size_t recovered = 0;  ///< The files that one pass over their tokens did not read.
};

Pass parse_all(std::span<const SourceFilePtr> files, const parser::Syntax& syntax) {
  Pass pass;
  const auto start = std::chrono::steady_clock::now();
  for (const SourceFilePtr& file : files)
    pass.recovered += parser::parse(file->text(), syntax).needed_recovery ? 1 : 0;
  pass.microseconds =
      static_cast<std::size_t>((std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1));
  return pass;
}

void report(std::span<const SourceFilePtr> files, const parser::Syntax& syntax) {
  std::size_t bytes = 0;
  for (const SourceFilePtr& file : files) bytes += file->text().size();
  const Pass first = parse_all(files, syntax);
  std::vector<std::size_t> times;
  for (std::size_t total = 0; times.size() < kLeastPasses || total < kLeastMicroseconds;
       total += times.back() + 1)
    times.push_back(parse_all(files, syntax).microseconds);
  std::ranges::sort(times);

  JsonWriter json(std::cout, 1);
  json.object([&] {
    json.key("files").number(files.size());
    json.key("bytes").number(bytes);
    json.key("needed_recovery").number(first.recovered);
    json.key("first_microseconds").number(first.microseconds);
    json.key("median_microseconds").number(times[times.size() / 2]);
  });
}

int run(std::span<char*> arguments) {
  const parser::Syntax* const syntax = arguments.size() == 2 ? parser::find_syntax(arguments[0]) : nullptr;
  if (syntax == nullptr) {
    std::cerr << "usage: parse_speed DIALECT FOLDER\n";
    return 2;
  }
  const std::shared_ptr<const FileSource> folder = disk_files(arguments[1]);
  std::vector<SourceFilePtr> files;
  for (const std::string& path : folder->list_files("")) {
    if (!path.ends_with(".sql")) continue;
    const std::expected<SourceFilePtr, Diagnostic> file = folder->read(path);
    if (!file) {
      std::cerr << path << ": " << file.error().message << '\n';
      return 2;
    }
    files.push_back(*file);
  }
  report(files, *syntax);
  return 0;
}

}  // namespace
}  // namespace headwater

int main(int count, char** arguments) { return headwater::run({arguments + 1, arguments + count}); }
