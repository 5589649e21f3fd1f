"""After a rename every name means what it did, or the rename is refused."""

import re

import pytest
from pygls.exceptions import JsonRpcException

BASE = {"models/base.sql": "select 1 as id, 10 as cost, 2 as b"}
READS = "from {{ ref('base') }}"
PROD = "{% if target.name == 'prod' %}"

REFUSED = {
    "a correlated name": (
        {
            "models/r.sql": f"select id {READS} where exists (select 1 from (select 5 as total) t where cost < total)"
        },
        "models/r.sql:1:.* would mean other columns",
    ),
    "a column of an open table": (
        {"models/r.sql": "select total " + READS + ", {{ source('raw', 'orders') }}, far.away"},
        "models/r.sql",
    ),
    "union by name": (
        {"models/r.sql": f"select 1 as cost union all by name select cost {READS}"},
        "models/r.sql",
    ),
    "a pattern of columns": (
        {"models/r.sql": f"select columns('cost|b') {READS}"},
        "would mean other columns",
    ),
    "a natural join": (
        {"models/r.sql": f"select id {READS} natural join (select 1 as cost) c"},
        "finds the column by its name",
    ),
    "using with an open table": (
        {"models/r.sql": f"select id {READS} join far.away using (cost)"},
        "models/r.sql",
    ),
    "unpivot": (
        {"models/r.sql": f"select k, v {READS} unpivot (v for k in (cost, b))"},
        "makes the name a value",
    ),
    "a row as JSON": ({"models/r.sql": f"select to_json(t) as j {READS} t"}, "makes the name a value"),
    "a made-up name": ({"models/r.sql": f"select sum(cost) {READS}"}, "would change its name too"),
    "a hook that reads another table too": (
        {
            "models/r.sql": '{{ config(post_hook="delete from {{ this }} where 1 in (select cost from far.away)") }} select * '
            + READS
        },
        "models/r.sql:1:",
    ),
    "a hook's macro": (
        {
            "macros/tidy.sql": "{% macro tidy() %}delete from {{ this }} where cost < 0{% endmacro %}",
            "models/r.sql": '{{ config(post_hook="{{ tidy() }}") }} select * ' + READS,
        },
        "models/r.sql:1:25",
    ),
    "an inherited hook": (
        {
            "dbt_project.yml": "name: shop\nvars: {lowest_amount: 1}\nmodels: {+post-hook: 'create index on x (cost)'}"
        },
        "inherits",
    ),
    "a hook of the run": (
        {
            "dbt_project.yml": 'name: shop\nvars: {lowest_amount: 1}\non-run-end: ["select cost '
            + READS
            + '"]'
        },
        "dbt_project.yml:3",
    ),
    "run_query": (
        {"models/r.sql": "{% do run_query('select max(cost) from ' ~ ref('base')) %} select 1 as a"},
        "models/r.sql:1:17",
    ),
    "an operation": (
        {
            "macros/report.sql": "{% macro report() %}{% do run_query('select cost from ' ~ ref('base')) %}{% endmacro %}"
        },
        "macros/report.sql",
    ),
    "a disabled reader": (
        {"models/r.sql": "{{ config(enabled=false) }} select cost " + READS},
        "is disabled here",
    ),
    "behind a disabled reader": (
        {
            "models/r.sql": "{{ config(enabled=false) }} select * " + READS,
            "models/s.sql": "{{ config(enabled=false) }} select cost from {{ ref('r') }}",
        },
        "models/s.sql",
    ),
    "a reader in production": (
        {"models/r.sql": "select 1 as a " + PROD + READS + " where cost > 0{% endif %}"},
        "under another target",
    ),
    "a generic test": (
        {
            "tests/generic/cheap.sql": "{% test cheap(model) %}select * from {{ model }} where cost > 9{% endtest %}",
            "models/b.yml": "models: [{name: base, data_tests: [cheap]}]",
        },
        "models/b.yml:1:36",
    ),
    "a metric in meta": (
        {"models/b.yml": "models: [{name: base, meta: {metrics: {m: {sql: '${TABLE}.cost'}}}}]"},
        "models/b.yml",
    ),
}

