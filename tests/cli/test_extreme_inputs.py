"""Large inputs work, and those past a limit cost only their own file. All run under a cap on memory."""

import resource

import pytest
from cli_projects import by_name

ORDERS = "{{ ref('orders') }}"


def chained_ctes(count):
    steps = "".join(f", c{n + 1} as (select order_id, total + 1 as total from c{n})" for n in range(count))
    return f"with c0 as (select * from {ORDERS}){steps} select * from c{count}"


LARGE = {
    "union arms": " union all ".join(f"select total + {n} as total from {ORDERS}" for n in range(5_000)),
    "ors": f"select total from {ORDERS} where " + " or ".join(f"order_id = {n}" for n in range(20_000)),
    "ctes": chained_ctes(1_000),
    "columns": "select total, "
    + ", ".join(f"total + {n} as c{n}" for n in range(10_000))
    + f" from {ORDERS}",
    "values": "select * from (values "
    + ", ".join(f"({n}.5, 'row {n}')" for n in range(200_000))
    + ") v (total, b)",
    "case arms": "select case "
    + " ".join(f"when order_id = {n} then total" for n in range(10_000))
    + f" end as total from {ORDERS}",
    "brackets": "select " + "(" * 450 + "total" + ")" * 450 + f" as total from {ORDERS}",
    "subqueries": "select * from (" * 400 + f"select total from {ORDERS}" + ")" * 400,
    "sums": "select " + " + ".join(["total"] * 4_000) + f" as total from {ORDERS}",
}

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
PAST_A_LIMIT = {
    "brackets": ("sql", "select " + "(" * 100_000 + "1" + ")" * 100_000, "nest more than 500"),
    "sums": ("sql", "select " + " + ".join(["1"] * 100_000), "more than 5000 operators"),
    "template nesting": ("sql", "{{ " + "[" * 100_000 + " }}", "200"),
    "recursion": ("sql", "{% macro f() %}{{ dbt_macro__f() }}{% endmacro %}{{ dbt_macro__f() }}", "200"),
    "steps": (
        "sql",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "steps",
    ),
    "rendered size": ("sql", "{% for a in range(99999) %}{{ 'x' * 99999 }}{% endfor %}", "64 MiB"),
    "file size": ("sql", " " * (65 << 20), "64 MiB"),
    "yaml nesting": ("yml", "a: " + "[" * 100_000, "200"),
    "yaml aliases": ("yml", ALIAS_BOMB, "alias"),
}


@pytest.fixture
def capped(program):
    if program.parent.parent.name != "build":
        return {}  # A sanitizer reserves terabytes.
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))}


@pytest.mark.parametrize("name", LARGE)
def test_below_the_limits_it_just_works(store, capped, name):
    store.write(
        {"models/large.sql": LARGE[name], "models/next.sql": "select total, nope from {{ ref('large') }}"}
    )
    assert [(each["file"], each["column"]) for each in store.findings("--threads", "2", **capped)] == [
        ("models/next.sql", 15)
    ]
    assert by_name(store.json("lineage", "--threads", "2", **capped))["large"]["status"] == "complete"


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_file_is_refused(store, capped, name):
    extension, text, limit = PAST_A_LIMIT[name]
    store.write({f"models/large.{extension}": text}).edit("models/revenue.sql", "sum(total)", "sum(nope)")
    refusal, other = store.findings("--threads", "2", **capped)
    assert refusal["file"] == f"models/large.{extension}"
    assert limit in refusal["message"]
    assert other["rule"] == "unknown-column"


def test_a_long_chain_of_models(store, capped):
    store.write({f"models/m{n + 1}.sql": f"select * from {{{{ ref('m{n}') }}}}" for n in range(3_000)})
    store.write({"models/m0.sql": f"select * from {ORDERS}"})
    assert (
        store.run("trace", "m3000.total", "--upstream", "--format", "json", **capped).stdout.count('"model"')
        > 3_000
    )
