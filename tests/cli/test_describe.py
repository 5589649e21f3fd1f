from cli_projects import by_name


def test_a_model_fits_on_a_screen(store):
    assert store.run("describe", "orders").stdout == (
        "orders  model  models/orders.sql\n"
        "One row for each order_id.\n"
        "\n"
        "  order_id  INTEGER not null  not_null\n"
        "  total     DOUBLE                      What was paid.\n"
        "\n"
        "Stored as  store.main.orders\n"
        "Reads      stg_payments\n"
        "Read by    revenue\n"
    )


def test_a_column(store):
    text = store.run("describe", "orders.total").stdout
    assert text.startswith("orders.total  DOUBLE  models/orders.sql:4\nWhat was paid.\n")
    assert text.endswith(
        "Made as    sum(amount)\nReads      stg_payments.amount\nRead by    revenue.revenue\n"
    )


def test_it_says_when_the_columns_are_not_all_known(store):
    store.write({"models/open.sql": "select * from far.away"})
    assert "It may have more columns: " in store.run("describe", "open").stdout


def test_json_has_the_relation_of_the_lineage_document(store):
    orders = by_name(store.json("lineage"))["orders"]
    assert store.json("describe", "orders") == {"version": 1, "relation": orders}
    assert store.json("describe", "orders.total")["column"] == orders["columns"][1]


def test_the_columns_with_a_tag_from_meta(store):
    store.edit("models/sources.yml", "{name: note,", "{name: note, meta: {pii: true, class: secret},")
    assert store.json("describe", "tag:pii")["columns"] == []
    store.write({"headwater.yml": "tags_from_meta: [pii, class]"})
    for tag in ("pii", "secret"):
        columns = store.json("describe", f"tag:{tag}")["columns"]
        assert [column["column"] for column in columns] == ["shouted", "note", "note"]
    assert "notes.shouted      from stg_payments.note\n" in store.run("describe", "tag:pii").stdout


def test_an_unknown_name_gets_a_suggestion(store):
    assert "did you mean `orders`?" in store.refusal("describe", "ordrs")
