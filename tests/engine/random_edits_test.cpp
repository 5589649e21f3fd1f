#include <doctest/doctest.h>

#include <array>
#include <map>
#include <random>

#include "base/disk_files.h"
#include "base/format.h"
#include "frontends/kinds.h"
#include "tests/engine/editor.h"
#include "tests/engine/facts.h"

namespace headwater::engine::testing {
namespace {

std::string fill_in(std::string_view pattern, char mark, const std::string& name) {
  std::string text;
  for (const char letter : pattern) text += letter == mark ? name : std::string{letter};
  return text;
}

/// Files, each with the texts that it may have. It starts with the first.
using Versions = std::vector<std::pair<std::string, std::vector<std::string_view>>>;

/// Gives one file another text at each step. The `others` stay as they are.
void edit_at_random(const Versions& versions, Overlays others, int steps) {
  Overlays files = std::move(others);
  for (const auto& [path, texts] : versions) files[path] = std::string(texts.front());
  const Options options{.threads = 1};
  Engine engine(frontends::kinds(), overlay_files(files), options);
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same edits.
  for (int step = 0; step < steps; ++step) {
    const auto& [path, texts] = versions[random() % versions.size()];
    files[path] = std::string(texts[random() % texts.size()]);
    engine.set_overlay(path, files[path]);
    INFO("step ", step, ": ", path, ": ", *files[path]);
    REQUIRE(describe(*engine.analyze().value()) ==
            describe(*Engine(frontends::kinds(), overlay_files(files), options).analyze().value()));
  }
}

/// Analyses with a small allowance, and may then catch up. Tells whether the work is finished.
bool analyze_and_compare(Engine& engine, const Overlays& files, std::mt19937& random) {
  std::stop_source interruption;
  if (random() % 8 == 0) interruption.request_stop();
  SnapshotPtr snapshot = engine.analyze({random() % 4, interruption.get_token()}).value();
  if (!snapshot->is_finished && random() % 2 == 0) snapshot = engine.analyze().value();
  if (snapshot->is_finished) REQUIRE(describe(*snapshot) == describe(*Editor(files).snapshot()));
  return snapshot->is_finished;
}

TEST_CASE("after random edits the results equal those of a fresh engine") {
  for (const std::string sample : {"samples/shop", "samples/plain", "samples/sqlmesh", "samples/dataform"}) {
    const std::shared_ptr<const FileSource> disk = disk_files(sample);
    std::vector<std::string> paths = disk->list_files("");
    std::erase_if(paths, [](const std::string& path) {
      return path == "dbt_project.yml" || path == "headwater.yml" || path == "profiles.yml" ||
             path == "config.yaml" || path == "workflow_settings.yaml";
    });
    Engine engine(frontends::kinds(), disk, kOptions);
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
      REQUIRE(
          describe(*engine.analyze().value()) ==
          describe(*Engine(frontends::kinds(), overlay_files(overlays, disk), kOptions).analyze().value()));
    }
  }
}

TEST_CASE("after random edits of refs and config the results equal those of a fresh engine") {
  const Overlays around = {
      {"dbt_project.yml", "name: shop\nprofile: shop\n"},
      {"models/around.yml",
       "sources: [{name: own, database: db, schema: main, tables: [{name: m0}]}]\n"
       "exposures: [{name: board, type: dashboard, depends_on: [ref('m1')]}]\n"},
      {"profiles.yml", "shop: {target: dev, outputs: {dev: {type: duckdb, path: db.duckdb}}}\n"},
      {"models/edges.sql",
       "select 1 as id{% for node in (graph.nodes.values() if execute else []) %}"
       ", 1 as {{ node.name }}_{{ node.depends_on.nodes | length }}{% endfor %}"},
      {"models/hard_coded.sql", "select * from main.m2"},
      {"tests/positive.sql", "select * from {{ ref('m3') }} where id < 0"},
  };
  constexpr std::array<std::string_view, 7> kConfigs = {"",
                                                        "",
                                                        "",
                                                        "{{ config(tags='a') }}",
                                                        "{{ config(materialized='ephemeral') }}",
                                                        "{{ config(enabled=false) }}",
                                                        "{{"};
  constexpr std::array<std::string_view, 8> kQueries = {
      "select 1 as id",
      "select * from {{ ref('@') }}",
      "select id, 1 as from_@ from {{ ref('@') }}",
      "select * from {{ ref('@x') }}",
      "select * from {{ ref('hard_coded') }}",
      "select * from {{ source('own', 'm0') }}",
      "select * from main.@",
      "select 1 as id {% if var('unset') %} from {{ ref('@') }} {% endif %}"};

  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same edits.
  const auto model = [&] { return formatted("m{}", random() % 4); };
  std::map<std::string, std::string_view> configs;
  Overlays files = around;
  for (int number = 0; number < 4; ++number) files[formatted("models/m{}.sql", number)] = "select 1 as id";
  Editor editor(files);
  Engine hurried(frontends::kinds(), overlay_files(files), kOptions);
  std::string path;
  bool is_finished = true;
  for (int step = 0; step < 1500; ++step) {
    if (is_finished || random() % 4 == 0) path = "models/" + model() + ".sql";
    std::string_view& config = configs[path];
    if (random() % 4 == 0) config = kConfigs[random() % kConfigs.size()];
    std::string text(config);
    const std::string other = model();
    text += fill_in(kQueries[random() % kQueries.size()], '@', other);
    files[path] = text;
    editor.edit(path, text);
    INFO("step ", step, ": ", path, ": ", text);
    REQUIRE(describe(*editor.snapshot()) == describe(*Editor(files).snapshot()));
    hurried.set_overlay(path, text);
    is_finished = analyze_and_compare(hurried, files, random);
  }
}

TEST_CASE("after random edits of what describes the sources the results equal those of a fresh engine") {
  const Versions versions = {
      {"headwater-sources.json",
       {R"({"version": 1, "dialect": "duckdb", "tables": []})",
        R"({"version": 1, "dialect": "duckdb", "tables": [{"schema": "port", "name": "boats", "read_as": [],
            "in_order": true, "columns": [["length", "INTEGER"]]}]})",
        R"({"version": 1, "dialect": "duckdb", "tables": [{"schema": "port", "name": "boats", "read_as": [],
            "in_order": true, "columns": [["length", "DATE"], ["rig", "VARCHAR"]]}]})",
        "{"}},
      {"data/crew.csv", {"name,age\na,1\n", "name,rank\na,1\n", "1,2\n"}},
      {"models/boats.sql", {"select * from port.boats", "select lenght as length, rig from port.boats"}},
      {"models/crew.sql", {"select age from 'data/crew.csv'", "select * from read_csv('data/crew.csv')"}},
  };
  edit_at_random(versions, {{"headwater.yml", "dialect: duckdb"}}, 100);
  edit_at_random(versions,
                 {{"headwater.yml", "dialect: duckdb"},
                  {"dbt_project.yml", "name: shop"},
                  {"models/port.yml",
                   "sources: [{name: port, tables: [{name: boats, columns: [{name: rig}]},"
                   " {name: hands, meta: {external_location: data/crew.csv}}]}]"},
                  {"models/both.sql",
                   "select rig, age from {{ source('port', 'boats') }}, {{ source('port', 'hands') }}"}},
                 100);
}

