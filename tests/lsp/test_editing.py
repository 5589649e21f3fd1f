import pytest
from pygls.exceptions import JsonRpcException

STAGING, ORDERS, REVENUE, YAML = (
    f"models/{name}" for name in ("stg_orders.sql", "orders.sql", "revenue.sql", "properties.yml")
)
NEW = "models/new.sql"


def renamed(editor, path, marked, name):
    return editor.edited(editor.ask("rename", path, marked, newName=name))


def test_prepare_rename(editor):
    assert editor.ask("prepareRename", REVENUE, "o.amo|unt")["placeholder"] == "amount"
    with pytest.raises(JsonRpcException, match="only a column, a CTE, an alias"):
        editor.ask("prepareRename", REVENUE, "s|um(")


def test_renaming_a_cte_or_an_alias(editor):
    assert renamed(editor, ORDERS, "with |kept", "large") == {
        ORDERS: editor.text(ORDERS).replace("kept", "large")
    }
    expected = editor.text(REVENUE).replace("c.", "who.").replace("as c ", "as who ")
    assert renamed(editor, REVENUE, "|c.country", "who") == {REVENUE: expected}


def test_renaming_a_column_reaches_downstream_models_yaml_and_config(editor):
    editor.open(
        NEW,
        "{{ config(unique_key=['amount']) }}\nselect amount, amount + 1 as more from {{ ref('orders') }}\nunion all select 1, 2",
    )
    editor.open("models/last.sql", "select max(amount) as amount from {{ ref('new') }}")
    expected = {
        path: editor.text(path).replace("amount", "price").replace("lowest_price", "lowest_amount")
        for path in (STAGING, ORDERS, REVENUE, YAML, NEW)
    }
    expected["models/last.sql"] = "select max(price) as amount from {{ ref('new') }}"
    assert renamed(editor, REVENUE, "o.|amount", "price") == expected
    assert editor.errors() == []


def test_a_source_column_gets_an_alias_where_it_is_first_selected(editor):
    assert renamed(editor, REVENUE, "o.|customer_id", "buyer_id") == {
        STAGING: editor.text(STAGING).replace("customer_id", "customer_id as buyer_id"),
        REVENUE: editor.text(REVENUE).replace("o.customer_id", "o.buyer_id"),
    }


def test_both_states_of_an_incremental_model_are_renamed(editor):
    text = """{{ config(materialized='incremental') }}
select amount from {{ ref('orders') }}
{% if is_incremental() %} where amount > (select max(amount) from {{ this }}) {% endif %}"""
    editor.open(NEW, text)
    assert renamed(editor, STAGING, "|amount", "price")[NEW] == text.replace("amount", "price")


@pytest.mark.parametrize(
    ("reader", "name", "reason"),
    [
        (
            "select {{ to_dollars('amo' ~ 'unt') }} as d from {{ ref('orders') }}",
            "price",
            r"macros/money.sql:1:\d+: the template prints the name",
        ),
        (
            "select {% for r in run_query('x') %}{{ r[0] }},{% endfor %} 'amount' as a from {{ ref('orders') }}",
            "price",
            "models/new.sql.* partly analysed",
        ),
        (
            "select 1 as a from {{ ref('orders') }}\n{% if false %}where amount > 0{% endif %}",
            "price",
            "models/new.sql:2:.* not rendered",
        ),
        (
            "select price from {{ ref('orders') }}, (select 1 as price) p",
            "price",
            "models/new.sql:1:8: it would cause an error",
        ),
        ("select 1 as a", "order_id", "already has a `order_id`"),
        ("select 1 as a", "select", "reserved"),
        ("select 1 as a", "a b", "not a plain name"),
    ],
)
def test_a_rename_that_cannot_be_whole_is_refused(editor, reader, name, reason):
    editor.open(NEW, reader)
    with pytest.raises(JsonRpcException, match=reason):
        renamed(editor, STAGING, "|amount", name)
    editor.replace(NEW, "select", "select ")
    assert editor.errors() == []


def test_a_macro_s_argument_follows(editor):
    assert "to_dollars('max(o.order_no)')" in renamed(editor, STAGING, "|order_id", "order_no")[REVENUE]


def test_renaming_a_model_moves_its_file(editor):
    expected = {path: editor.text(path).replace("stg_orders", "base") for path in (ORDERS, YAML)}
    moved = {STAGING: None, "models/base.sql": editor.text(STAGING)}
    assert renamed(editor, ORDERS, "stg_|orders", "base") == expected | moved


def test_renaming_a_macro_its_parameter_and_a_variable(editor):
    money = "macros/money.sql"
    assert renamed(editor, REVENUE, "to_|dollars", "usd") == {
        path: editor.text(path).replace("to_dollars", "usd") for path in (money, REVENUE)
    }
    assert renamed(editor, ORDERS, "lowest_|amount", "least") == {
        path: editor.text(path).replace("lowest_amount", "least") for path in ("dbt_project.yml", ORDERS)
    }
    editor.open(NEW, "{% set scale = 3 %}select {{ to_dollars(1, scale=scale) }} as scale")
    assert renamed(editor, money, "{{ sca|le }}", "digits") == {
        money: editor.text(money).replace("scale", "digits"),
        NEW: "{% set scale = 3 %}select {{ to_dollars(1, digits=scale) }} as scale",
    }
    assert renamed(editor, NEW, "set |scale", "n") == {
        NEW: "{% set n = 3 %}select {{ to_dollars(1, scale=n) }} as scale"
    }


