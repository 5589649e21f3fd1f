import pytest


def changed(store, *arguments):
    before = store.files()
    store.run("rename", *arguments, "--write")
    assert store.findings() == []
    after = store.files()
    return {
        path: after[path].decode() if path in after else None
        for path in before | after
        if before.get(path) != after.get(path)
    }


def test_a_column_keeps_its_lineage(store):
    before = store.run("lineage", "--format", "dot").stdout
    assert changed(store, "orders.total", "paid").keys() == {
        "models/orders.sql",
        "models/revenue.sql",
        "models/models.yml",
    }
    assert store.run("lineage", "--format", "dot").stdout == before.replace("total", "paid")


def test_without_write_nothing_changes(store):
    before = store.files()
    diff = store.run("rename", "orders.total", "paid").stdout
    assert "-select sum(total) as revenue from {{ ref('orders') }}\n+select sum(paid) as" in diff
    assert store.files() == before


def test_a_name_that_a_star_macro_passes_on_needs_no_edit(store):
    star = "{% macro star(from, except=[]) %}{{ adapter.get_columns_in_relation(from) | map(attribute='name') | reject('in', except) | join(', ') }}{% endmacro %}"
    store.write(
        {
            "macros/star.sql": star,
            "models/all.sql": "select {{ star(ref('orders')) }} from {{ ref('orders') }}",
            "models/most.sql": "select {{ star(ref('orders'), except=['total']) }} from {{ ref('orders') }}",
            "models/last.sql": "select total from {{ ref('all') }}",
        }
    )
    files = changed(store, "orders.total", "paid")
    assert "models/all.sql" not in files
    assert "except=['paid']" in files["models/most.sql"]
    assert files["models/last.sql"] == "select paid from {{ ref('all') }}"


def test_a_model_s_diff_moves_its_file(store):
    store.commit()
    (store.folder.parent / "change.diff").write_text(store.run("rename", "orders", "sales").stdout)
    files = changed(store, "orders", "sales")
    assert files["models/orders.sql"] is None
    assert "ref('sales')" in files["models/revenue.sql"]
    assert "name: sales" in files["models/models.yml"]
    written = store.files()
    store.git("stash", "--include-untracked")
    store.git("apply", "../change.diff")
    assert store.files() == written


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("in_units", {"macros/in_units.sql", "models/stg_payments.sql"}),
        ("macro:in_units", {"macros/in_units.sql", "models/stg_payments.sql"}),
        ("var:cents_per_unit", {"macros/in_units.sql", "dbt_project.yml"}),
    ],
)
def test_a_macro_or_a_variable(store, name, paths):
    assert changed(store, name, "other").keys() == paths


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("orders.total order_id", "models/orders.sql:4:8: this query already has a `order_id`"),
        ("orders revenue", "revenue"),
        ("raw.payments.cents pence", "give it an alias first"),
    ],
)
def test_a_refusal_exits_1_and_changes_nothing(store, arguments, reason):
    before = store.files()
    result = store.run("rename", *arguments.split(), "--write", status=1)
    assert reason in result.stderr
    assert (result.stdout, store.files()) == ("", before)


def test_a_name_that_is_not_there_is_a_bad_argument(store):
    assert "did you mean `total`?" in store.refusal("rename", "orders.totl", "x")
