#include "lineage/diff/diff.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "tests/lineage/sketch.h"

namespace headwater::lineage {
namespace {

struct Compared {
  Compared(const Graph& before, const Graph& after) : base(before, no_setups), head(after, no_setups) {}

  Setups no_setups;
  Version base;
  Version head;
  Diff diff{{base, head}, {}, [](const Relation&) { return true; }};
};

/// With `!` after each that is breaking.
std::string changes(const Graph& base, const Graph& head) {
  const Compared compared(base, head);
  const Diff& diff = compared.diff;
  std::vector<std::string> lines;
  for (const Change& change : diff.changes()) {
    lines.push_back(formatted("{} {}{}", change_name(change.kind),
                              spelled(diff.versions().of(change).graph, {&*change.subject, 1}),
                              change.is_breaking() ? "!" : ""));
  }
  return join(lines, ", ");
}

RelationPtr two_columns() { return Sketch("a").column("x").column("y"); }
RelationPtr one_column() { return Sketch("a").column("x"); }

TEST_CASE("a removal breaks a reader that was left as it was") {
  const RelationPtr reader = Sketch("b").column("x", {"a:x"}).filter("a:y");
  CHECK(changes(graph_of({two_columns(), reader}), graph_of({one_column(), reader})) == "removed a:y!");
  CHECK(changes(graph_of({two_columns(), reader}), graph_of({one_column()})) == "removed a:y, removed b");
}

TEST_CASE("a removal puts a partial reader in doubt") {
  const RelationPtr reader = Sketch("b").column("x", {"a:x"}).partial();
  CHECK(changes(graph_of({two_columns(), reader}), graph_of({one_column(), reader})) ==
        "removed a:y, unknown b");
}

TEST_CASE("reading one more column of an undeclared table changes only the reader") {
  const Graph base = graph_of({Sketch("a").star("raw"), Sketch("b").column("x", {"a:x"})});
  const Graph head =
      graph_of({Sketch("a").star("raw"), Sketch("b").column("x", {"a:x"}).column("y", {"a:y"})});
  CHECK(changes(base, head) == "added b:y");
  CHECK(changes(head, base) == "removed b:y");
}

TEST_CASE("a column that an open model no longer computes may or may not be gone") {
  CHECK(changes(graph_of({Sketch("a").star("raw").column("x")}), graph_of({Sketch("a").star("raw")})) ==
        "unknown a");
}

TEST_CASE("the selector uses + only where all that lies downstream is stale") {
  const auto version = [](std::string_view x, std::string_view y) {
    return graph_of({Sketch("a").column("x", {}, x).column("y", {}, y), Sketch("b").column("x", {"a:x"}),
                     Sketch("c").column("x", {"b:x"}), Sketch("d").column("y", {"a:y"})});
  };
  const Graph base = version("1", "1");
  CHECK(Compared(base, version("1", "1")).diff.rebuild_selector().empty());
  CHECK(Compared(base, version("2", "1")).diff.rebuild_selector() == "a b+");
  CHECK(Compared(base, version("1", "2")).diff.rebuild_selector() == "a d");
  CHECK(Compared(base, version("2", "2")).diff.rebuild_selector() == "a+");
}

}  // namespace
}  // namespace headwater::lineage