def test_a_seed_column_cannot_be_renamed_from_a_filter(editor):
    with pytest.raises(JsonRpcException, match="give it an alias first"):
        renamed(editor, REVENUE, "c.|customer_id", "x")


def test_renaming_a_file_renames_its_refs(editor):
    def edit(new):
        return editor.request(
            "workspace/willRenameFiles",
            {"files": [{"oldUri": editor.uri(STAGING), "newUri": editor.uri(new)}]},
        )

    assert editor.edited(edit("models/base.sql")) == {
        path: editor.text(path).replace("stg_orders", "base") for path in (ORDERS, YAML)
    }
    assert edit("models/moved/stg_orders.sql") is None
    editor.open(NEW, "select * from {{ ref('stg_' ~ 'orders') }}")
    with pytest.raises(JsonRpcException, match=r"models/new\.sql computes one"):
        edit("models/base.sql")


def actions_at(editor, path, marked):
    at = editor.at(path, marked)
    params = {**at, "range": {"start": at["position"], "end": at["position"]}, "context": {"diagnostics": []}}
    return {
        action["title"]: editor.edited(action["edit"])
        for action in editor.request("textDocument/codeAction", params)
    }


def actions(editor, marked):
    editor.open(NEW, marked.replace("|", ""))
    return {title: texts[NEW] for title, texts in actions_at(editor, NEW, marked).items()}


def test_an_entry_in_yaml_is_brought_up_to_date(editor):
    offered = actions_at(editor, YAML, "In |cents")
    assert list(offered) == [
        f"Update the YAML of `stg_orders`{how}" for how in ("", ", with types", ", with a contract")
    ]
    added = '      - name: order_id\n        description: "The order\'s <b>number</b>."\n      - name: customer_id\n'
    old = "      - name: amount\n        description: In cents.\n"
    expected = editor.text(YAML).replace(old, added + old + "      - name: address\n")
    assert offered["Update the YAML of `stg_orders`"] == {YAML: expected}


def test_a_model_gets_its_first_entry_from_the_start_of_its_file(editor):
    editor.open("models/more/one.sql", "select 1 as a")
    (text,) = actions_at(editor, "models/more/one.sql", "|select")["Update the YAML of `one`"].values()
    assert text.endswith("  - name: one\n    columns:\n      - name: a\n")


JOINED = " from {{ ref('orders') }} o, {{ ref('customers') }} c"


@pytest.mark.parametrize(
    ("marked", "title", "expected"),
    [
        ("select o.amo|nt" + JOINED, "Change to `amount`", "select o.amount" + JOINED),
        (
            "select 1 as a from {{ ref('ord|rs') }}",
            "Change to `orders`",
            "select 1 as a from {{ ref('orders') }}",
        ),
        ("select |customer_id" + JOINED, "Qualify as `c.customer_id`", "select c.customer_id" + JOINED),
        ("select c.|*" + JOINED, "Expand `*`", "select c.customer_id, c.name, c.country" + JOINED),
        (
            "select |*" + JOINED,
            "Expand `*`",
            "select order_id, o.customer_id, amount, address, c.customer_id, name, country" + JOINED,
        ),
    ],
)
def test_code_actions(editor, marked, title, expected):
    assert actions(editor, marked)[title] == expected


def test_the_suppressing_action_silences_its_finding(editor):
    text = actions(editor, "select |typo\nfrom {{ ref('orders') }}")["Ignore `unknown-column` on this line"]
    assert editor.errors() == [f"{NEW}:1 typo unknown-column"]
    editor.replace(NEW, editor.text(NEW), text)
    assert NEW not in editor.diagnostics()


def test_a_plain_project(new_editor, tmp_path):
    files = {
        "tables.sql": "create table orders (id int, amount int);\n",
        "fill.sql": "insert into orders (id, amount) values (1, 2);\ncreate view large as select amount from orders where amount > 9;\n",
        "report.sql": "select sum(amount) as total from large\n",
    }
    new_editor.root = tmp_path.resolve() / "plain"
    new_editor.root.mkdir()
    for name, text in files.items():
        (new_editor.root / name).write_text(text)
    editor = new_editor.start(options={"dialect": "postgres"})
    editor.open("report.sql")
    assert [editor.show(found) for found in editor.ask("definition", "report.sql", "|large")] == [
        "fill.sql:2 large"
    ]
    assert [editor.show(found) for found in editor.ask("definition", "fill.sql", "where |amount")] == [
        "tables.sql:1 amount"
    ]
    expected = {name: text.replace("amount", "price") for name, text in files.items()}
    assert renamed(editor, "report.sql", "|amount", "price") == expected
    assert renamed(editor, "tables.sql", "|amount", "price") == expected
