"""Changes the data of one source column at a time. Whatever DuckDB then computes differently must be downstream."""

import graphlib

import duckdb
import pytest
from cli_projects import columns_of

TABLES = {
    "items": "select i as id, i % 4 as kind, i * 7 % 11 as price, i * 5 % 3 as stock, 'n' || i % 5 as name, "
    "{'w': i % 6, 'h': i % 7} as size, [i % 3, i % 5] as tags from range(24) as r(i)",
    "sales": "select i * 5 % 17 as item, i % 6 as day, i * 3 % 8 as units, i % 2 as shop from range(40) as r(i)",
}
QUERIES = [
    "select distinct kind, stock from items",
    "select count(*) as n from (select distinct day, shop from sales)",
    "select name from items order by price, id limit 3",
    "select distinct on (kind) name from items order by kind, price, id",
    "select name from items qualify row_number() over (partition by kind order by price, id) = 1",
    "select id, sum(price) over (partition by kind order by stock) as running from items",
    "select id, sum(price) over w as running from items window w as (partition by kind)",
    "select sum(units) filter (where shop = 1) as n, first(item order by day, units, item) as f from sales",
    "select kind, sum(price) as n from items group by all having max(stock) > 1",
    "select id from items where exists (select 1 from sales where item = id and units > 5)",
    "select id, (select max(units) from sales where item = items.id) as most from items",
    "select id, (select count(*) from sales where day = items.kind) as n from items",
    "select name from items where price not in (select units from sales where shop = 0)",
    "select count(*) as n from (select price from items except select units from sales)",
    "select count(*) as n from (select price from items union select units from sales)",
    "select price as n from items intersect select day from sales",
    "select price as n from items union all select day from sales",
    "select units from items join (select item as id, units from sales) using (id)",
    "select name from items semi join sales on item = id",
    "select name, unnest(tags) as tag from items",
    "select name from items, unnest(tags) as t(tag)",
    "select name, best from items, lateral (select max(units) as best from sales where item = items.id)",
    "select size.w * 2 as twice, list_transform(tags, t -> t + stock) as shifted from items",
    "select price + 1 as a, a * stock as b from items",
    "select * exclude (size, tags) replace (price * stock as price) from items",
    "select case when stock > 0 then price else 0 end as n from items",
    "with recursive r as (select price as n, stock as s from items union all select n + s + 1, s from r where n < 12) select n from r",
    "pivot (select day, shop, units from sales) on shop in (0, 1) using sum(units)",
]


def altered(column, kind):
    """Gives every other row a value that it did not have, and that others may have."""
    if kind.startswith("STRUCT"):
        return f"struct_update({column}, w := {column}.w + 1)" if "(w " in kind else column
    other = {
        "VARCHAR": f"{column} || 'x'",
        "BOOLEAN": f"not {column}",
        "DATE": f"{column} + 45",
        "TIMESTAMP": f"{column} + interval 45 day",
        "JSON": "'{}'",
        "BIGINT[]": f"list_append({column}, 1)",
    }.get(kind, f"{column} / 2" if kind.startswith("DECIMAL") else f"{column} * 2 + 1")
    return f"case when rowid % 2 = 0 then {other} else {column} end"


def build(database, models):
    """The sorted values of each column of each model."""
    values = {}
    for id, (name, sql) in models.items():
        database.execute(f"create or replace table {name} as {sql}")
        result = database.execute(f"from {name}")
        rows = result.fetchall()
        for index, (column, *_) in enumerate(result.description):
            values[id, column] = sorted(repr(row[index]) for row in rows)
    return values


def assert_changes_are_downstream(project, database, sources, *options):
    """`sources` maps a name for `trace` to one in DuckDB. Returns how many columns changed in all."""
    relations = {relation["id"]: relation for relation in project.json("lineage", *options)["relations"]}
    sql = {model["id"]: model["sql"] for model in project.json("compile", *options)["models"]}
    order = graphlib.TopologicalSorter({id: relation["depends_on"] for id, relation in relations.items()})
    models = {
        id: (relations[id].get("qualified_name", relations[id]["name"]), sql[id])
        for id in order.static_order()
        if id in sql
    }
    database.execute("set threads = 1")
    before = build(database, models)
    missed, count = {}, 0
    for source, table in sources.items():
        for column, kind, *_ in database.execute(f"describe {table}").fetchall():
            database.execute("begin")
            database.execute(f"update {table} set {column} = {altered(column, kind)}")
            changed = {key for key, values in build(database, models).items() if values != before[key]}
            database.execute("rollback")
            reached = project.json("trace", f"{source}.{column}", "--downstream", *options)["relations"]
            downstream = {(relation["id"], name) for relation in reached for name in columns_of(relation)}
            missed |= {f"{source}.{column}": changed - downstream} if changed - downstream else {}
            count += len(changed)
    assert missed == {}
    return count


def test_the_shop_sample(shop):
    database = duckdb.connect()
    database.execute("attach ':memory:' as shop; use shop")
    sources = {}
    for relation in shop.json("lineage")["relations"]:
        table = relation["qualified_name"]
        database.execute(f"create schema if not exists {table.rpartition('.')[0]}")
        if relation["kind"] in ("source", "seed"):
            file = relation["file"] if relation["kind"] == "seed" else f"raw_data/{relation['name']}.csv"
            columns = ", ".join(f"{column['name']} {column['type']}" for column in relation["columns"])
            database.execute(
                f"create table {table} ({columns}); copy {table} from '{shop.folder / file}' (header)"
            )
            sources[relation["id"]] = table
    assert assert_changes_are_downstream(shop, database, sources) > 200


@pytest.mark.parametrize("is_declared", [True, False])
def test_one_query_of_each_shape(empty, is_declared):
    database = duckdb.connect()
    for table, query in TABLES.items():
        database.execute(f"create table {table} as {query}")
    empty.write({f"q{number}.sql": query for number, query in enumerate(QUERIES)})
    if is_declared:
        empty.write(
            {
                "schema.sql": "\n".join(
                    sql for (sql,) in database.execute("select sql from duckdb_tables").fetchall()
                )
            }
        )
    sources = {table: table for table in TABLES}
    assert assert_changes_are_downstream(empty, database, sources, "--dialect", "duckdb") > 2 * len(QUERIES)
