#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/text.h"
#include "frontends/dbt/config.h"
#include "tests/frontends/dbt/fixture.h"

namespace headwater::dbt::testing {
namespace {

std::string ids(const Project& project) {
  std::vector<std::string> all;
  all.reserve(project.nodes.size());
  for (const NodePtr& node : project.nodes) all.push_back(node->id.str());
  std::ranges::sort(all);
  return join(all, " ");
}

TEST_CASE("a file's folder and extension, in any letter case, decide what it is") {
  const ProjectPtr project = load({{"models/old marts/Größe.SQL", "select 1"},
                                   {"models/scores.py", "def model(dbt, session): pass"},
                                   {"models/raw.YAML", "sources: [{name: raw, tables: [{name: t}]}]"},
                                   {"models/empty.yml", ""},
                                   {"models/#backup.sql", ""},
                                   {"seeds/codes.CSV", "a\n"},
                                   {"analyses/look.sql", ""},
                                   {"tests/positive.sql", ""},
                                   {"tests/generic/even.sql", ""},
                                   {"target/compiled.sql", ""}});
  CHECK(ids(*project) ==
        "analysis.shop.look model.shop.Größe model.shop.scores seed.shop.codes source.shop.raw.t "
        "test.shop.positive");
  CHECK(project->root().macro_files.size() == 1);
  CHECK(describe(project->diagnostics).empty());
}

TEST_CASE("paths may be moved, may leave the project, and may be ignored") {
  const ProjectPtr project = load(
      {{"dbt_project.yml", "name: shop\nmodel-paths: [./sql/, ../common]\npackages-install-path: vendor"},
       {".dbtignore", "\uFEFFwip/\r\n"},
       {"sql/a.sql", ""},
       {"sql/wip/b.sql", ""},
       {"../common/c.sql", ""},
       {"models/d.sql", ""},
       {"vendor/dbt-extras/dbt_project.yml", "name: extras"},
       {"vendor/dbt-extras/models/e.sql", ""}});
  CHECK(ids(*project) == "model.extras.e model.shop.a model.shop.c");
}

TEST_CASE("configs merge from the package, its YAML, its SQL and the root project, in that order") {
  const ProjectPtr project = load(
      {{"dbt_project.yml", "name: shop\nmodels: {extras: {+alias: root, +tags: r}}"},
       {"dbt_packages/extras/dbt_project.yml",
        "name: extras\nmodels: {+tags: p, extras: {+schema: package, +meta: {a: 1}, other: {+tags: no}}}"},
       {"dbt_packages/extras/models/m.yml", "models: [{name: m, config: {schema: yaml, meta: {b: 2}}}]"},
       {"dbt_packages/extras/models/m.sql", ""}});
  CHECK(final_config(node_of(*project, "model.extras.m"), {{"alias", "sql"}, {"tags", "s"}}).dump() ==
        R"({"tags":["p","s","r"],"meta":{"a":1,"b":2},"schema":"yaml","alias":"root"})");
}

TEST_CASE("a var comes from the flag, the root's scope for the package, the root, then the package") {
  const ProjectPtr project = load(
      {{"dbt_project.yml", "name: shop\nvars: {a: root, b: root, c: root, extras: {a: scope, b: scope}}"},
       {"dbt_packages/extras/dbt_project.yml", "name: extras\nvars: {a: own, b: own, c: own, d: own}"}},
      {.dialect = "duckdb", .vars = "{a: flag}"});
  const Json& vars = *project->find_package(Name("extras"))->vars;
  CHECK(Json({vars["a"], vars["b"], vars["c"], vars["d"]}).dump() == R"(["flag","scope","root","own"])");
  CHECK_FALSE(project->root().vars->contains("d"));
}

TEST_CASE("only a package that is not there gets a warning, which holds no token") {
  const ProjectPtr project = load({{"packages.yml",
                                    "packages:\n"
                                    "  - {package: someone/dbt-audit-helper, version: 1.0.0}\n"
                                    "  - local: ../\n"
                                    "  - git: https://token@example.com/someone/gone.git\n"},
                                   {"../dbt_project.yml", "name: parent"},
                                   {"dbt_packages/audit_helper/dbt_project.yml", "name: audit_helper"}});
  CHECK(project->packages.size() == 3);
  CHECK(describe(project->diagnostics) ==
        "packages.yml:4: warning[missing-package]: the package `someone/gone` is not installed, so what uses "
        "it "
        "is not checked");
}

TEST_CASE("a value of the wrong shape costs only itself") {
  const ProjectPtr project = load({{"models/a.yml",
                                    "models: []\n"
                                    "sources:\n"
                                    "  - name: raw\n"
                                    "    tables:\n"
                                    "      - {name: t, columns: null}\n"
                                    "      - {name: u, columns: id}\n"}});
  CHECK(ids(*project) == "source.shop.raw.t source.shop.raw.u");
  CHECK(describe(project->diagnostics) ==
        "models/a.yml:5: error[invalid-project]: `columns` has no value\n"
        "models/a.yml:6: error[invalid-project]: `columns` must be a list, not a single value");
}

TEST_CASE("the refs of a Python model are found in its code, not in its comments or strings") {
  const ProjectPtr project = load({{"models/scores.py",
                                    "# dbt.ref('a')\n"
                                    "'''dbt.ref('b')'''\n"
                                    "def model(dbt, session):\n"
                                    "    dbt.config(enabled=False)\n"
                                    "    return dbt.ref(\"c\", v=2).join(dbt.source('raw', 'd'))\n"}});
  const Node& node = node_of(*project, "model.shop.scores");
  REQUIRE(node.references.size() == 2);
  CHECK(node.references[0].version == "2");
  CHECK(node.references[1].name.text() == "d");
  CHECK(node.config->dump() == R"({"enabled":false})");
}

TEST_CASE("a misspelt setting is a warning, and one that names no file stops the load") {
  const ProjectPtr project = load({{"headwater.yml", "exlude: [a]"}});
  REQUIRE(project->diagnostics.size() == 1);
  CHECK(project->diagnostics.front().help == "did you mean `exclude`?");
  CHECK(try_load({{"headwater.yml", "schema_files: [ddl]"}}, {.dialect = "duckdb"}).error().message ==
        "`ddl` names no SQL file");
}

}  // namespace
}  // namespace headwater::dbt::testing