TEST_CASE("after random edits around a model's other branches the results equal those of a fresh engine") {
  const Versions versions = {
      {"seeds/rigs.csv", {"rig\nsloop\n", "rig\nketch\n", "rig\nsloop\nyawl\n"}},
      {"macros/crew.sql",
       {"{% macro crew() %}{% endmacro %}",
        "{% macro crew() %}{% if var('wide', false) %}, 1 as crew{% endif %}{% endmacro %}"}},
      {"models/boats.sql",
       {"select 1 as id {{ crew() }}", "select 1 as id {% if var('wide', false) %}, 1 as crew{% endif %}",
        "select 1 as id {% if run_query('select 1') %}, 1 as a{% else %}, 2 as a{% endif %}"}},
      {"models/days.sql",
       {"{{ config(materialized='table') }} select 1 as day",
        "{{ config(materialized='table', partition_by={'field': 'day'}, require_partition_filter=true) }} "
        "select 1 as day"}}};
  edit_at_random(
      versions,
      {{"dbt_project.yml", "name: shop\nprofile: shop\n"},
       {"profiles.yml", "shop: {target: dev, outputs: {dev: {type: bigquery, project: p, dataset: d}}}\n"},
       {"models/fleet.sql", "select id from {{ ref('boats') }}"},
       {"models/wide.sql", "select id {% if var('wide', false) %}, crew{% endif %} from {{ ref('fleet') }}"},
       {"models/scan.sql", "{{ config(materialized='table') }} select day from {{ ref('days') }}"},
       {"models/pivot.sql",
        "select {% for row in run_query('select rig from ' ~ ref('rigs')) %}1 as {{ row[0] }}, {% endfor %}0 "
        "as n"}},
      60);
}

