import pytest
from cli_projects import by_name, columns_of


def reached(project, *arguments):
    relations = by_name(project.json("trace", *arguments))
    return {f"{name}.{column}" for name, relation in relations.items() for column in columns_of(relation)}


def test_upstream_shows_each_step_with_its_place_and_expression(store):
    assert (
        store.run("trace", "orders.total", "--upstream").stdout
        == """\
orders.total DOUBLE  models/orders.sql:4:18
= sum(amount)
What was paid.

Comes from
└─ stg_payments.amount DOUBLE  [aggregation]  models/stg_payments.sql:1:25
   │ = cents / 100  (by in_units())
   └─ raw.payments.cents INTEGER  [transformation]  models/sources.yml:8:20

Rows of orders are decided by
├─ stg_payments.order_id  [group_by]
└─ stg_payments.status  [filter]
"""
    )


def test_downstream_goes_on_through_a_filter(store):
    assert (
        store.run("trace", "stg_payments.status", "--downstream").stdout.split("Affects\n")[1]
        == """\
└─ orders  [filter]  models/orders.sql:1:1
   └─ revenue  [all rows]  models/revenue.sql:1:1
"""
    )


def test_json_holds_only_what_was_reached(store):
    downstream = {"stg_payments.amount", "orders.total", "revenue.revenue"}
    assert reached(store, "stg_payments.amount", "--downstream") == downstream
    assert reached(store, "stg_payments.amount", "--upstream") == {"stg_payments.amount", "payments.cents"}
    assert reached(store, "stg_payments.amount") == downstream | {"payments.cents"}


@pytest.mark.parametrize("name", ["ORDERS.Total", "model.store.orders.total", "main.orders.total"])
def test_a_column_has_several_names(store, name):
    assert store.run("trace", name).stdout.startswith("orders.total ")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("orders.totl", "did you mean `total`?"),
        ("ordrs.total", "did you mean `orders`?"),
        ("ordrs", "did you mean `orders`?"),
    ],
)
def test_an_unknown_name_gets_suggestions(store, name, message):
    assert message in store.refusal("trace", name)


def test_a_column_reached_by_many_ways_is_unfolded_once(empty):
    steps = {f"m{n + 1}.sql": f"select a + b as a, a - b as b from m{n}" for n in range(60)}
    text = empty.write(steps).run("trace", "m60.a", "--dialect", "duckdb").stdout
    assert "m0.b" in text
    assert "see above" in text
    assert len(text.splitlines()) < 400


def steps(project, sql, column="x", dialect="duckdb"):
    """Each as `line: name = sql`, indented by its depth and followed by its remark."""
    project.write({"t.sql": "create table t (a int, b int, k varchar, l int[]);", "m.sql": sql})
    found = columns_of(by_name(project.json("trace", f"m.{column}", "--dialect", dialect))["m"])[column]
    return [
        f"{step['position']['line']}: {' ' * step['depth']}{step['name']} = {step['sql']} {step.get('remark', '')}".rstrip()
        for step in found["steps"]
    ]


@pytest.mark.parametrize(
    "expression",
    [
        "(max(a) - min(a)) / 3600",
        "3 * (a + (b))",
        "-(a + b)",
        "(a + b)::text",
        "(a > 1 or b > 1) and (a > 2 or b > 2)",
        "(a + 1) between (b) and (b + 1)",
        "(a + b) is null",
        "(a + b) in (1, 2)",
        "(l || l)[1]",
        "(k || k) like (k || '%')",
    ],
)
def test_an_expression_keeps_its_brackets(empty, expression):
    assert steps(empty, f"select {expression} as x from t") == [f"1: x = {expression}"]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (
            "with one as (select a * 2 as y, b from t),\ntwo as (select y + -- Why.\n b as z from one),\n"
            "three as (select z as x from two)\nselect * from three",
            ["4: x = z", "2:  z = y + b", "1:   y = a * 2"],
        ),
        (
            "select 'a' as x\nunion all select k from t\nunion all select upper(k) from t",
            ["1: x = 'a' arm 1 of 3", "2: k = k arm 2 of 3", "3: upper(k) = upper(k) arm 3 of 3"],
        ),
        ("select a as x from t\nexcept select b from t", ["1: x = a"]),
        (
            "pivot (select k, a + 1 as n from t)\non k in ('x') using sum(n)",
            ["2: x = sum(n) pivoted for 'x'", "1:  n = a + 1"],
        ),
        (
            "with c as (select a + 1 as n from t)\nselect (select max(n) from c) as x",
            ["2: x = (select max(n) from c)", "1:  n = a + 1"],
        ),
    ],
)
def test_every_step_within_a_model_is_shown_at_its_line(empty, sql, expected):
    assert steps(empty, sql) == expected


def test_the_place_is_that_of_the_expression_and_a_union_has_no_single_one(empty):
    empty.write({"headwater.yml": "dialect: duckdb", "u.sql": "select 1 as x union all select 2"})
    empty.write({"m.sql": "with final as (\n  select x * 12 as y from u\n)\nselect * from final"})
    assert empty.run("trace", "m.y").stdout.startswith("m.y INTEGER  m.sql:2:10\n= x * 12  (in final)\n")
    assert "expression" not in columns_of(by_name(empty.json("lineage"))["u"])["x"]


def names(project, *arguments):
    document = project.json("trace", *arguments)
    text = project.run("trace", *arguments).stdout
    found = {relation["name"] for relation in document["relations"]} | {
        each["kind"] for each in document["consumers"]
    }
    assert all(name in text for name in found)
    return found


def test_a_whole_model_a_depth_direct_edges_and_no_tests(store):
    assert names(store, "orders") == {"payments", "stg_payments", "orders", "revenue", "test"}
    assert names(store, "orders", "--depth", "1", "--no-tests") == {"stg_payments", "orders", "revenue"}
    assert names(store, "revenue.revenue", "--depth", "1") == {"orders", "revenue"}
    assert names(store, "stg_payments.status", "--direct") == {"payments", "stg_payments"}
    assert "raw.payments" not in store.run("trace", "revenue.revenue", "--depth", "2").stdout
    assert "decided by" not in store.run("trace", "orders.total", "--direct").stdout
