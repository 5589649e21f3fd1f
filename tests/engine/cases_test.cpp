#include <doctest/doctest.h>

#include <algorithm>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/text.h"
#include "engine/engine.h"
#include "tests/engine/case_file.h"
#include "tests/engine/facts.h"

namespace headwater::engine::testing {
namespace {

bool is_at(const Location& location, const Mark& mark) {
  if (!location.file || location.file->path() != mark.path || location.start().line != mark.line)
    return false;
  if (mark.column == 0) return true;
  // One caret also marks a place of no width, and carets to the end of the line one that goes on below.
  const Position end = location.end();
  return location.start().column == mark.column &&
         (end.line > mark.line || std::max(end.column, mark.column + 1) == mark.end_column);
}

bool matches(const Diagnostic& diagnostic, const ExpectedDiagnostic& expected) {
  const auto is_related = [&](const std::string& place) {
    return std::ranges::any_of(diagnostic.related, [&](const Diagnostic::Related& related) {
      return place_text(related.location) == place;
    });
  };
  return is_at(diagnostic.location, expected.mark) && label_of(diagnostic) == expected.label &&
         diagnostic.message.contains(expected.message) && diagnostic.help.contains(expected.help) &&
         std::ranges::all_of(expected.related, is_related);
}

/// Each line is one thing that differs from the case, and starts with the line of the case where it has one.
class Differences {
 public:
  explicit Differences(const Snapshot& snapshot)
      : snapshot_(snapshot), graph_(lineage::build_graph(snapshot.relations)) {}

  std::string find(const CaseFile& test) {
    std::vector<Diagnostic> unmarked = snapshot_.diagnostics;
    for (const ExpectedDiagnostic& expected : test.diagnostics) {
      const auto found =
          std::ranges::find_if(unmarked, [&](const Diagnostic& seen) { return matches(seen, expected); });
      if (found == unmarked.end()) {
        text_ += formatted("\n{}: missing {}: {}", expected.case_line, expected.label, expected.message);
      } else {
        unmarked.erase(found);
      }
    }
    for (const Diagnostic& diagnostic : unmarked) text_ += "\nunmarked: " + describe(diagnostic);
    for (const ExpectedFacts& expected : test.facts) compare(expected);
    return text_;
  }

 private:
  std::pair<const lineage::Node*, const lineage::Column*> subject_of(const ExpectedFacts& expected) const {
    for (const lineage::Node& node : graph_.nodes) {
      if (!expected.mark && node.relation->id != expected.relation &&
          !equals_ignoring_case(node.relation->name.text(), expected.relation)) {
        continue;
      }
      if (!expected.mark && expected.column.empty()) return {&node, nullptr};
      for (const lineage::Column& column : node.columns) {
        if (expected.mark ? column.place != nullptr && is_at(column.place->name, *expected.mark)
                          : equals_ignoring_case(column.name.text(), expected.column)) {
          return {&node, &column};
        }
      }
    }
    return {};
  }

  void compare(const ExpectedFacts& expected) {
    const auto [node, column] = subject_of(expected);
    if (node == nullptr) {
      text_ += formatted("\n{}: no such relation or output column", expected.case_line);
      return;
    }
    for (const auto& [key, value] : expected.facts) {
      const std::string seen = column != nullptr ? column_fact(graph_, *column, key)
                                                 : relation_fact(snapshot_, graph_, *node, key);
      if (seen != value)
        text_ += formatted("\n{}: {} is `{}`, not `{}`", expected.case_line, key, seen, value);
    }
  }

  const Snapshot& snapshot_;
  lineage::Graph graph_;
  std::string text_;
};

void run_case() {
  const std::string path = doctest::getContextOptions()->currentTest->m_name;
  CaseFile test = parse_case_file(disk_files(".")->read(path).value()->text());
  test.options.compile = true;
  for (const std::string& dialect : test.dialects) {
    test.options.load.dialect = dialect;
    const auto snapshot = Engine(overlay_files(test.files), test.options).analyze();
    const std::string differences =
        snapshot ? Differences(**snapshot).find(test) : describe(snapshot.error());
    CHECK_MESSAGE(differences.empty(), dialect, differences);
  }
}

const std::vector<std::string> kCasePaths = [] {
  std::vector<std::string> paths = disk_files(".")->list_files("tests/cases");
  std::erase_if(paths, [](const std::string& path) { return !path.ends_with(".sql"); });
  return paths;
}();

// Each file is a test of its own, named by its path.
[[maybe_unused]] const bool kRegistered = [] {
  for (const std::string& path : kCasePaths) {
    doctest::detail::regTest(doctest::detail::TestCase(run_case, path.c_str(), 1,
                                                       doctest_detail_test_suite_ns::getCurrentTestSuite()) *
                             path.c_str());
  }
  return true;
}();

TEST_CASE("the cases are found") { CHECK_FALSE(kCasePaths.empty()); }

TEST_CASE("the runner notices each kind of difference") {
  const CaseFile test = parse_case_file(
      "select 1 as a, b\n"
      "--          ^ type: DATE\n"
      "--     ^ error[syntax-error]\n"
      "-- relation nowhere: open: true\n");
  const auto snapshot = Engine(overlay_files(test.files), {.load = {.dialect = "duckdb"}}).analyze();
  const std::string differences = Differences(*snapshot.value()).find(test);
  CHECK(differences.contains("2: type is `INTEGER`, not `DATE`"));
  CHECK(differences.contains("3: missing error[syntax-error]"));
  CHECK(differences.contains("4: no such relation"));
  CHECK(differences.contains("unmarked: model.sql:1:16-1:17 error[unknown-column]"));
}

}  // namespace
}  // namespace headwater::engine::testing
