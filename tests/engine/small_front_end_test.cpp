#include "tests/engine/small_front_end.h"

#include <doctest/doctest.h>

#include "base/format.h"
#include "engine/inspector.h"
#include "tests/engine/editor.h"
#include "tests/engine/facts.h"

// What the engine does for a front end that it has never heard of.

namespace headwater::engine::testing {
namespace {

const std::vector<Registration> kKinds = {small_front_end()};

std::shared_ptr<const FileSource> small_project(Overlays files) {
  files["small.txt"] = "";
  return overlay_files(std::move(files));
}

SnapshotPtr analyze_files(Overlays files) {
  return Engine(kKinds, small_project(std::move(files)), kOptions).analyze().value();
}

std::string findings_of(const SnapshotPtr& snapshot) {
  std::vector<std::string> findings;
  for (const Diagnostic& finding : snapshot->diagnostics)
    findings.push_back(formatted("{} {}", place_text(finding.location), finding.rule.name));
  return join(findings, ", ");
}

const lineage::Relation& relation_of(const SnapshotPtr& snapshot, std::string_view name) {
  return *snapshot->find_relation(Name(name));
}

TEST_CASE("each variant of a unit is checked, and feeds its relation") {
  const SnapshotPtr snapshot = analyze_files(
      {{"a.small",
        "model duckdb z\nselect id from z\n====\nselect idd as id from z\n====\nselect di as id from z"},
       {"z.small", "model duckdb\nselect 1 as id"}});
  CHECK(findings_of(snapshot) == "a.small:4:8 unknown-column, a.small:6:8 unknown-column");
  CHECK(relation_of(snapshot, "a").feeds.size() == 3);
}

TEST_CASE("a hook may be several statements, and a model may not") {
  const std::string statements = " duckdb z\ndelete from z where id = 1;\nupdate z set id = idd";
  const SnapshotPtr snapshot = analyze_files({{"hook.small", "hook" + statements},
                                              {"model.small", "model" + statements},
                                              {"z.small", "model duckdb\nselect 1 as id"}});
  CHECK(findings_of(snapshot) == "hook.small:3:19 unknown-column");
  CHECK(relation_of(snapshot, "model").status == lineage::Status::kPartial);
}

TEST_CASE("each unit is read in its own dialect, and types do not cross from one to another") {
  const SnapshotPtr snapshot =
      analyze_files({{"a.small", "model bigquery\nselect safe_cast('1' as int64) as `Id`"},
                     {"b.small", "model postgres a\nselect id, 1::int2 as own from a"},
                     {"c.small", "model postgres a\nselect idd from a"},
                     {"d.small", "model bigquery a\nselect id from a"}});
  CHECK(findings_of(snapshot) == "c.small:2:8 unknown-column");
  CHECK(relation_of(snapshot, "b").schema->columns[0].type.is_unknown());
  CHECK(relation_of(snapshot, "b").schema->columns[1].type.spelling() == "smallint");
  CHECK(relation_of(snapshot, "d").schema->columns[0].type.spelling() == "INT64");
}

TEST_CASE("every member of a cycle fails, and the first says why") {
  const SnapshotPtr snapshot =
      analyze_files({{"a.small", "model duckdb b\nselect 1"}, {"b.small", "model duckdb a\nselect 1"}});
  CHECK(findings_of(snapshot) == "a.small:1:1 dependency-cycle");
  CHECK(relation_of(snapshot, "b").status == lineage::Status::kFailed);
}

TEST_CASE("an exception of a front end costs only its own unit") {
  const SnapshotPtr snapshot = analyze_files(
      {{"a.small", "model duckdb\nthrow"}, {"b.small", "model duckdb a\nselect anything from a"}});
  CHECK(findings_of(snapshot) == "a.small:1:1 internal-error");
  CHECK(relation_of(snapshot, "b").status == lineage::Status::kComplete);
}

TEST_CASE("a front end that only reports its reads is incremental, and can be inspected") {
  Engine engine(kKinds,
                small_project({{"a.small", "model duckdb\nselect 1 as id"},
                               {"b.small", "model duckdb a\nselect * from a"},
                               {"c.small", "model duckdb b\nselect 1 as own from b"},
                               {"d.small", "model duckdb c\nselect * from c"}}),
                kOptions);
  REQUIRE(engine.analyze());
  engine.set_overlay("a.small", "model duckdb\nselect 1 as id, 2 as more");
  const SnapshotPtr snapshot = engine.analyze().value();
  CHECK(analyzed_names(*snapshot) == "a b c");

  const Inspection newer =
      snapshot->inspector->inspect(make_source_file("c.small", "model duckdb b\nselect * from b"));
  CHECK(newer.statements.at(0).bound->schema->columns.at(1).name == "more");
}

}  // namespace
}  // namespace headwater::engine::testing
