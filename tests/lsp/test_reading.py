import pytest

STAGING, ORDERS, REVENUE, YAML = (
    f"models/{name}" for name in ("stg_orders.sql", "orders.sql", "revenue.sql", "properties.yml")
)


@pytest.mark.parametrize(
    ("path", "marked", "expected"),
    [
        (
            REVENUE,
            "o.am|ount",
            ["amount INTEGER nullable", "In cents.", "Computed in `stg_orders` as", "cents * 1"],
        ),
        (
            STAGING,
            "order|_id",
            ["order_id INTEGER not null", r"The order's \<b\>number\</b\>.", "From `raw.orders.id`"],
        ),
        (REVENUE, "as to|tal", ["total HUGEINT"]),
        (
            ORDERS,
            "select |* from kept",
            ["order_id     INTEGER not null", "address      STRUCT(city VARCHAR, zip INTEGER)"],
        ),
        (ORDERS, "from ke|pt", ["CTE `kept`", "customer_id"]),
        (REVENUE, "|o.amount", ["alias `o`", "order_id"]),
        (ORDERS, "stg_|orders", ["model `stg_orders`", "One row an order.", "amount"]),
        (REVENUE, "s|um(", ["sum(integer) -> hugeint"]),
        (REVENUE, "to_|dollars", ["macro to_dollars(cents, scale=2)", "round(max(o.order_id) / 100, 2)"]),
        (ORDERS, "lowest|_amount", ["lowest_amount = 10", "Renders to"]),
        (YAML, "name: am|ount", ["amount INTEGER", "In cents."]),
    ],
)
def test_hover(editor, path, marked, expected):
    text = editor.ask("hover", path, marked)["contents"]["value"]
    assert [piece for piece in expected if piece not in text] == [], text


def test_hover_reads_the_newest_text_at_once(editor):
    editor.replace(REVENUE, "sum(o.amount)", "count(*)", settle=False)
    assert "total BIGINT not null" in editor.ask("hover", REVENUE, "to|tal")["contents"]["value"]
    assert editor.ask("hover", REVENUE, "sel|ect") is None


@pytest.mark.parametrize(
    ("path", "marked", "expected"),
    [
        (REVENUE, "o.am|ount", f"{STAGING}:4 amount"),
        (REVENUE, "o.customer_id|", f"{STAGING}:3 customer_id"),
        (STAGING, "|cents", f"{YAML}:12 cents"),
        (REVENUE, "c.coun|try", "seeds/customers.csv:1 country"),
        (ORDERS, "from |kept", f"{ORDERS}:1 kept"),
        (REVENUE, "|o.amount", f"{REVENUE}:5 o"),
        (REVENUE, "ref('ord|ers')", f"{ORDERS}:1"),
        (STAGING, "sou|rce(", f"{YAML}:4 orders"),
        (REVENUE, "to_dol|lars", "macros/money.sql:1 to_dollars"),
        (ORDERS, "lowest_|amount", "dbt_project.yml:3 lowest_amount"),
        (YAML, "name: stg_|orders", f"{STAGING}:1"),
        (YAML, "ref('stg_|orders')", f"{STAGING}:1"),
        (YAML, "field: |amount", f"{STAGING}:4 amount"),
    ],
)
def test_definition(editor, path, marked, expected):
    assert [editor.show(location) for location in editor.ask("definition", path, marked)] == [expected]


def references(editor, path, marked, declaration=True):
    return [
        editor.show(found)
        for found in editor.ask("references", path, marked, context={"includeDeclaration": declaration})
    ]


def test_references_of_a_column_cross_models_stars_and_yaml(editor):
    uses = [f"{ORDERS}:2 amount", *(f"{YAML}:{line} amount" for line in (21, 25, 29)), f"{REVENUE}:3 amount"]
    assert references(editor, REVENUE, "o.|amount", declaration=False) == uses
    assert references(editor, YAML, "name: |amount") == [*uses, f"{STAGING}:4 amount"]


def test_references_of_models_macros_and_aliases(editor):
    assert references(editor, ORDERS, "|stg_orders", False) == [
        f"{ORDERS}:2 stg_orders",
        f"{YAML}:18 stg_orders",
        f"{YAML}:28 stg_orders",
    ]
    assert references(editor, "macros/money.sql", "to_|dollars") == [
        "macros/money.sql:1 to_dollars",
        f"{REVENUE}:4 to_dollars",
    ]
    assert references(editor, REVENUE, "as |c ") == [f"{REVENUE}:{line} c" for line in (2, 6, 6, 7)]


