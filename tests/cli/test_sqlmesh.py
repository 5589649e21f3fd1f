import json
import shutil
import subprocess
import sys

import duckdb
import pytest
from cli_projects import ROOT, by_name, columns_of

BUILD = """
import json, sqlmesh
context = sqlmesh.Context()
context.plan(auto_apply=True, no_prompts=True)
short = lambda name: name.replace('"', '').split('.', 1)[1]
models = {short(model.fqn): sorted(map(short, model.depends_on)) for model in context.models.values()}
json.dump(models, open("models.json", "w"))
"""
CONFIG = {"config.yaml": "model_defaults: {dialect: duckdb}\nvariables: {n: 2, word: b, both: [a, b]}"}
BASE = {"models/base.sql": "MODEL (name s.base);\nselect 1 as a, 2 as b, date '2024-01-01' as day"}


@pytest.fixture
def sample(empty):
    shutil.copytree(ROOT / "samples/sqlmesh", empty.folder, dirs_exist_ok=True)
    return empty


@pytest.fixture
def mesh(empty):
    return empty.write(CONFIG | BASE)


def places(project):
    return [
        f"{each['file']}:{each['line']}:{each['column']} {each['severity']} {each['rule']}"
        for each in project.findings()
    ]


def test_the_sample_is_what_sqlmesh_builds(sample):
    sample.edit("config.yaml", "type: duckdb", "type: duckdb\n      database: shop.db")
    with duckdb.connect(sample.folder / "shop.db") as engine:
        engine.sql(
            "create schema till; create table till.sales (sale_id int, loaf_id int, size text, cents int, sold_on date)"
        )
        engine.sql(
            "insert into till.sales values (1, 1, 'small', 250, '2024-01-05'), (2, 1, 'large', 400, '2024-02-05')"
        )
    variables = {"SQLMESH__DISABLE_ANONYMIZED_ANALYTICS": "true", "MAX_FORK_WORKERS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", BUILD], check=False, timeout=300, **sample.options(variables)
    )
    assert done.returncode == 0, done.stdout + done.stderr

    assert sample.findings() == []
    relations = sample.json("lineage")["relations"]
    assert {each["id"]: sorted(each["depends_on"]) for each in relations} == json.loads(
        (sample.folder / "models.json").read_text()
    )
    with duckdb.connect(sample.folder / "shop.db") as engine:
        for relation in relations:
            built = [row[:2] for row in engine.sql(f"describe {relation['id']}").fetchall()]
            assert [(column["name"], column["type"]) for column in relation["columns"]] == built, relation[
                "id"
            ]
        ours = sample.run("compile", "--select", "takings").stdout
        assert engine.sql(ours).fetchall() == engine.sql("from bakery.takings").fetchall() != []


def test_headers_give_keys_and_descriptions(sample):
    relations = by_name(sample.json("lineage"))
    assert relations["loaf_history"]["keys"] == [["loaf_id", "valid_from"]]
    assert columns_of(relations["takings"])["total"]["description"] == "What the loaf has earned."
    assert "in whole units" in sample.run("describe", "stage.sales").stdout


@pytest.mark.parametrize(
    ("query", "columns"),
    [
        ("select @EACH([a, b], x -> x + @n as @{x}_more) from s.base", "a_more b_more"),
        ('select @EACH(@FILTER([1, 2, 3], x -> x >= @n), x -> x as "n@x")', "n2 n3"),
        ("select @REDUCE([a, b], (x, y) -> x + y) as total, @{word} from s.base", "total b"),
        ("select @IF(@word in ('a', 'c') or not @n * 2 = 4, a, b), @IF(false, nope) from s.base", "b"),
        ("select @STAR(s.base, t, exclude := [a], prefix := 'p_') from s.base as t", "p_b p_day"),
        ("select @PIVOT(a, [1, 2], prefix := 'n') from s.base", "n1 n2"),
        ("select a from s.base left @JOIN(false) s.nope on 1 = 1 @ORDER_BY(true) b @LIMIT(false) nope", "a"),
        ("@DEDUPLICATE(s.base, [a], ['day desc'])", "a b day"),
        ("@DATE_SPINE('day', '2024-01-01', '2024-02-01')", "date_day"),
        (
            "@DEF(k, @VAR('unset', 'z')); select a::text, @SQL('1 as @{k}') from s.base; create index i on s.m (a)",
            "a z",
        ),
        ("{# A note, isn't it. #} select a {# , nope #} from s.base", "a"),
        ("select 'me@example.com' as \"a@b\"", "a@b"),
    ],
)
def test_macros(mesh, query, columns):
    mesh.write({"models/m.sql": f"MODEL (name s.m);\n{query}"})
    assert places(mesh) == []
    assert " ".join(columns_of(by_name(mesh.json("lineage"))["m"])) == columns


