#include "tests/engine/case_run.h"

#include <algorithm>
#include <ranges>

#include "base/format.h"
#include "base/text.h"
#include "engine/engine.h"
#include "frontends/kinds.h"
#include "tests/engine/facts.h"

namespace headwater::engine::testing {
namespace {

std::expected<SnapshotPtr, Diagnostic> analyze(const CaseFile& test, const std::string& dialect) {
  Options options = test.options;
  options.compile = true;
  options.load.dialect = dialect;
  return Engine(frontends::kinds(), overlay_files(test.files_in(dialect)), options).analyze();
}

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

/// The relation, and the column unless the facts are about the relation itself.
std::pair<const lineage::Node*, const lineage::Column*> subject_of(const lineage::Graph& graph,
                                                                   const ExpectedFacts& expected) {
  for (const lineage::Node& node : graph.nodes) {
    if (!expected.mark && node.relation->id != expected.relation &&
        !equals_ignoring_case(node.relation->name.text(), expected.relation)) {
      continue;
    }
    if (!expected.mark && expected.column.empty()) return {&node, nullptr};
    for (const lineage::Column& column : node.columns) {
      if (expected.mark ? column.place != nullptr && is_at(*column.place, *expected.mark)
                        : equals_ignoring_case(column.name.text(), expected.column)) {
        return {&node, &column};
      }
    }
  }
  return {};
}

std::optional<Facts> seen_facts(const Snapshot& snapshot, const lineage::Graph& graph,
                                const ExpectedFacts& expected) {
  const auto [node, column] = subject_of(graph, expected);
  if (node == nullptr) return std::nullopt;
  Facts seen = expected.facts;
  for (auto& [key, value] : seen)
    value = column != nullptr ? column_fact(graph, *column, key) : relation_fact(snapshot, graph, *node, key);
  return seen;
}

}  // namespace

std::string Differences::text() const {
  std::string text = failure ? describe(*failure) : "";
  for (const ExpectedDiagnostic* expected : missing)
    text += formatted("\n{}: missing {}: {}", expected->case_line, expected->label, expected->message);
  for (const Diagnostic& diagnostic : unmarked) text += "\nunmarked: " + describe(diagnostic);
  for (const auto& [expected, seen] : wrong_facts) {
    if (!seen) {
      text += formatted("\n{}: no such relation or output column", expected->case_line);
      continue;
    }
    for (const auto& [is, should_be] : std::views::zip(*seen, expected->facts)) {
      if (is != should_be)
        text += formatted("\n{}: {} is `{}`, not `{}`", expected->case_line, is.first, is.second,
                          should_be.second);
    }
  }
  return text;
}

Differences run_case(const CaseFile& test, const std::string& dialect) {
  const auto snapshot = analyze(test, dialect);
  if (!snapshot) return {.dialect = dialect, .failure = snapshot.error()};

  Differences differences{.dialect = dialect, .unmarked = (*snapshot)->diagnostics};
  for (const ExpectedDiagnostic& expected : test.diagnostics) {
    if (!expected.holds_in(dialect)) continue;
    const auto found = std::ranges::find_if(differences.unmarked,
                                            [&](const Diagnostic& seen) { return matches(seen, expected); });
    if (found == differences.unmarked.end()) {
      differences.missing.push_back(&expected);
    } else {
      differences.unmarked.erase(found);
    }
  }
  const lineage::Graph graph = lineage::build_graph((*snapshot)->relations);
  for (const ExpectedFacts& expected : test.facts) {
    if (!expected.holds_in(dialect)) continue;
    if (std::optional<Facts> seen = seen_facts(**snapshot, graph, expected); seen != expected.facts)
      differences.wrong_facts.push_back({&expected, std::move(seen)});
  }
  return differences;
}

}  // namespace headwater::engine::testing
