"""Makes random edits to a project, builds both sides in DuckDB, and holds `diff` to what happened."""

import random
import re

import duckdb
import pytest

TABLES = """
create table items as select i::int as id, (i % 4)::int as kind, (i * 7 % 11)::int as price,
    (i * 5 % 3)::int as stock, 'n' || i % 5 as name, date '2024-01-01' + i::int as added from range(24) as r(i);
create table sales as select (i * 5 % 17)::int as item, (i % 6)::int as day, nullif(i * 3 % 8, 0)::int as units,
    (i % 2)::int as shop from range(40) as r(i);
"""
DECLARATIONS = """
create table items (id int, kind int, price int, stock int, name varchar, added date);
create table sales (item int, day int, units int, shop int);
"""
# In the order in which they are built.
MODELS = {
    "stg_items": "select id, kind, price * 2 as cost, stock, upper(name) as label, added from items where price > 1",
    "stg_sales": "select item, day, coalesce(units, 0) as units, shop from sales where day < 5",
    "lines": "with sold as (select item, day, units, shop from stg_sales where units > 0) "
    "select s.item, s.day, s.shop, i.kind, i.label, (s.units + 1) * i.cost as worth "
    "from sold as s left join stg_items as i on i.id = s.item",
    "wide": "select *, worth - day as net from lines",
    "by_kind": "select kind, sum(worth) as worth, max(day) as last, count(distinct shop) as shops from wide group by kind",
    "ranked": "select kind, worth, rank() over (order by worth desc) as place, "
    "case when shops > 1 then 1 else 0 end as spread from by_kind",
    "both_sides": "select id as n, stock as m from stg_items union all select item, units from stg_sales",
    "idle": "select label, added + 1 as since from stg_items where not exists (select 1 from stg_sales where item = id and shop = 1)",
    "paired": "select cost, units from stg_items join stg_sales on id = item",
}
COLUMNS = [
    "id",
    "kind",
    "cost",
    "stock",
    "label",
    "added",
    "item",
    "day",
    "units",
    "shop",
    "worth",
    "price",
    "name",
]
EDITS = [
    (r"\b\d\b", [str(number) for number in range(5)] + ["1.5", "null"]),
    (r" [-+*] ", [" + ", " - ", " * ", " / ", " || "]),
    (r" [<>=] ", [" < ", " >= ", " = ", " <> "]),
    (rf"\b({'|'.join(COLUMNS)})\b", COLUMNS),
    (r"(?<=select )[\w.]+, |(?<=, )[\w.]+, ", [""]),
    (r"select ", ["select distinct ", *(f"select 1 as {name}, " for name in COLUMNS[:10:2])]),
    (r"(?<=select )(\w+), (\w+)", [r"\2, \1", r"\1::varchar as \1, \2", r"\1, \2 as other"]),
    (r"\b(sum|max|count)\(", ["min(", "sum(", "avg(", "count("]),
    (r"(left )?join", ["join", "left join", "right join", "full join", "semi join"]),
    (r"union all", ["union", "except", "intersect", "union all by name"]),
    (r"distinct |not | desc|\((?=s\.units)", [""]),
    (r"\brank", ["dense_rank", "percent_rank"]),
    (r"$", [" order by all limit 3", " limit 0", " using sample 0 rows"]),
]


def build(models):
    """Each model's columns and rows, or None if DuckDB refuses one."""
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute(TABLES)
        built = {}
        for name, sql in models.items():
            try:
                connection.execute(f"create table {name} as {sql}")
            except duckdb.Error:
                return None
            result = connection.execute(f"from {name}")
            built[name] = ([column[0] for column in result.description], result.fetchall())
        return built


def values_of(table):
    names, rows = table
    return {name: sorted(repr(row[index]) for row in rows) for index, name in enumerate(names)}


def edited(models, generator):
    while True:
        name = generator.choice(list(models))
        pattern, replacements = generator.choice(EDITS)
        if matches := list(re.finditer(pattern, models[name])):
            match, sql = generator.choice(matches), models[name]
            return {
                **models,
                name: sql[: match.start()]
                + match.expand(generator.choice(replacements))
                + sql[match.end() :],
            }


def files_of(models, folder):
    files = {"headwater.yml": "dialect: duckdb", "tables.sql": DECLARATIONS}
    files |= {f"{name}.sql": sql for name, sql in models.items()}
    return {f"{folder}/{path}": text for path, text in files.items()}


@pytest.mark.parametrize("seed", range(4))
def test_a_broken_build_fails_and_each_changed_column_is_named(empty, seed):
    generator = random.Random(seed)
    before = build(MODELS)
    empty.write(files_of(MODELS, "base"))
    broken = changed = 0
    for _ in range(40):
        models = edited(MODELS, generator)
        if generator.random() < 0.3:
            models = edited(models, generator)
        edit = [sql for name, sql in models.items() if sql != MODELS[name]]
        empty.write(files_of(models, "head"))
        document = empty.json("diff", "head", "--base", "base", "--fail-on", "never")
        after = build(models)
        if after is None:
            broken += 1
            assert any(change["breaking"] for change in document["changes"]), edit
            empty.run("diff", "head", "--base", "base", status=1)
            continue
        assert not [finding for finding in document["findings"] if finding["severity"] == "error"], edit
        named = {
            (entry["relation"].split(".")[-1], entry["column"])
            for change in document["changes"]
            for entry in [change, *change["affected"]]
        }
        for name in MODELS:
            old, new = values_of(before[name]), values_of(after[name])
            for column in old.keys() | new.keys():
                if old.get(column) != new.get(column):
                    changed += 1
                    # DuckDB stores a repeated name with a number after it.
                    assert {(name, column.removesuffix("_1")), (name, None)} & named, (edit, name, column)
    assert broken > 3 and changed > 30
