// Half-typed text: every input of the tests, cut at random tokens, must still be analysed without a failure
// of ours.

#include <doctest/doctest.h>

#include <random>

#include "base/disk_files.h"
#include "base/text.h"
#include "engine/engine.h"
#include "frontends/kinds.h"
#include "lineage/graph.h"
#include "tests/engine/case_file.h"
#include "tests/support/token_starts.h"

namespace headwater::engine::testing {
namespace {

constexpr int kCutsOfEachFile = 6;

/// Without its end, or without a few tokens in the middle.
std::string cut(const std::string& text, std::mt19937& random) {
  const std::vector<std::size_t> starts = token_starts(text);
  const std::size_t first = random() % starts.size();
  const std::size_t end = random() % 2 == 0 ? starts.size() : first + 1 + (random() % 3);
  return text.substr(0, starts[first]) + (end < starts.size() ? text.substr(starts[end]) : "");
}

void check_cuts(const Overlays& files, Options options) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run makes the same cuts.
  options.threads = 1;
  Engine engine(frontends::kinds(), overlay_files(files), options);
  for (const auto& [path, text] : files) {
    for (int round = 0; text && round < kCutsOfEachFile; ++round) {
      const std::string shortened = cut(*text, random);
      INFO(options.load.dialect, " ", path, ":\n", shortened);
      engine.set_overlay(path, shortened);
      const auto snapshot = engine.analyze();
      if (!snapshot) {
        CHECK_MESSAGE((path.ends_with(".yml") || path.ends_with(".yaml") || path == options.load.catalog),
                      "only broken settings may stop the analysis");
        continue;
      }
      for (const Diagnostic& finding : (*snapshot)->diagnostics) {
        CHECK_MESSAGE(finding.rule != rules::kInternalError, finding.message);
        CHECK(finding.location.file->whole().contains(finding.location.span));
      }
      CHECK(lineage::build_graph((*snapshot)->relations).nodes.size() <= (*snapshot)->relations.size());
    }
    engine.remove_overlay(path);
  }
}

TEST_CASE("the cases, cut at random tokens") {
  const auto folder = disk_files("tests/cases");
  for (const std::string& path : folder->list_files("")) {
    if (!path.ends_with(".sql")) continue;
    CaseFile test = parse_case_file(folder->read(path).value()->text());
    for (const std::string& dialect : test.dialects) {
      test.options.load.dialect = dialect;
      check_cuts(test.files_in(dialect), test.options);
    }
  }
}

TEST_CASE("the samples, cut at random tokens") {
  for (const std::string& sample : disk_files("")->list_folders("samples")) {
    const auto folder = disk_files(sample);
    Overlays files;
    for (const std::string& path : folder->list_files("")) {
      if (const auto file = folder->read(path)) files[path] = std::string((*file)->text());
    }
    check_cuts(files, {});
  }
}

}  // namespace
}  // namespace headwater::engine::testing