TEST_CASE(
    "after random edits of tests, hooks and the semantic layer the results equal those of a fresh engine") {
  const Versions versions = {
      {"models/boats.sql",
       {"select 1 as id, 2 as crew", "select 1 as id", "\nselect 1 as id, 'a' as crew",
        "{{ config(enabled=false) }}select 1 as id",
        "{{ config(materialized='table', post_hook='alter table {{ this }} drop crew') }}select 1 id, 2 crew",
        "{{ config(group='deck', pre_hook='{{ count_crew() }}') }}select 1 as id, 2 as crew",
        "{{ config(materialized='mirror') }}select 1 as id, 2 as crew"}},
      {"macros/all.sql",
       {"{% test holds(model, that) %}select 1 from {{ model }} where {{ that }}{% endtest %}", "",
        "\n{% test holds(model, that) %}select nothing from {{ model }}{% endtest %}",
        "{% test holds(model) %}select 1{% endtest %}",
        "{% test not_null(model, column_name) %}select no{% endtest %}",
        "{% macro count_crew() %}select count(crew) from {{ ref('rigs') }}{% endmacro %}",
        "{% materialization mirror, default %}{% endmaterialization %}"}},
      {"models/tests.yml",
       {"models: [{name: boats, data_tests: [{holds: {that: crew > 0}}]}]", "",
        "\nmodels: [{name: boats, data_tests: [{holds: {that: crew > 0}}]}]",
        "models: [{name: boats, columns: [{name: crew, data_tests: [not_null, not_null]}]}]",
        "models: [{name: boats, columns: [{name: id, data_tests: [{unique: {config: {where: crew > 1}}}]}]}]",
        "models: [{name: boast}]", "models: [{name: boats, description: '{{ doc(\"hull\") }}'}]"}},
      {"models/others.yml",
       {("unit_tests: [{name: u, model: fleet, given: [{input: ref('boats'), rows: [{crew: 1}]}], "
         "expect: {rows: [{id: 1}]}}]"),
        "", "groups: [{name: deck, owner: {name: a}}]",
        "macros: [{name: count_crew, description: '{{ doc(\"hull\") }}'}]",
        ("semantic_models: [{name: hulls, model: ref('boats'), config: {group: deck}, "
         "measures: [{name: hands, agg: sum, expr: crew}]}]")}},
      {"models/metrics.yml",
       {"", "metrics: [{name: all_hands, label: Hands, type: simple, type_params: {measure: hands}}]",
        "groups: [{name: deck, owner: {name: a}}]"}},
      {"models/docs.md", {"", "{% docs hull %}A hull.{% enddocs %}", "{% docs hull %}"}},
      {"seeds/rigs.csv", {"crew\n1\n", "rig\nsloop\n"}},
      {"dbt_project.yml",
       {"name: shop\nprofile: shop\n",
        "name: shop\nprofile: shop\non-run-end: select crew from {{ ref('boats') }}\n"}}};
  edit_at_random(versions,
                 {{"profiles.yml", "shop: {target: dev, outputs: {dev: {type: duckdb}}}\n"},
                  {"models/fleet.sql", "select id, crew from {{ ref('boats') }}"}},
                 600);
}

