import json
import shutil
import subprocess

import pytest
from cli_projects import ROOT, by_name

SETTINGS = {"workflow_settings.yaml": "defaultProject: p\ndefaultDataset: d\n"}
BASE = {"definitions/base.sqlx": 'config { type: "table" }\nselect 1 as id, 2 as fare'}
VIEW = 'config { type: "view" }\n'


@pytest.fixture
def sample(empty):
    shutil.copytree(ROOT / "samples/dataform", empty.folder, dirs_exist_ok=True)
    return empty


@pytest.fixture
def form(empty):
    return empty.write(SETTINGS | BASE)


def places(project):
    return [
        f"{each['file']}:{each['line']}:{each['column']} {each['severity']} {each['rule']}"
        for each in project.findings()
    ]


@pytest.mark.parametrize("settings", ["", "namePrefix: dev\ndatasetSuffix: mine\n"])
def test_the_sample_is_what_dataform_compiles(sample, settings):
    def name(target):
        return ".".join(target[key] for key in ("database", "schema", "name"))

    sample.edit("workflow_settings.yaml", "vars:", settings + "vars:")
    (sample.folder / "definitions/large_ports.sql").write_text("select 1 as port")
    shutil.copytree(ROOT / "node_modules/@dataform/core", sample.folder / "node_modules/@dataform/core")
    command = [ROOT / "node_modules/.bin/dataform", "compile", "--json", "--timeout", "2m"]
    graph = json.loads(subprocess.run(command, check=True, timeout=300, **sample.options()).stdout)
    actions = [
        each
        for kind in ("tables", "operations", "assertions", "declarations")
        for each in graph[kind]
        if "parentAction" not in each
    ]

    assert sample.findings() == []
    document = sample.json("lineage")
    ours = {each["id"]: sorted(each["depends_on"]) for each in document["relations"] + document["consumers"]}
    assert ours == {
        name(each["target"]): sorted(map(name, each.get("dependencyTargets", []))) for each in actions
    }
    compiled = {model["id"]: model["sql"].split() for model in sample.json("compile")["models"]}
    assert compiled == {name(table["target"]): table["query"].split() for table in graph["tables"]}


def test_the_config_gives_keys_and_an_operation_its_table(sample):
    assert sample.findings() == []
    relations = by_name(sample.json("lineage"))
    assert relations["crossings"]["keys"] == [["crossing_id", "class"]]
    assert [(column["name"], column["type"]) for column in relations["large_ports"]["columns"]] == [
        ("port", "STRING")
    ]
    assert sample.json("check", "--select", "tag:daily")["summary"]["models"] == 1


READS = '\nselect id from ${ref("base")}'


@pytest.mark.parametrize(
    ("name", "text", "finding"),
    [
        (
            "m.sqlx",
            VIEW + "js { const a = `${'}'}` }\nselect '${a}' as a, ^fere from ${ref('base')}",
            "error unknown-column",
        ),
        ("m.sqlx", VIEW + "select ^${'fe' + 're'} from ${ref('base')}", "error unknown-column"),
        (
            "m.sqlx",
            'config { type: "incremental" }'
            + READS
            + "\n${when(incremental(), `where id > (select max(^di) from ${self()})`)}",
            "error unknown-column",
        ),
        (
            "m.sqlx",
            'config { type: "incremental" }\nselect ^${when(!incremental(), "fare,")} id from ${ref("base")}',
            "error unknown-column",
        ),
        ("m.sqlx", 'config { type: "incremental", uniqueKey: ["^di"] }' + READS, "error unknown-column"),
        (
            "m.sqlx",
            'config { type: "table", bigquery: { partitionBy: "date(^day)" } }' + READS,
            "error unknown-column",
        ),
        (
            "m.sqlx",
            'config { type: "table", assertions: { rowConditions: ["id > ^di"] } }' + READS,
            "error unknown-column",
        ),
        (
            "m.sqlx",
            'config { type: "table", columns: { id: "Not di here.", ^di: "Gone." } }' + READS,
            "warning unknown-column",
        ),
        ("m.sqlx", VIEW + "post_operations { select ^di from ${self()} }" + READS, "error unknown-column"),
        (
            "m.sqlx",
            VIEW + "pre_operations { declare n int64 default (select ^di from ${ref('base')}) }" + READS,
            "error unknown-column",
        ),
        (
            "m.sqlx",
            'config { type: "table", disabled: true }\nselect ^fere from ${ref("base")}',
            "warning unknown-column",
        ),
        (
            "m.js",
            "publish('m').query((ctx) => `\n  select ^fere from ${ctx.ref('base')}`)",
            "error unknown-column",
        ),
        ("m.sqlx", VIEW + "select id from ${ref('^bsae')}", "error unknown-ref"),
        ("m.sqlx", 'config { type: "view", ^shema: "x" }' + READS, "error invalid-project"),
        ("m.sqlx", '^config { type: "view"\nselect 1', "error template-error"),
        ("m.sqlx", VIEW + "select ^${nope()} as a", "error template-error"),
        ("m.sqlx", VIEW + "js {\n  ^throw new Error('no');\n}\nselect 1 as a", "error template-error"),
        ("m.js", "\n^publish('m', {;", "error template-error"),
        (
            "m.sqlx",
            VIEW + "select ^${(() => { for (;;) try { for (;;); } catch {} })()} as a",
            "error limit-exceeded",
        ),
        ("m.sqlx", VIEW + "select ^${(function f() { return f() + 1 })()} as a", "error template-error"),
        ("m.sqlx", VIEW + "select ^${new ArrayBuffer(2 ** 30)} as a", "error limit-exceeded"),
        ("m.sqlx", VIEW + "select ^${require('../../../etc/passwd')} as a", "error template-error"),
    ],
)
def test_a_fault_is_one_finding_at_its_place_and_costs_only_its_file(form, name, text, finding):
    before = text.partition("^")[0].split("\n")
    form.write(
        {
            f"definitions/{name}": text.replace("^", ""),
            "definitions/reader.sqlx": VIEW + "select * from ${ref('m')}",
        }
    )
    assert places(form) == [f"definitions/{name}:{len(before)}:{len(before[-1]) + 1} {finding}"]
    assert by_name(form.json("lineage"))["base"]["status"] == "complete"


