#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/format.h"
#include "lineage/coverage.h"
#include "lineage/cut.h"
#include "lineage/naming.h"
#include "lineage/walk.h"
#include "tests/lineage/sketch.h"

namespace headwater::lineage {
namespace {

std::string above(const Graph& graph, std::string_view column) {
  return spelled(graph, upstream_of(graph, place(graph, column)));
}

std::string below(const Graph& graph, std::string_view column) {
  const ColumnId start = place(graph, column);
  return spelled(graph, Downstream(graph).reach({&start, 1}));
}

Graph chain() {
  return graph_of({Sketch("a").column("x").column("y").column("z"),
                   Sketch("b").column("x", {"a:x"}).column("z", {"a:z"}).filter("a:y"),
                   Sketch("c").column("x", {"b:x"})});
}

TEST_CASE("a value reaches columns, and a filter reaches whole relations") {
  CHECK(below(chain(), "a:x") == "b:x c:x");
  CHECK(below(chain(), "a:y") == "b c");
  CHECK(above(chain(), "c:x") == "a:x b:x");
}

TEST_CASE("a partial model and an exposure may read any column of their parents") {
  const Graph graph =
      graph_of({Sketch("a").column("x").column("y"), Sketch("b").column("x", {"a:x"}).partial(),
                Sketch("e", RelationKind::kExposure).star("a")});
  CHECK(below(graph, "a:y") == "b e");
}

TEST_CASE("a walk ends though a model reads itself") {
  const Graph graph = graph_of({Sketch("a").column("x", {"a:x", "raw:x"})});
  CHECK(above(graph, "a:x") == "a:x raw:x");
  CHECK(graph.nodes[0].parents.size() == 1);
}

TEST_CASE("an assumed column leads through a chain of stars to the undeclared table") {
  const Graph graph = graph_of(
      {Sketch("a").star("raw"), Sketch("b").star("a", "old_"), Sketch("c").column("n", {"b:old_n"})});
  CHECK(above(graph, "c:n") == "a:n b:old_n raw:n");
  CHECK(graph.relation(place(graph, "raw").node).kind == RelationKind::kTable);
}

TEST_CASE("a star passes an assumed column on only when asked to") {
  const auto columns = [](Assume assume) {
    return all_columns(graph_of({Sketch("a").column("n", {"raw:n"}), Sketch("b").star("raw")}, assume));
  };
  CHECK(columns(Assume::kRead) == "a:n raw:n");
  CHECK(columns(Assume::kReadOrPassed) == "a:n b:n raw:n");
}

TEST_CASE("stars that double the columns at every step stop at a limit") {
  std::vector<RelationPtr> relations = {Sketch("m0").star("raw"), Sketch("reader").column("n", {"raw:n"})};
  for (int step = 1; step <= 30; ++step) {
    const std::string parent = formatted("m{}", step - 1);
    relations.push_back(Sketch(formatted("m{}", step)).star(parent, "l").star(parent, "r"));
  }
  const Graph graph = build_graph(relations, Assume::kReadOrPassed);
  CHECK(graph.nodes[place(graph, "m3").node].columns.size() == 8);
  CHECK(graph.nodes[place(graph, "m30").node].columns.size() <= 2000);
}

TEST_CASE("a trace keeps the path and what filters it, with its edges renumbered") {
  const Graph whole = chain();
  const Graph cut = cut_to_trace(whole, {.start = place(whole, "b:z"), .downstream = false});
  CHECK(all_columns(cut) == "a:y a:z b:z");
  CHECK(above(cut, "b:z") == "a:z");
  CHECK(below(cut, "a:y") == "b");
}

TEST_CASE("the rim of a selection has only the columns that are read, and no edges") {
  const Graph cut = cut_to_selection(chain(), [](const Relation& relation) { return relation.id == "c"; });
  CHECK(all_columns(cut) == "b:x c:x");
  CHECK(above(cut, "c:x") == "b:x");
  CHECK_FALSE(cut.nodes[0].selected);
}

TEST_CASE("a short name is the least that tells relations apart") {
  const Graph graph =
      graph_of({Sketch("model.one.dates").column("a.b"), Sketch("model.two.dates"),
                Sketch("model.one.orders"), Sketch("source.one.raw.orders", RelationKind::kSource)});
  CHECK(short_names(graph) == std::vector<std::string>{"one.dates", "orders", "two.dates", "raw.orders"});
  CHECK(find_column(graph, "ONE.dates.A.b").value() == place(graph, "model.one.dates:a.b"));
  CHECK(find_column(graph, "dates.a").error() == "`dates` could mean `model.one.dates`, `model.two.dates`");
}

TEST_CASE("the source that feeds the most untyped columns comes first") {
  const Graph graph =
      graph_of({Sketch("a").column("x", {"small:x"}).column("y", {"wide:y"}).filter("filter:z"),
                Sketch("b").column("y", {"a:y"})});
  const std::vector<Gain> gains = gains_of_declaring(graph, [](const Relation&) { return true; });
  REQUIRE(gains.size() == 2);
  CHECK(graph.relation(gains[0].source).id == "wide");
  CHECK(gains[0].columns == 2);
}

}  // namespace
}  // namespace headwater::lineage