TEST_CASE("after random edits of YAML, macros and SQL the results equal those of a fresh engine") {
  // The first text of each file is the one that it starts with. `@` is any model.
  const Versions versions = {
      {"models/a.yml",
       {"models: [{name: m0, description: '{{ doc(\"note\") }}', columns: [{name: id, tests: [not_null]}]}]",
        "\nmodels: [{name: m0, columns: [{name: idd}]}, {name: m1, description: Second}]",
        "models:\n- name: m0\n  columns:\n  - name: idd  # headwater: ignore[stale-yaml-column]\n",
        "models: [{name: @, config: {alias: moved}}]", "models: [{name: m0, config: {enabled: false}}]",
        "models: [{name: m0, access: private, group: own}]", "models: [{name: m0, versions: [{v: 1}]}]",
        "models: [{name: m0, config: {tags: '{{ var(\"unset\") }}'}}]",
        "models: [{name: m0, config: {contract: {enforced: true}}, columns: [{name: id, data_type: date}]}]",
        "models: [{name: m1, config: {post-hook: '{{ ref(\"@\") }}'}}]",
        "models: [{name: m0, columns: [{name: id, tags: [pii], tests: [unique]}]}]",
        "models: [{name: @, config: {unique_key: id}, columns: [{name: id, tags: [secret]}]}]",
        "models: [{name: m1, config: {post-hook: '{{ ref(\"gone\") }}'}}]",
        "\nmodels: [{name: m1, config: {post-hook: '{{ ref(\"gone\") }}'}}]", "models: [{name: gone", ""}},
      {"models/b.yml",
       {"seeds: [{name: raw}]", "seeds: [{name: raw, config: {column_types: {id: date}}}]",
        "seeds: [{name: raw, config: {delimiter: ab}}]", "\n\nseeds: [{name: raw, config: {delimiter: ';'}}]",
        "models: [{name: m2, columns: [{name: id, tests: [{relationships: {to: ref('m1'), field: more}}]}]}]",
        "models: [{name: py, description: Python}]\ndata_tests: [{name: positive, config: {enabled: false}}]",
        "snapshots: [{name: blocked, config: {strategy: check, check_cols: all, unique_key: id}}]",
        "snapshots: [{name: kept, relation: ref('@'), config: {strategy: check, unique_key: id}}]"}},
      {"models/sources.yml",
       {"sources: [{name: s, tables: [{name: t, columns: [{name: id, data_type: int}]}]}]",
        "\nsources: [{name: s, tables: [{name: t, columns: [{name: id, tests: [not_null]}]}]}]",
        "sources: [{name: s, tables: [{name: t, columns: [{name: other, data_type: date}]}]}]",
        "sources: [{name: s, quoting: {identifier: false}, tables: [{name: t, columns: [{name: id}]}]}]",
        "sources: [{name: s, tables: [{name: t, config: {enabled: false}}]}]",
        "\n\nsources: [{name: s, tables: [{name: t, config: {enabled: false}}]}]",
        "sources: [{name: s, tables: [{name: t, columns: [{name: id, tags: [pii], tests: [unique]}]}]}]",
        "sources: [{name: s, tables: [{name: tt}]}]", "sources: [{name: ss, tables: [{name: t}]}]",
        "sources: [{name: s, tables: [{name: u}, {name: t, columns: [{name: id}]}, {name: m0}]}]",
        "sources: [{name: s, tables: [{name: t}, {name: t}]}]", "sources: [{name: s, tables: [", "",
        "sources: [{name: s, schema: main, tables: [{name: t, identifier: @}]}]"}},
      {"models/exposures.yml",
       {"exposures: [{name: board, depends_on: [ref('gone')]}]", "", "exposures: [{name: one}, {name: two}]",
        "exposures: [{name: board, depends_on: [ref('@')]}]",
        "exposures: [{name: board, depends_on: [\"source('s', 't')\"]}]"}},
      {"macros/pick.sql",
       {"{% macro pick() %}id{% endmacro %}", "{% macro pick() %}1 as more, id{% endmacro %}",
        "{% macro pick() %}nothing{% endmacro %}", "\n\n{% macro pick() %}nothing{% endmacro %}",
        "{% macro pick() %}nothing -- headwater: ignore[unknown-column]\n{% endmacro %}",
        "{% macro pick() %}(select 1 from {{ ref('@') }}) as id{% endmacro %}", "{% macro pick() %}{{", ""}},
      {"macros/names.sql",
       {"", "",
        "{% macro generate_alias_name(alias, node) %}{{ node.name }}{{ node.description }}{% endmacro %}",
        "{% macro generate_alias_name() %}{% endmacro %}",
        "\n{% macro generate_alias_name() %}{% endmacro %}"}},
      {"headwater.yml",
       {"complete_sources: [s]", "", "complete_sources: [s]\ntags: {pii: {forbidden_in: [models/m1.sql]}}",
        "rules: {undocumented-column: warning, join-fan-out: off}", "schema_files: [ddl.sql]"}},
      {"ddl.sql",
       {"create table s.t (id int primary key)", "\ncreate table s.t (id int)",
        "create table s.t (id int, id int)"}},
      {"models/m0.sql",
       {"select id from {{ source('s', 't') }}", "select distinct id from {{ source('s', 't') }}",
        "{{ config(materialized='incremental') }}select id from {{ source('s', 't') }}"
        "{% if is_incremental() %} where id > (select max(id) from {{ this }}){% endif %}",
        "select {{ pick() }} from {{ ref('raw') }}"}},
      {"models/m1.sql",
       {"select {{ pick() }} from {{ ref('m0') }}", "select 1 as id from {{ ref('m0') }}, {{ ref('raw') }}",
        "select 1 as id from {{ ref('raw') }}, {{ ref('m0') }}", "select * from {{ ref('gone') }}"}},
      {"models/m2.sql",
       {"select * from s.t", "select * from main.raw",
        "select 1 as id{% for c in adapter.get_columns_in_relation(api.Relation.create('db', 's', 't')) %}"
        ", 1 as has_{{ c.name }}{% endfor %}",
        "select 1 as id, '{{ graph.nodes.values() | map(attribute='description') | join if execute }}' s"}}};
  Overlays files = {
      {"dbt_project.yml", "name: shop\nprofile: shop\n"},
      {"profiles.yml", "shop: {target: dev, outputs: {dev: {type: duckdb, path: db.duckdb}}}\n"},
      {"seeds/raw.csv", "id,more\n1,2\n"},
      {"models/notes.md", "{% docs note %}First{% enddocs %}"},
      {"models/py.py", "def model(dbt, session):\n    dbt.config(alias='snake')\n    return dbt.ref('m0')\n"},
      {"snapshots/blocked.sql", "{% snapshot blocked %}select id from {{ ref('m1') }}{% endsnapshot %}"},
      {"tests/positive.sql", "select * from {{ ref('m0') }} where id < 0"}};
  for (const auto& [path, texts] : versions) files[path] = texts.front();

  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same edits.
  Engine engine(frontends::kinds(), overlay_files(files), kOptions);
  std::size_t file = 0;
  bool is_finished = true;
  for (int step = 0; step < 3000; ++step) {
    std::string edits;
    for (std::size_t count = 1 + random() % 4 / 3; count > 0; --count) {
      if (is_finished || random() % 4 == 0) file = random() % versions.size();
      const auto& [path, texts] = versions[file];
      const std::string model = formatted("m{}", random() % 3);
      // Most texts break something, which would hide the rest if they all stood at once.
      const std::string text = fill_in(texts[random() % 2 == 0 ? 0 : random() % texts.size()], '@', model);
      engine.set_overlay(path, files[path] = text);
      edits += formatted("\n{}: {}", path, text);
    }
    INFO("step ", step, edits);
    is_finished = analyze_and_compare(engine, files, random);
  }
}

