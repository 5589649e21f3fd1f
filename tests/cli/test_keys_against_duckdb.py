"""Random models over tables that obey their tests: each key that we give holds, and each test that we call proven passes."""

import json
import random
import re

import duckdb
import pytest
from cli_projects import Project

COLUMNS = ("x", "y", "z")
MODELS = 400
FILLINGS = 6
VALUES = [None, 1, 2, 3, 4]
SOURCES = {
    "keyed": {"columns": {"x": ["unique", "not_null"]}},
    "sparse": {"columns": {"x": ["unique"], "y": ["unique"]}},
    "paired": {"columns": {"y": ["not_null"]}, "together": ["x", "y"]},
    "loose": {"columns": {}},
}

FROM = [
    "{t} a",
    "{t} a where {filter}",
    "{t} a {join} {t} b on {on}",
    "{t} a {join} {t} b on {on} where {filter}",
    "{t} a {join} {t} b on {on} and {filter}",
    "{t} a {join} {t} b on {on} and {on}",
    "{t} a {join} {t} b on {on} {join} {t} c on c.{c} = b.{c}",
    "{t} a {join} {t} b using ({c})",
    "{t} a, {t} b where {on}",
    "{t} a {join} (select max(x) as x, min(y) as y, count(*) as z from {t}) b on {on}",
    "{t} a, lateral (select max(x) as x, min(y) as y, count(*) as z from {t} where x = a.{c}) b",
    "{t} a semi join {t} s on s.{c} = a.{c}",
]
SELECTS = [
    "select {v} as x, {v} as y, {v} as z from {from}",
    "select a.* from {from}",
    "select distinct {v} as x, {v} as y, {v} as z from {from}",
    "select distinct on ({col}) a.x, a.y, {v} as z from {from}",
    "select {v} as x, {v} as y, count(*) as z from {from} group by 1, 2",
    "select {col} as x, {col} as y, {col} as z from {from} group by all",
    "select a.x, max({v}) as y, sum({v}) as z from {from} group by a.x, {col}",
    "select a.x, a.y, count(*) as z from {from} group by rollup (a.x, a.y)",
    "select a.x, {v} as y, {numbering}() over (partition by {col} order by {col}) as z from {from}",
    "select a.x, {v} as y, a.z from {from} qualify {numbering}() over (partition by {col} order by {col}) = 1",
    "select a.x, a.y, unnest([1, 1]) as z from {from}",
    "select max({v}) as x, count({v}) as y, 1 as z from {from}",
    "select x, y, z from {t} {union} select x, y, z from {t}",
    "with u as (select 'a' as k, x, y from {t} {union} select '{letter}', x, y from {t}) "
    "select x, y, 1 as z from u where k = 'a'",
]
PARTS = {
    "from": FROM,
    "c": COLUMNS,
    "col": ["{alias}.{c}"],
    "v": [*["{col}"] * 6, "{col} // 2", "coalesce({col}, 1)", "{col}::bigint", "1", "nullif({col}, 1)"],
    "join": ["join", "left join", "left join", "right join", "full join"],
    "on": [
        *["a.{c} = b.{c}", "a.{c} = b.x"] * 2,
        "a.{c} = b.{c} // 2",
        "a.{c} // 2 = b.{c}",
        "a.{c} is not distinct from b.{c}",
    ],
    "filter": ["{col} = 1", "{col} > 1", "{col} is not null", "{col} = {col}", "({col} = 1 or {col} = 2)"],
    "numbering": ["row_number", "row_number", "rank"],
    "union": ["union", "union all", "except", "intersect"],
    "letter": "ab",
}


