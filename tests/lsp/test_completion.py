import pytest

NEW = "models/new.sql"
ORDER_COLUMNS = ["order_id", "customer_id", "amount", "address"]
FUNCTION = 3


def type_in(editor, marked):
    editor.open(NEW, marked.replace("|", ""))
    return editor.at(NEW, marked)


def offers(editor, marked):
    return editor.request("textDocument/completion", type_in(editor, marked))["items"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("select o.| from {{ ref('orders') }} o", ORDER_COLUMNS),
        ("select o.am| from {{ ref('orders') }} as o", ORDER_COLUMNS),
        ("select case when ((o.| from {{ ref('orders') }} o where and", ORDER_COLUMNS),
        (
            "select 1 from {{ ref('orders') }} o join {{ ref('customers') }} c on c.|",
            ["customer_id", "name", "country"],
        ),
        ("with t as (select 1 as x) select t.|, from from t", ["x"]),
        ("select (select o.|) from {{ ref('orders') }} o", ORDER_COLUMNS),
        ("select address.| from {{ ref('orders') }}", ["city", "zip"]),
        ("select o.address.| from {{ ref('orders') }} o", ["city", "zip"]),
        ("select | from {{ ref('orders') }} o", [*ORDER_COLUMNS, "o"]),
        ("with t as (select 1 as x) select x + 1 as y from t order by |", ["x", "y", "t"]),
        ("with a as (select 1), b as (select 2) select * from |", ["a", "b"]),
        ("select * from {{ ref('|') }}", ["orders", "revenue", "stg_orders", "customers"]),
        ("select * from {{ ref('|", ["orders", "revenue", "stg_orders", "customers"]),
        ("select * from {{ source('|') }}", ["raw"]),
        ("select * from {{ source('raw', |) }}", ["'orders'"]),
        ("select {{ var('|') }}", ["lowest_amount"]),
        ("select 'o.|' from {{ ref('orders') }} o", []),
        ("select 1 -- o.|\nfrom {{ ref('orders') }} o", []),
    ],
)
def test_completion(editor, marked, expected):
    assert sorted(item["label"] for item in offers(editor, marked) if item["kind"] != FUNCTION) == sorted(
        expected
    )


def test_columns_come_first_with_their_types_and_functions_follow(editor):
    items = sorted(offers(editor, "select | from {{ ref('orders') }}"), key=lambda item: item["sortText"])
    assert (items[0]["label"], items[0]["detail"]) == ("order_id", "INTEGER not null")
    assert "coalesce" in [item["label"] for item in items]


def test_macros_and_packages(editor):
    details = {item["label"]: item.get("detail") for item in offers(editor, "select {{ to| }}")}
    assert details["to_dollars"] == "to_dollars(cents, scale=2)"
    assert {"ref", "dbt"} <= details.keys()
    editor.close(NEW)
    assert "dateadd" in [item["label"] for item in offers(editor, "select {{ dbt.| }}")]


def test_names_that_need_quotes_get_them(editor):
    items = offers(editor, 'with t as (select 1 as "order", 2 as "a b") select t.| from t')
    assert [item["label"] for item in items] == ['"order"', '"a b"']


@pytest.mark.parametrize(
    ("marked", "name", "position", "parameter"),
    [
        ("select replace('a,b', lower(x), |", "replace(", 2, "varchar"),
        ("select {{ to_dollars(|) }}", "to_dollars(", 0, "cents"),
        ("select {{ to_dollars(scale=|) }}", "to_dollars(", 1, "scale=2"),
    ],
)
def test_signature_help(editor, marked, name, position, parameter):
    shown = editor.request("textDocument/signatureHelp", type_in(editor, marked))
    signature = shown["signatures"][shown["activeSignature"]]
    begin, end = signature["parameters"][shown["activeParameter"]]["label"]
    assert signature["label"].startswith(name)
    assert shown["activeParameter"] == position
    assert parameter in signature["label"][begin:end]
