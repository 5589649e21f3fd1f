#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>

#include "base/disk_files.h"
#include "base/format.h"
#include "frontends/kinds.h"
#include "project/project.h"
#include "tests/engine/editor.h"
#include "tests/engine/facts.h"

namespace headwater::engine::testing {
namespace {

const Overlays kShop = {
    {"dbt_project.yml", "name: shop\nvars: {rate: 2}\n"},
    {"seeds/raw.csv", "id,cents\n1,250\n"},
    {"macros/money.sql",
     "{% macro dollars(c) %}{{ c }} / 100{% endmacro %}\n{% macro twice(c) %}{{ c }} * 2{% endmacro %}\n"},
    {"models/staged.sql", "select id, {{ dollars('cents') }} as amount from {{ ref('raw') }}"},
    {"models/doubled.sql", "select id, {{ twice('amount') }} as amount from {{ ref('staged') }}"},
    {"models/total.sql", "select sum(amount) as total from {{ ref('doubled') }}"},
    {"models/apart.sql", "select {{ dollars('cents') }} * {{ var('rate') }} as fee from {{ ref('raw') }}"},
};

const Overlays kPlain = {
    {"schema.sql", "create table raw (id int, cents int);"},
    {"staged.sql", "select id, cents / 100 as amount from raw"},
    {"total.sql", "select sum(amount) as total from staged"},
};

struct CountedFiles final : FileSource {
  explicit CountedFiles(std::shared_ptr<const FileSource> counted) : files(std::move(counted)) {}

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override {
    if (++reads == failing_read) throw std::bad_alloc();
    return files->read(path);
  }
  std::optional<std::size_t> size(std::string_view path) const override { return files->size(path); }
  std::vector<std::string> list_files(std::string_view folder) const override {
    return files->list_files(folder);
  }
  std::vector<std::string> list_folders(std::string_view folder) const override {
    return files->list_folders(folder);
  }