def test_a_package_is_run_if_it_is_installed_and_else_is_one_warning(form):
    uses = (
        VIEW + "js { const { twice } = require('sums'); }\nselect ${twice('fere')} as a from ${ref('base')}"
    )
    form.write(
        {
            "package.json": '{"dependencies": {"sums": "1"}}',
            "definitions/m.sqlx": uses,
            "definitions/n.sqlx": uses,
        }
    )
    assert places(form) == ["definitions/m.sqlx:2:1 warning missing-package"]
    form.write(
        {
            "node_modules/sums/package.json": '{"main": "lib/a"}',
            "node_modules/sums/lib/a.js": "exports.twice = (x) => x + ' * 2'",
        }
    )
    assert places(form) == [f"definitions/{name}.sqlx:3:8 error unknown-column" for name in "mn"]


def test_a_package_s_own_example_requires_its_root(form):
    form.write(
        {
            "index.js": "module.exports = () => publish('m', 'select nope')",
            "definitions/example.js": "require('../')()",
        }
    )
    assert places(form) == ["definitions/example.js:1:1 error unknown-column"]


def test_a_rename_is_refused_while_a_branch_that_is_not_taken_has_the_name(form):
    form.write(
        {
            "definitions/m.sqlx": 'config { type: "view", description: "No fare here." }'
            + READS
            + "\n${when(false, `where fare > 0`)}"
        }
    )
    refusal = form.run("rename", "base.fare", "price", status=1).stderr
    assert [line.split(": ")[0] for line in refusal.splitlines()[1:]] == ["definitions/m.sqlx:3:22"]


def test_an_include_that_fails_is_reported_once(form):
    form.write({"includes/names.js": "\nnull.a", "definitions/m.sqlx": VIEW + "select ${names.first} as a"})
    assert places(form) == ["includes/names.js:2:1 error template-error"]


def test_a_script_has_no_clock_chance_or_way_out(form):
    values = "[Date.now(), new Date().getTime(), Math.random(), typeof process, typeof std, typeof os, typeof fetch, typeof host]"
    form.write({"definitions/m.sqlx": VIEW + f"select '${{{values}}}' as a"})
    first, second = (form.run("compile", "--select", "m").stdout for _ in range(2))
    assert first == second
    assert first.count("undefined") == 5


def test_a_column_that_an_operation_adds_is_no_error(form):
    form.write(
        {
            "definitions/o.sqlx": "alter table ${ref('base')} add column tip int64",
            "definitions/m.sqlx": VIEW + "select tip from ${ref('base')}",
        }
    )
    assert places(form) == []


def test_the_other_commands_need_no_code_of_their_own(sample):
    sample.commit()
    sample.run("rename", "crossings.sailed_on", "day", "--write")
    assert not [path for path, text in sample.files().items() if b"sailed_on" in text]
    sample.git("checkout", ".")
    assert [
        each["column"] for each in sample.findings("-", input="select fere from ${ref('crossings')}")
    ] == [8]
    assert "'tickets'" in sample.run("sources", "query").stdout
    sample.edit("includes/fares.js", "/ 100", "/ 1000")
    assert "crossings.fare" in sample.run("diff", "--base", "HEAD").stdout