def test_highlights(editor):
    found = editor.ask("documentHighlight", REVENUE, "c.|country")
    assert [(item["range"]["start"]["line"], editor.cut(REVENUE, item["range"])) for item in found] == [
        (1, "country"),
        (6, "country"),
    ]


def test_document_symbols(editor):
    def outline(path):
        symbols = editor.request("textDocument/documentSymbol", {"textDocument": {"uri": editor.uri(path)}})
        return [(symbol["name"], [child["name"] for child in symbol["children"]]) for symbol in symbols]

    editor.open("models/new.sql", "with a as (select 1 as x, 2 as y)\nselect x + y as z from a")
    assert outline("models/new.sql") == [("a", ["x", "y"]), ("z", [])]
    assert outline("macros/money.sql") == [("to_dollars", [])]
    assert outline(YAML)[1] == ("stg_orders", ["amount"])


def test_workspace_symbols(editor):
    found = editor.request("workspace/symbol", {"query": "TO"})
    names = {symbol["name"]: editor.path(symbol["location"]["uri"]) for symbol in found}
    assert {
        "customers": "seeds/customers.csv",
        "to_dollars": "macros/money.sql",
        "total": REVENUE,
    }.items() <= names.items()
    assert "revenue" not in names


def test_inlay_hints(editor):
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
    hints = editor.request(
        "textDocument/inlayHint", {"textDocument": {"uri": editor.uri(REVENUE)}, "range": whole}
    )
    assert [hint["label"] for hint in hints] == [": VARCHAR", ": HUGEINT", ": DOUBLE"]
    assert hints[1]["position"] == editor.at(REVENUE, "total|")["position"]


def test_call_hierarchy_is_the_model_graph(editor):
    (item,) = editor.ask("prepareCallHierarchy", ORDERS, "|with")
    (reader,) = editor.request("callHierarchy/incomingCalls", {"item": item})
    (parent,) = editor.request("callHierarchy/outgoingCalls", {"item": item})
    assert (item["name"], reader["from"]["name"], parent["to"]["name"]) == ("orders", "revenue", "stg_orders")
    assert [editor.cut(REVENUE, span) for span in reader["fromRanges"]] == ["orders"]
    assert [editor.cut(ORDERS, span) for span in parent["fromRanges"]] == ["stg_orders"]


def test_compiled_sql_is_of_the_unsaved_text(editor):
    editor.replace(REVENUE, "max(", "min(", settle=False)
    assert (
        "round(min(o.order_id) / 100, 2)"
        in editor.request("headwater/compiledSql", editor.at(REVENUE, "|select"))["sql"]
    )


def test_the_lineage_page_opens_at_the_column(editor):
    page = editor.request("headwater/lineagePage", editor.at(REVENUE, "o.|amount"))
    assert (page["relation"], page["column"]) == ("model.shop.orders", "amount")
    assert "model.shop.stg_orders" in page["html"]


def test_a_column_of_an_undeclared_source_is_followed_through_a_star(editor):
    editor.replace("headwater.yml", "[raw]", "[]")
    editor.open("models/everything.sql", "select * from {{ source('raw', 'orders') }}")
    editor.open("models/a.sql", "select note from {{ ref('everything') }}")
    editor.open("models/b.sql", "select 1 as one from {{ source('raw', 'orders') }} where note = ''")
    assert "From `raw.orders.note`" in editor.ask("hover", "models/a.sql", "|note")["contents"]["value"]
    assert references(editor, "models/b.sql", "|note", False) == [
        "models/a.sql:1 note",
        "models/b.sql:1 note",
    ]


def test_a_hover_gives_the_grain_of_a_cte_and_of_a_model(editor):
    editor.open("models/counts.sql", "with n as (select 1 as a, count(*) as b group by a) select * from n")
    editor.open("models/reader.sql", "select * from {{ ref('counts') }}")
    for path, marked in [("models/counts.sql", "from |n"), ("models/reader.sql", "'cou|nts'")]:
        assert "At most one row." in editor.ask("hover", path, marked)["contents"]["value"]
