// Runs the files in tests/jinja/cases, whose format its README.md gives.

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "tests/jinja/fixture.h"

namespace headwater::jinja {
namespace {

struct Case {
  std::string place;
  std::vector<std::string> source;
  std::vector<std::string> expected;  ///< With their marks.
};

struct CaseFile {
  std::string macros;
  std::vector<Case> cases;
};

CaseFile read_cases(const std::filesystem::path& path) {
  CaseFile file;
  std::ifstream stream(path);
  std::size_t number = 1;
  for (std::string line; std::getline(stream, line); ++number) {
    if (line.starts_with('>')) {
      if (file.cases.empty() || !file.cases.back().expected.empty())
        file.cases.push_back({formatted("{}:{}", path.string(), number)});
      file.cases.back().source.push_back(line.substr(line.size() > 1 ? 2 : 1));
    } else if (line.starts_with('=') || line.starts_with('!') || line.starts_with('~')) {
      file.cases.back().expected.push_back(line);
    } else {
      file.macros += line + "\n";
    }
  }
  return file;
}

std::vector<CaseFile> case_files() {
  const std::filesystem::directory_iterator folder("tests/jinja/cases");
  std::vector<CaseFile> files;
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    if (path.extension() == ".txt") files.push_back(read_cases(path));
  }
  return files;
}

/// In the words of a case file.
std::string outcome(Fixture& fixture, const std::string& source, RenderOptions options) {
  fixture.notes.clear();
  const Rendering rendering = fixture.render(source, options);
  std::vector<std::string> lines;
  if (const std::optional<Error>& error = rendering.error) {
    lines.push_back(formatted("! {}{}", error->unknown ? "(excused) " : "", error->message));
    if (!error->help.empty()) lines.push_back("! help: " + error->help);
  } else {
    for (const std::string_view line : split(rendering.text, '\n'))
      lines.push_back(line.empty() ? "=" : formatted("= {}", line));
  }
  if (!fixture.notes.empty()) lines.push_back("~ " + join(fixture.notes, " "));
  return with_visible_holes(join(lines, "\n"));
}

TEST_CASE("templates give what their case files say") {
  const std::vector<CaseFile> files = case_files();
  REQUIRE(!files.empty());
  for (const CaseFile& file : files) {
    Fixture fixture(file.macros);
    for (const Case& each : file.cases) {
      const std::string source = join(each.source, "\n");
      const std::string rendered = outcome(fixture, source, {});
      INFO(each.place, ": ", source);
      CHECK(rendered == join(each.expected, "\n"));
      CHECK(rendered == outcome(fixture, source, {.source_map = false}));
    }
  }
}

TEST_CASE("a template with a piece cut out renders, or fails at a place in a file") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run tests the same
  for (const CaseFile& file : case_files()) {
    Fixture fixture(file.macros);
    for (const Case& each : file.cases) {
      for (int round = 0; round < 4; ++round) {
        std::string source = join(each.source, "\n");
        const std::size_t begin = random() % source.size();
        source.erase(begin, 1 + random() % 6);
        if (find_invalid_utf8(source)) continue;
        INFO(source);
        const Rendering rendering = fixture.render(source);
        const Location place = rendering.error
                                   ? rendering.error->location
                                   : rendering.map.origin_of(span_at(0, rendering.text.size())).location;
        REQUIRE(place.file != nullptr);
        CHECK(place.file->whole().contains(place.span));
      }
    }
  }
}

}  // namespace
}  // namespace headwater::jinja