  std::shared_ptr<const FileSource> files;
  mutable std::atomic<std::size_t> reads = 0;
  std::size_t failing_read = 0;  ///< From 1.
};

TEST_CASE("an edit that keeps a model's columns re-analyses only that model") {
  CHECK(Editor(kShop).edit("models/staged.sql",
                           "-- Paid.\nselect id, cents / 10 as amount from {{ ref('raw') }} where id > 0") ==
        "staged");
  CHECK(Editor(kPlain).edit("staged.sql", "select id, cents / 10 as amount from raw where id > 0") ==
        "staged");
}

TEST_CASE("an edit goes downstream only while columns change") {
  CHECK(Editor(kShop).edit("models/staged.sql",
                           "select id, cents / 100 as amount, 1 as more from {{ ref('raw') }}") ==
        "doubled staged");
}

TEST_CASE("an edit of a ref re-analyses only that model, unless it closes or opens a cycle") {
  Editor editor(kShop);
  CHECK(editor.edit("models/apart.sql", "select amount as fee from {{ ref('total') }}") == "apart");
  const std::string before = describe(*editor.snapshot());

  editor.edit("models/staged.sql", "select 1 as id, 2 as amount from {{ ref('doubled') }}");
  const Name doubled("model.shop.doubled");
  CHECK(std::ranges::contains(editor.snapshot()->analyzed, doubled));
  editor.edit("models/staged.sql", kShop.at("models/staged.sql"));
  CHECK(describe(*editor.snapshot()) == before);
}

TEST_CASE("a ref that does not resolve is looked at again only when the nodes' names change") {
  Overlays files = kShop;
  files["models/lost.sql"] = "select * from {{ ref('gone') }}";
  Editor editor(files);
  CHECK(editor.edit("models/apart.sql", "select 1 as fee") == "apart");
  CHECK(editor.edit("models/gone.sql", "{{ config(enabled=false) }} select 1 as id") == "lost");
  CHECK(editor.snapshot()->diagnostics.at(0).message == "the model `gone` is disabled");
}

TEST_CASE("an edit of a ref re-analyses those that look into the graph, and not those that only pass it on") {
  Overlays files = kShop;
  files["models/counts.sql"] = "select {{ graph.nodes | length if execute else 0 }} as nodes";
  files["models/names.sql"] = "select {{ context.keys() | list | length }} as names";
  CHECK(Editor(files).edit("models/apart.sql", "select 1 as fee") == "apart counts");
}

TEST_CASE("an edit of a temporary function re-analyses only its file") {
  Overlays files = kPlain;
  files["own.sql"] = "create temp macro twice(a) as a * 2; select twice(id) as id from raw";
  CHECK(Editor(files).edit("own.sql",
                           "create temp macro twice(a) as a + a; select twice(id) as id from raw") == "own");
}

TEST_CASE("a macro edit re-analyses only its callers") {
  CHECK(Editor(kShop).edit("macros/money.sql",
                           "{% macro dollars(c) %}{{ c }} / 1000{% endmacro %}\n"
                           "{% macro twice(c) %}{{ c }} * 2{% endmacro %}\n") == "apart staged");
}

TEST_CASE("an allowance puts off the models that were not edited, until a later analysis") {
  Overlays files = kShop;
  files["models/counts.sql"] = "select {{ graph.nodes | length if execute else 0 }} as nodes";
  Engine engine(frontends::kinds(), overlay_files(files), kOptions);
  const auto analyze = [&](const Allowance& allowance) {
    const SnapshotPtr snapshot = engine.analyze(allowance).value();
    return analyzed_names(*snapshot) + (snapshot->is_finished ? "." : "...");
  };
  REQUIRE(analyze({.steps = 0}) == "apart counts doubled staged total.");

  SUBCASE("those downstream") {
    engine.set_overlay("models/staged.sql", "select id, 1.5::real as amount from {{ ref('raw') }}");
    CHECK(analyze({.steps = 1}) == "doubled staged...");
    std::stop_source source;
    source.request_stop();
    CHECK_FALSE(engine.analyze({.stop = source.get_token()}).value()->is_finished);
    CHECK(analyze({}) == "total.");
  }
  SUBCASE("a macro's callers") {
    engine.set_overlay("macros/money.sql",
                       "{% macro dollars(c) %}{{ c }} / 1000{% endmacro %}\n"
                       "{% macro twice(c) %}{{ c }} * 2{% endmacro %}\n");
    CHECK(analyze({.steps = 0}) == "...");
    CHECK(analyze({}) == "apart staged.");
  }
  SUBCASE("one that walks the graph") {
    engine.set_overlay("models/apart.sql", "select 1 as fee");
    CHECK(analyze({.steps = 100}) == "apart...");
    CHECK(analyze({}) == "counts.");
  }
  SUBCASE("but none once a second file is edited") {
    engine.set_overlay("models/apart.sql", "select 1 as fee");
    REQUIRE(analyze({.steps = 0}) == "apart...");
    engine.set_overlay("models/total.sql", "select 1 as total");
    CHECK(analyze({.steps = 0}) == "counts total.");
  }
}

TEST_CASE("an edit of YAML makes only the nodes that it is about again") {
  Overlays files = kShop;
  files["models/schema.yml"] = "models: [{name: staged}]";
  Editor editor(files);
  const project::ProjectPtr before = editor.snapshot()->project;
  CHECK(editor.edit("models/schema.yml", "models: [{name: doubled, description: Twice}]") ==
        "doubled staged");

  std::vector<std::string> remade;
  for (const project::NodePtr& node : editor.snapshot()->project->nodes) {
    if (!std::ranges::contains(before->nodes, node)) remade.push_back(node->name.str());
  }
  CHECK(join(remade, " ") == "doubled staged");
}

TEST_CASE(
    "moving a setting or a hook in YAML moves its finding, and re-analyses only a model with an error "
    "there") {
  const std::string yaml = R"(models:
  - {name: staged, config: {materialized: incremental, unique_key: gone}}
  - {name: doubled, config: {post_hook: "{{ ref('staged') }}"}}
  - {name: total, config: {post_hook: "{{ ref('lost') }}"}})";
  Overlays files = kShop;
  files["models/schema.yml"] = yaml;
  Editor editor(files);
  CHECK(editor.edit("models/schema.yml", "# moved\n" + yaml) == "total");