# What each file is afterwards is told by `cost>total` for a name that changes, and `<...>` for text that is added.
FOLLOWS = {
    "a hook": {
        "models/r.sql": '{{ config(post_hook="delete from {{ this }} where cost>total = 0") }} select * '
        + READS
    },
    "a unit test": {
        "models/r.sql": f"select cost>total, 1 as one {READS}",
        "models/u.yml": "unit_tests: [{name: u, model: r, given: [{input: ref('base'), rows: [{cost>total: 1}, {cost>total: 2}]}],"
        " expect: {rows: [{one: 1, cost>total: 1}]}}]",
    },
    "a unit test's fixture": {
        "models/u.yml": "unit_tests: [{name: u, model: base, given: [], expect: {format: csv, fixture: rows}}]",
        "tests/fixtures/rows.csv": "id,cost>total\n1,10\n",
    },
    "a measure that is named after it": {
        "models/m.yml": "semantic_models: [{name: m, model: ref('base'), measures: [{name: cost<, expr: total>, agg: sum}]}]"
    },
    "a name after a macro that reads its namesake": {
        "models/base.sql": "select {{ to_dollars('cost') }} as cost>total from (select 1 as cost)"
    },
    "a list that a loop prints": {
        "models/r.sql": "select {% for c in ['id', 'cost>total'] %}{{ c }}, {% endfor %} 1 as one " + READS
    },
}


def rename_cost(editor, files):
    for path, text in files.items():
        (editor.root / path).parent.mkdir(parents=True, exist_ok=True)
        (editor.root / path).write_text(text)
    editor.start()
    return editor.edited(
        editor.ask("rename", next(iter(files)), "|cost" if "t.sql" in files else " as |cost", newName="total")
    )


@pytest.mark.parametrize("kind", REFUSED)
def test_a_rename_that_would_do_damage_is_refused(new_editor, kind):
    files, reason = REFUSED[kind]
    with pytest.raises(JsonRpcException, match=reason):
        rename_cost(new_editor, BASE | files)


@pytest.mark.parametrize("kind", FOLLOWS)
def test_a_rename_reaches(new_editor, kind):
    marked = {"models/base.sql": "select 1 as id, 10 as cost>total"} | FOLLOWS[kind]
    before = {path: re.sub(r"<.*?>|>total", "", text) for path, text in marked.items()}
    after = {
        path: re.sub(r"<(.*?)>|cost>", lambda mark: mark[1] or "", text) for path, text in marked.items()
    }
    assert before | rename_cost(new_editor, before) == after


def test_a_refusal_lists_every_place(new_editor):
    readers = {f"models/{name}.sql": "{{ config(enabled=false) }} select cost " + READS for name in "rs"}
    with pytest.raises(JsonRpcException, match=r"`cost`:\nmodels/r.sql:1:36: .*\nmodels/s.sql:1:36: "):
        rename_cost(new_editor, BASE | readers)


def test_the_same_name_elsewhere_is_no_obstacle(new_editor):
    files = BASE | {
        "models/r.sql": "{{ config(tags=['cost']) }} select id, cost, {{ other() }} as o " + READS,
        "macros/other.sql": "{% macro other() %}(select cost from {{ ref('apart') }}){% endmacro %}",
        "models/apart.sql": "{{ config(post_hook='select cost') }} select 1 as cost",
        "models/off.sql": "{{ config(enabled=false) }} select cost from {{ ref('apart') }}",
        "models/b.yml": """
models:
  - name: base
    description: The cost.
    meta: {notes: [The cost is in cents.]}
    columns: [{name: cost, data_tests: [{relationships: {to: ref('apart'), field: cost}}]}]
  - {name: apart, columns: [{name: cost}]}
unit_tests: [{name: u, model: apart, expect: {rows: [{cost: 1}]}}]
""",
    }
    assert rename_cost(new_editor, files).keys() == {"models/base.sql", "models/r.sql", "models/b.yml"}


@pytest.mark.parametrize(
    ("statement", "is_refused"),
    [
        ("create index on t (cost);", True),
        ("comment on column t.cost is 'x';", True),
        ("create function f() returns int language sql as $$ select max(cost) from t $$;", True),
        ("create index on u (cost); create view v as select cost from t;", False),
    ],
)
def test_plain_sql_that_is_not_analysed_is_an_obstacle(new_editor, statement, is_refused):
    (new_editor.root / "dbt_project.yml").unlink()
    files = {
        "t.sql": "create table t (cost int);",
        "more.sql": statement,
        "headwater.yml": "dialect: postgres",
    }
    if is_refused:
        with pytest.raises(JsonRpcException, match=r"more\.sql.* not analysed"):
            rename_cost(new_editor, files)
    else:
        assert rename_cost(new_editor, files)["more.sql"] == statement.replace("select cost", "select total")