@pytest.mark.parametrize("dialect", ["bigquery", "postgres", "trino", "snowflake", "hive"])
def test_what_is_transpiled_is_taken_in_any_dialect(mesh, dialect):
    query = "select a::int, nvl(b, 0) + 1 as c, c * 2 as d, from s.base where d > 0 qualify row_number() over (order by a) = 1"
    mesh.write(
        {
            "models/m.sql": f"MODEL (name s.m, dialect {dialect});\n{query}",
            "models/n.sql": "MODEL (name s.n); select a from s.m",
        }
    )
    assert places(mesh) == []


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("MODEL (name s.m);\nselect @n as n, ^dya from s.base", "error unknown-column"),
        ("MODEL (name s.m);\nselect @EACH([a, ^dya], x -> x) from s.base", "error unknown-column"),
        (
            "MODEL (name s.m);\nJINJA_QUERY_BEGIN;\nselect {{ var('n') }} as n, @n as o, ^dya from s.base;\nJINJA_END;",
            "error unknown-column",
        ),
        (
            "MODEL (name s.m, kind INCREMENTAL_BY_TIME_RANGE (time_column ^dya));\nselect day from s.base",
            "error unknown-column",
        ),
        (
            "MODEL (name s.m, kind INCREMENTAL_BY_UNIQUE_KEY (unique_key (a, ^c)));\nselect a from s.base",
            "error unknown-column",
        ),
        (
            "MODEL (name s.m, kind FULL, columns (a int, ^c int));\nselect a from s.base",
            "error unknown-column",
        ),
        (
            "MODEL (name s.m, audits (not_null(columns := (a, ^c))));\nselect a from s.base",
            "error unknown-column",
        ),
        (
            "MODEL (name s.m, audits (x));\nselect a from s.base;\nAUDIT (name x);\nselect * from @this_model where ^c",
            "error unknown-column",
        ),
        ("MODEL (name s.m, grain ^c);\nselect a from s.base", "warning unknown-column"),
        ("MODEL (name s.m, audits (^not_nul(columns := a)));\nselect 1 as a", "error unknown-ref"),
        ("MODEL (name s.m);\nselect a from ^s.bsae", "warning unknown-table"),
        ("MODEL (name s.m);\nselect ^@unset as a", "warning unset-variable"),
        ("MODEL (name s.m);\nselect ^@EAHC([1], x -> x) as a", "warning unknown-function"),
        ("MODEL (name s.m, ^knd FULL);\nselect 1 as a", "error invalid-project"),
        ("MODEL (name s.m, kind ^FUL);\nselect 1 as a", "error invalid-project"),
        ("MODEL ^(name s.m, kind FULL;\nselect 1 as a", "error invalid-project"),
        ("MODEL (name s.m)\n^select 1 as a", "error invalid-project"),
        ("^select 1 as a", "error invalid-project"),
        ("MODEL (name s.m, dialect ^tsql);\nselect top 1 [a] from t", "warning invalid-project"),
        ("MODEL (name s.m);\n@DEF(f, x -> @f(^x));\nselect @f(1) as a", "error limit-exceeded"),
    ],
)
def test_a_fault_is_one_finding_at_its_place_and_costs_only_its_file(mesh, text, finding):
    before = text.partition("^")[0].split("\n")
    mesh.write(
        {
            "models/m.sql": text.replace("^", ""),
            "models/reader.sql": "MODEL (name s.reader); select * from s.m",
        }
    )
    assert places(mesh) == [f"models/m.sql:{len(before)}:{len(before[-1]) + 1} {finding}"]


def test_python_is_read_and_never_run(mesh):
    (mesh.folder / "config.yaml").unlink()
    mesh.write(
        {
            "config.py": 'from sqlmesh import Config\nraise SystemExit\nd = {"dialect": "postgres"}\n'
            "config = Config(model_defaults=ModelDefaultsConfig(**d), model_naming=NameInferenceConfig(infer_names=True))",
            "macros/own.py": "@macro()\ndef own(evaluator):\n    raise SystemExit",
            "models/p.py": '@model("s.p", columns={"id": "int"}, cron="@daily")\ndef execute(context):\n    context.resolve_table("s.base")',
            "models/x/named.sql": "MODEL (kind FULL);\nselect idd, @own() as o from s.p",
        }
    )
    assert places(mesh) == ["models/x/named.sql:2:8 error unknown-column"]
    assert mesh.json("describe", "s.p")["relation"]["depends_on"] == ["s.base"]
    assert mesh.json("describe", "named")["relation"]["id"] == "x.named"
    mesh.edit("config.py", '"postgres"', "pick()")
    assert "as a literal" in mesh.refusal("check")


def test_another_tool_s_config_makes_no_project(empty):
    empty.write(
        {
            "config.yaml": "port: 80",
            "models/a.sql": "select 1 as a",
            "jobs/config.py": "import sqlmesh",
            "jobs/b.sql": "select 2",
        }
    )
    assert empty.json("check", "--dialect", "duckdb")["summary"]["models"] == 2


def test_the_other_commands_need_no_code_of_their_own(sample):
    sample.commit()
    sample.run("rename", "stage.sales.sale_id", "ticket", "--write")
    text = sample.files()["models/sales.sql"].decode()
    assert "columns := ticket" in text
    assert "sale_id::BIGINT as ticket" in text
    sample.git("checkout", ".")
    assert [each["line"] for each in sample.findings("-", input="select totl from bakery.takings")] == [1]
    assert "'sales'" in sample.run("sources", "query").stdout
    sample.edit("models/sales.sql", "size, ", "")
    assert "breaking" in sample.run("diff", "--base", "HEAD", status=1).stdout
