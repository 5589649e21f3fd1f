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
        (
            "with a as (select 1), b as (select 2) select * from |",
            ["a", "b", "customers", "orders", "orders", "revenue", "stg_orders"],
        ),
        ("select {{ dbt_utils.star(ref('orders'), except=['amount', '|']) }}", ORDER_COLUMNS),
        ("select {{ dbt_utils.star(ref('orders'), except=[|]) }}", [f"'{name}'" for name in ORDER_COLUMNS]),
        (
            "{{ config(on_schema_change='|') }} select 1",
            ["append_new_columns", "fail", "ignore", "sync_all_columns"],
        ),
        ("{{ config(enabled=|) }} select 1", ["true", "false"]),
        ("{{ config(unique_key='|') }} select 1 as a, 2 as b", ["a", "b"]),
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


@pytest.mark.parametrize(
    ("marked", "some", "never"),
    [
        ("{{ config(|) }}", {"materialized", "unique_key", "tags"}, {"ref"}),
        ("{{ config(tags=['a'], mat|) }}", {"materialized"}, {"tags"}),
        ("{{ config(materialized='|') }}", {"view", "table", "incremental", "external"}, {"dynamic_table"}),
        ("{{ config(materialized=|) }}", {"'view'"}, {"ref"}),
        ("select {{ target.| }}", {"name", "schema", "type"}, {"ref"}),
        ("select {{ adapter.| }}", {"dispatch", "get_columns_in_relation"}, {"ref"}),
        ("{% set rate = 2 %}{% for row in [1] %}{% endfor %}select {{ r| }}", {"rate", "ref"}, {"row"}),
        ("{% macro m(cents) %}{{ | }}{% endmacro %}", {"cents"}, set()),
        ("select cast(lower('1') as |)", {"integer", "varchar", "decimal"}, {"coalesce"}),
        ("select 1::|", {"bigint"}, {"coalesce"}),
        ("select coalesce(cast(1 as int), 2) as |", set(), {"bigint"}),
    ],
)
def test_completion_knows_where_it_is(editor, marked, some, never):
    labels = {item["label"] for item in offers(editor, marked)}
    assert some <= labels
    assert not never & labels


def test_filters_follow_a_bar(editor):
    editor.open(NEW, "select {{ 'a' | lo }}")
    at = {"textDocument": {"uri": editor.uri(NEW)}, "position": {"line": 0, "character": 18}}
    labels = {item["label"] for item in editor.request("textDocument/completion", at)["items"]}
    assert {"lower", "join"} <= labels
    assert "ref" not in labels


def test_our_own_helper_macros_never_show(editor):
    for marked in ("select {{ | }}", "select {{ dbt.| }}"):
        assert not [item["label"] for item in offers(editor, marked) if item["label"].startswith("_")]
        editor.close(NEW)


def test_a_model_s_name_after_from_becomes_its_ref(editor):
    written = {item["label"]: item["insertText"] for item in offers(editor, "select * from stg_or|")}
    assert written["stg_orders"] == "{{ ref('stg_orders') }}"


ENTRY = "models:\n  - name: revenue\n"
COLUMN = ENTRY + "    columns:\n      - name: total\n"
TESTS = COLUMN + "        data_tests:\n"


@pytest.mark.parametrize(
    ("marked", "some", "never"),
    [
        ("mo|", {"models", "sources", "unit_tests"}, {"name"}),
        (ENTRY + "    |", {"description", "columns", "config"}, {"name", "models"}),
        (ENTRY + "    config:\n      mat|", {"materialized", "contract"}, {"columns"}),
        (ENTRY + "    config:\n      materialized: |", {"view", "table"}, {"materialized"}),
        (ENTRY + "    config: {access: |}", {"public", "private"}, set()),
        ("models:\n- name: |", {"revenue"}, {"orders", "customers"}),
        (COLUMN + "      - name: |", {"country", "odd"}, {"total", "amount"}),
        (COLUMN + "        |", {"data_type", "data_tests"}, {"name", "columns"}),
        (COLUMN + "        data_type: |", {"hugeint", "varchar"}, set()),
        (TESTS + "          - |", {"unique", "not_null", "positive"}, {"name"}),
        (COLUMN + "        data_tests: [unique, no|]", {"not_null"}, {"name"}),
        (
            TESTS + "          - relationships:\n              |",
            {"to", "field", "config"},
            {"model", "column_name"},
        ),
        (TESTS + "          - positive:\n              arguments:\n                |", {"above"}, {"config"}),
        (
            TESTS + "          - unique:\n              config:\n                |",
            {"severity", "where"},
            set(),
        ),
        (TESTS + "          - relationships:\n              to: ref('|')", {"orders", "customers"}, set()),
        (
            TESTS + "          - relationships: {to: ref('customers'), field: |}",
            {"name", "country"},
            {"total"},
        ),
        (COLUMN + "        description: '{{ doc(\"|\") }}'", {"money"}, {"orders"}),
    ],
)
def test_completion_in_yaml(new_editor, marked, some, never):
    (new_editor.root / "models/docs.md").write_text("{% docs money %}In cents.{% enddocs %}")
    (new_editor.root / "macros/positive.sql").write_text(
        "{% test positive(model, column_name, above=0) %}select 1{% endtest %}"
    )
    editor = new_editor.start()
    editor.open("models/new.yml", marked.replace("|", ""))
    labels = {item["label"] for item in editor.ask("completion", "models/new.yml", marked)["items"]}
    assert some <= labels
    assert not never & labels


def test_prose_in_yaml_gets_no_completion(editor):
    marked = ENTRY + "    description: >\n      Some |"
    editor.open("models/new.yml", marked.replace("|", ""))
    assert not editor.ask("completion", "models/new.yml", marked)["items"]


def test_config_in_the_project_file_gets_its_plus(editor):
    editor.replace("dbt_project.yml", "vars:", "models:\n  shop:\n    mat\nvars:")
    items = editor.ask("completion", "dbt_project.yml", "  mat|")["items"]
    assert "+materialized: " in [item["insertText"] for item in items]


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
