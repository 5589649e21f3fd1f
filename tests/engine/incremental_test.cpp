#include <doctest/doctest.h>

#include <random>

#include "base/disk_files.h"
#include "base/overlay_files.h"
#include "base/text.h"
#include "engine/engine.h"
#include "tests/engine/facts.h"

namespace headwater::engine::testing {
namespace {

const Options kOptions{.load = {.dialect = "duckdb"}, .compile = true};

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

class Editor {
 public:
  explicit Editor(const Overlays& files)
      : engine_(overlay_files(files), kOptions), snapshot_(engine_.analyze().value()) {}

  /// Gives the names of the models that were analysed again.
  std::string edit(const std::string& path, std::optional<std::string> text) {
    engine_.set_overlay(path, std::move(text));
    snapshot_ = engine_.analyze().value();
    std::vector<std::string> names;
    for (const Name id : snapshot_->analyzed) names.push_back(snapshot_->find_relation(id)->name.str());
    return join(names, " ");
  }

  const SnapshotPtr& snapshot() const { return snapshot_; }

 private:
  Engine engine_;
  SnapshotPtr snapshot_;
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

TEST_CASE("a macro edit re-analyses only its callers") {
  CHECK(Editor(kShop).edit("macros/money.sql",
                           "{% macro dollars(c) %}{{ c }} / 1000{% endmacro %}\n"
                           "{% macro twice(c) %}{{ c }} * 2{% endmacro %}\n") == "apart staged");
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

TEST_CASE("after random edits the results equal those of a fresh engine") {
  for (const std::string sample : {"samples/shop", "samples/plain"}) {
    const std::shared_ptr<const FileSource> disk = disk_files(sample);
    std::vector<std::string> paths = disk->list_files("");
    std::erase_if(paths, [](const std::string& path) {
      return path == "dbt_project.yml" || path == "headwater.yml" || path == "profiles.yml";
    });
    Engine engine(disk, kOptions);
    Overlays overlays;
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same edits.
    for (int step = 0; step < 120; ++step) {
      const std::string& path = paths[random() % paths.size()];
      std::string text(disk->read(path).value()->text());
      const std::size_t at = random() % (text.size() + 1);
      switch (random() % 6) {
        case 0: overlays[path] = text.substr(0, at); break;
        case 1: overlays[path] = text.erase(at, 1 + random() % 8); break;
        case 2: overlays[path] = "\n" + text; break;
        case 3: overlays[path] = std::nullopt; break;
        default: overlays[path] = text; break;
      }
      engine.set_overlay(path, overlays[path]);
      INFO(sample, ", step ", step, ": ", path);
      REQUIRE(describe(*engine.analyze().value()) ==
              describe(*Engine(overlay_files(overlays, disk), kOptions).analyze().value()));
    }
  }
}

TEST_CASE("the results do not depend on the number of threads") {
  for (const std::string sample : {"samples/shop", "samples/mistakes", "samples/plain"}) {
    const auto with_threads = [&](unsigned threads) {
      Options options = kOptions;
      options.threads = threads;
      return describe(*Engine(disk_files(sample), options).analyze().value());
    };
    CHECK(with_threads(1) == with_threads(2));
    CHECK(with_threads(1) == with_threads(8));
  }
}

}  // namespace
}  // namespace headwater::engine::testing