  std::vector<std::string> places;
  for (const Diagnostic& finding : editor.snapshot()->diagnostics)
    places.push_back(formatted("{} {}", finding.location.start().line, finding.location.text()));
  CHECK(join(places, ", ") == "3 gone, 5 'lost'");
}

TEST_CASE("renaming, adding or removing a source reads no other file, and re-analyses only its readers") {
  Overlays files = kShop;
  files["models/read.sql"] = "select * from {{ source('s', 't') }}";
  const auto disk = std::make_shared<CountedFiles>(overlay_files(files));
  Engine engine(frontends::kinds(), disk, kOptions);
  const auto declare = [&](std::string_view tables) {
    engine.set_overlay("models/a.yml", formatted("sources: [{{name: s, tables: [{}]}}]", tables));
    const SnapshotPtr snapshot = engine.analyze().value();
    return formatted("{}: {} errors", analyzed_names(*snapshot), snapshot->diagnostics.size());
  };
  declare("{name: t}");
  disk->reads = 0;
  CHECK(declare("{name: tt}") == "read: 1 errors");
  CHECK(declare("{name: u}, {name: t}") == "read: 0 errors");
  CHECK(declare("{name: t}") == ": 0 errors");
  CHECK(disk->reads == 0);
}

TEST_CASE("an allowance puts off the statements of a plain project too") {
  Engine engine(frontends::kinds(), overlay_files(kPlain), kOptions);
  REQUIRE(engine.analyze());
  engine.set_overlay("staged.sql", "select id, 1.5::real as amount from raw");
  const SnapshotPtr hurried = engine.analyze({.steps = 0}).value();
  CHECK(analyzed_names(*hurried) == "staged");
  CHECK_FALSE(hurried->is_finished);
  CHECK(analyzed_names(*engine.analyze().value()) == "total");
}

TEST_CASE("in a large project, the search for typos waits for a pause in the typing") {
  std::string tables;
  for (int number = 0; number < 2001; ++number)
    tables += formatted("create table t{} (amount int);\n", number);
  const std::string silenced = "select 1 from outside.t where amuont > 0 -- headwater: ignore[likely-typo]\n";
  Engine engine(frontends::kinds(),
                overlay_files({{"tables.sql", tables},
                               {"a.sql", silenced},
                               {"b.sql", "select 1"},
                               {"headwater.yml", "rules: {unknown-table: off}"}}),
                kOptions);
  REQUIRE(engine.analyze().value()->diagnostics.empty());
  engine.set_overlay("b.sql", "select creaetd as created from outside.t");
  const SnapshotPtr hurried = engine.analyze({.steps = 100}).value();
  CHECK_FALSE(hurried->is_finished);
  CHECK(hurried->diagnostics.empty());
  const SnapshotPtr later = engine.analyze().value();
  CHECK(later->is_finished);
  REQUIRE(later->diagnostics.size() == 1);
  CHECK(later->diagnostics.front().rule.name == "likely-typo");
}

TEST_CASE("work that was put off is not done once the edit is undone") {
  Engine engine(frontends::kinds(), overlay_files(kShop), kOptions);
  REQUIRE(engine.analyze());
  engine.set_overlay("models/staged.sql", "select 1 as other");
  REQUIRE_FALSE(engine.analyze({.steps = 0}).value()->is_finished);
  engine.set_overlay("models/staged.sql", kShop.at("models/staged.sql"));
  CHECK(analyzed_names(*engine.analyze().value()) == "staged");
}

TEST_CASE("a changed function re-analyses only its callers") {
  Overlays files = kPlain;
  files["functions.sql"] = "create macro twice(a) as a * 2";
  files["calls.sql"] = "select twice(id) as id from raw";
  CHECK(Editor(files).edit("functions.sql", "create macro twice(a, b) as a * b") == "calls");
}

TEST_CASE("a file that holds settings too is loaded again") {
  const Overlays files = {{"dbt_project.yml", "name: shop\nmodel-paths: ['.']\nmacro-paths: [../ddl]\n"},
                          {"headwater.yml", "schema_files: [../ddl/raw.sql]"},
                          {"../ddl/raw.sql", "create table s.raw (id int)"},
                          {"sources.yml", "sources: [{name: s, tables: [{name: raw}]}]"},
                          {"staged.sql", "select id from {{ source('s', 'raw') }}"}};
  Editor editor(files);
  REQUIRE(editor.snapshot()->diagnostics.empty());
  editor.edit("../ddl/raw.sql", "create table s.raw (other int)");
  CHECK(label_of(editor.snapshot()->diagnostics.at(0)) == "error[unknown-column]");
  editor.edit("headwater.yml", "");
  CHECK(editor.snapshot()->diagnostics.empty());
}

TEST_CASE("a changed variable re-analyses only its readers") {
  CHECK(Editor(kShop).edit("dbt_project.yml", "name: shop\nvars: {rate: 3}\n") == "apart");
}

TEST_CASE("damage shows downstream and clears again, and the old snapshot stays as it was") {
  Editor editor(kShop);
  const SnapshotPtr before = editor.snapshot();
  const std::string described = describe(*before);
  editor.edit("models/doubled.sql", "select id, amount as amounts from {{ ref('staged') }}");
  REQUIRE(editor.snapshot()->diagnostics.size() == 1);
  CHECK(place_text(editor.snapshot()->diagnostics[0].location) == "models/total.sql:1:12");
  CHECK(describe(*before) == described);

  CHECK(editor.edit("models/doubled.sql", "\n\nselect id, amount as amounts from {{ ref('staged') }}") ==
        "doubled");
  CHECK(place_text(editor.snapshot()->diagnostics.at(0).related.at(0).location) == "models/doubled.sql:3:22");

  editor.edit("models/doubled.sql", kShop.at("models/doubled.sql"));
  CHECK(describe(*editor.snapshot()) == described);
}

TEST_CASE("the analysis after one that threw is whole") {
  const auto disk = std::make_shared<CountedFiles>(overlay_files(kPlain));
  disk->failing_read = kPlain.size();
  Engine engine(frontends::kinds(), disk, kOptions);
  CHECK_THROWS_AS(std::ignore = engine.analyze(), std::bad_alloc);
  CHECK(describe(*engine.analyze().value()) == describe(*Editor(kPlain).snapshot()));
}

TEST_CASE("typing in YAML reads no other file again, and a change on disk has them all read") {
  const auto disk = std::make_shared<CountedFiles>(overlay_files(kShop));
  Engine engine(frontends::kinds(), disk, kOptions);
  engine.set_overlay("models/schema.yml", "");
  REQUIRE(engine.analyze());
  const std::size_t reads_of_a_load = disk->reads.exchange(0);
  CHECK(reads_of_a_load >= kShop.size());

  engine.set_overlay("models/schema.yml", "models: [{name: total, columns: [{name: totl}]}]");
  CHECK(engine.analyze().value()->diagnostics.size() == 1);
  CHECK(disk->reads == 0);

  engine.file_changed("macros");
  REQUIRE(engine.analyze());
  CHECK(disk->reads == reads_of_a_load);
}

TEST_CASE("the results do not depend on the number of threads") {
  for (const std::string sample : {"samples/shop", "samples/mistakes", "samples/plain"}) {
    const auto with_threads = [&](unsigned threads) {
      Options options = kOptions;
      options.threads = threads;
      return describe(*Engine(frontends::kinds(), disk_files(sample), options).analyze().value());
    };
    CHECK(with_threads(1) == with_threads(2));
    CHECK(with_threads(1) == with_threads(8));
  }
}

}  // namespace
}  // namespace headwater::engine::testing
