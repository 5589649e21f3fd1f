import pytest
from cli_projects import by_name, columns_of


def reached(project, *arguments):
    relations = by_name(project.json("trace", *arguments))
    return {f"{name}.{column}" for name, relation in relations.items() for column in columns_of(relation)}


def test_upstream_shows_each_step_with_its_place_and_expression(store):
    assert (
        store.run("trace", "orders.total", "--upstream").stdout
        == """\
orders.total DOUBLE  models/orders.sql:4:33
= sum(amount)
What was paid.

Comes from
└─ stg_payments.amount DOUBLE  [aggregation]  models/stg_payments.sql:1:49
   │ = {{ in_units('cents') }}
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
        ("orders", "`order_id`, `total`"),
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