def random_query(chance, tables):
    parts = {**PARTS, "t": [*SOURCES] * max(1, len(tables) // 4) + tables, "alias": ["@"]}
    text = chance.choice(SELECTS)
    while "{" in text:
        text = re.sub(r"\{(\w+)\}", lambda match: chance.choice(parts[match[1]]), text)
    return re.sub("@", lambda _: chance.choice("ab" if re.search(r"[\w)] b\b", text) else "a"), text)


def random_rows(chance, rules):
    unique = [[name] for name, tests in rules["columns"].items() if "unique" in tests]
    rows = []
    for _ in range(8):
        row = {
            name: chance.choice(VALUES[1:] if "not_null" in rules["columns"].get(name, []) else VALUES)
            for name in COLUMNS
        }
        repeats_one = any(
            row[name] is not None and row[name] == other[name] for [name] in unique for other in rows
        )
        repeats_pair = "together" in rules and any(
            all(row[name] == other[name] for name in rules["together"]) for other in rows
        )
        if not repeats_one and not repeats_pair:
            rows.append(row)
    return [list(row.values()) for row in rows]


def fill(connection, chance):
    for name, rules in SOURCES.items():
        connection.execute(f"create or replace table {name} (x integer, y integer, z integer)")
        connection.executemany(f"insert into {name} values (?, ?, ?)", random_rows(chance, rules))


def build(connection, name, query):
    connection.execute(f"create or replace table {name} as {query}")
    return connection.execute(f"from {name}").fetchall()


def source_entry(name, rules):
    together = {"dbt_utils.unique_combination_of_columns": {"combination_of_columns": rules.get("together")}}
    return {
        "name": name,
        "columns": [
            {"name": it, "data_type": "integer", "data_tests": rules["columns"].get(it, [])} for it in COLUMNS
        ],
        "data_tests": [together] if "together" in rules else [],
    }


def as_template(query):
    query = re.sub(r"\bm\d+\b", r"{{ ref('\g<0>') }}", query)
    return re.sub("|".join(SOURCES), r"{{ source('raw', '\g<0>') }}", query)


@pytest.fixture(scope="module")
def queries():
    chance, accepted, small = random.Random(20), {}, []
    connection = duckdb.connect(config={"threads": 1})
    fill(connection, chance)
    while len(accepted) < MODELS:
        name, query = f"m{len(accepted)}", random_query(chance, small)
        rows = build(connection, name, query)
        accepted[name] = query
        # Only a model of sources is built on, so that none grows large.
        if len(rows) > 1 and not re.search(r"\bm\d", query):
            small.append(name)
    return accepted


@pytest.fixture(scope="module")
def fillings(queries):
    """For each, the rows of every model."""
    chance, connection = random.Random(21), duckdb.connect(config={"threads": 1})
    results = []
    for _ in range(FILLINGS):
        fill(connection, chance)
        results.append({name: build(connection, name, query) for name, query in queries.items()})
    return results


@pytest.fixture(scope="module")
def project(program, tmp_path_factory, queries):
    """Each model has a twin with tests, which would else count as its keys."""
    files = {
        "dbt_project.yml": "name: store",
        "packages.yml": "packages: [{package: dbt-labs/dbt_utils, version: 1.3.0}]",
        "headwater.yml": "dialect: duckdb\nrules: {redundant-test: warning}",
        "models/raw.yml": json.dumps(
            {
                "sources": [
                    {
                        "name": "raw",
                        "meta": {"headwater": {"complete": True}},
                        "tables": [source_entry(*it) for it in SOURCES.items()],
                    }
                ]
            }
        ),
    }
    tests = "".join(f"    - {{name: {name}, data_tests: [unique, not_null]}}\n" for name in COLUMNS)
    for name, query in queries.items():
        files[f"models/{name}.sql"] = files[f"models/tested_{name}.sql"] = as_template(query)
        files[f"models/tested_{name}.yml"] = f"models:\n- name: tested_{name}\n  columns:\n{tests}"
    return Project(program, tmp_path_factory.mktemp("keys")).write(files)


def is_unique(rows, columns):
    keys = [key for row in rows if None not in (key := tuple(row[COLUMNS.index(name)] for name in columns))]
    return len(keys) == len(set(keys))


def test_every_key_holds(project, queries, fillings):
    keys = [
        (it["name"], key)
        for it in project.json("lineage")["relations"]
        if it["name"] in queries
        for key in it["keys"]
    ]
    assert len(keys) > MODELS / 3
    assert [
        (queries[name], key) for name, key in keys if not all(is_unique(rows[name], key) for rows in fillings)
    ] == []


def test_every_proven_test_passes(project, queries, fillings):
    proven = [
        (re.search(r"m\d+", it["file"])[0], COLUMNS[it["line"] - 4], "`unique`" in it["message"])
        for it in project.findings()
        if it["rule"] == "redundant-test"
    ]

    def passes(rows, column, wants_unique):
        return (
            is_unique(rows, [column])
            if wants_unique
            else all(row[COLUMNS.index(column)] is not None for row in rows)
        )

    assert min(sum(it[2] == kind for it in proven) for kind in (True, False)) > MODELS / 4
    assert [
        (queries[name], *test)
        for name, *test in proven
        if not all(passes(rows[name], *test) for rows in fillings)
    ] == []


def test_a_table_loses_the_keys_of_its_query_to_an_insert_but_not_those_that_it_declares(empty):
    script = """
        create table declared (id integer primary key, kind text);
        create table kept as select kind from declared group by kind;
        create table refilled as select kind from declared group by kind;
        create view seen as select kind from refilled;
        insert into refilled select kind from declared;
        insert into declared values (1, 'a');"""
    relations = empty.write({"all.sql": script}).json("lineage", "--dialect", "duckdb")["relations"]
    keys = {it["name"]: it["keys"] for it in relations}
    assert keys == {"declared": [["id"]], "kept": [["kind"]], "refilled": [], "seen": []}