TEST_CASE("after random edits of plain statements the results equal those of a fresh engine") {
  // Those in one row keep a file's shape. `#` is the file's own table, and `@` any.
  const std::vector<std::vector<std::string_view>> shapes = {
      {"create view # as select 1 as id", "create view # as select * from @",
       "create view # as select id, 1 as from_@ from @", "create view # as select nothing from @"},
      {"create table # as select * from @", "create table # as select 1 as id, 2 as more"},
      {"create table # (id int)", "create table # (id int primary key)", "create table # (id int, more int)"},
      {"select * from @", "select more from @", "select * from @x"},
      {"create table # (id int); insert into t0 select * from @",
       "create table # (id int); insert into t0 values (1)"},
      {"alter table t1 add column more int", "alter table t1 rename to #"},
      {"create temp table t2 as select * from @; create table # as select * from t2"},
      {"use main; create view # as select * from @", "use other; create view # as select * from @"},
      {"create macro twice(a) as a * 2", "create macro twice(a, b) as a * b",
       "select twice(id) as id from @"},
      {"create temp macro twice(a) as a; select twice(id) as id from @",
       "create temp macro twice() as 2; select twice(id) as id from @"},
      {"", "select from from"}};

  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): every run makes the same edits.
  std::array<std::size_t, 5> shape_of_file{};
  Overlays files;
  for (std::size_t file = 0; file < shape_of_file.size(); ++file) files[formatted("t{}.sql", file)] = "";
  Editor editor(files);
  Engine hurried(frontends::kinds(), overlay_files(files), kOptions);
  std::size_t file = 0;
  bool is_finished = true;
  for (int step = 0; step < 1500; ++step) {
    if (is_finished || random() % 4 == 0) file = random() % shape_of_file.size();
    if (random() % 4 == 0) shape_of_file[file] = random() % 2 == 0 ? 0 : random() % shapes.size();
    const std::vector<std::string_view>& texts = shapes[shape_of_file[file]];
    const std::string own = formatted("t{}", file);
    const std::string other = formatted("t{}", random() % shape_of_file.size());
    const std::string text = fill_in(fill_in(texts[random() % texts.size()], '#', own), '@', other);
    files[own + ".sql"] = text;
    editor.edit(own + ".sql", text);
    INFO("step ", step, ": ", own, ": ", text);
    REQUIRE(describe(*editor.snapshot()) == describe(*Editor(files).snapshot()));
    hurried.set_overlay(own + ".sql", text);
    is_finished = analyze_and_compare(hurried, files, random);
  }
}

}  // namespace
}  // namespace headwater::engine::testing
