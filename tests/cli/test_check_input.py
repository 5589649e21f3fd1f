"""`check -`."""


def test_a_snippet_is_checked_as_a_model(store):
    store.write({"models/broken.sql": "select nope from {{ ref('orders') }}"})
    before = store.files()
    (finding,) = store.findings("-", input="select 1,\r\n  totl from {{ ref('orders') }}")
    assert [finding[key] for key in ("rule", "file", "line", "column")] == ["unknown-column", "<stdin>", 2, 3]
    summary = store.json("check", "-", input="select {{ in_units('total') }} as t from {{ ref('orders') }}")[
        "summary"
    ]
    assert (summary["models"], summary["complete"], summary["errors"]) == (1, 1, 0)
    assert store.files() == before


def test_the_project_may_lie_elsewhere_and_be_plain(empty):
    empty.write({"sql/headwater.yml": "dialect: postgres", "sql/ddl/t.sql": "create table t (a int);"})
    assert (
        "--> <stdin>:1:8"
        in empty.run("check", "-", "--project", "sql", input="select b from t", status=1).stdout
    )
    empty.run("check", "-", "--project", "sql", input="select a from t")


def test_it_is_never_passed_unchecked(store):
    store.write(
        {
            "dbt_project.yml": store.files()["dbt_project.yml"]
            + b"models: {+enabled: false, store: {orders: {+enabled: true}}}"
        }
    )
    assert "would not check a new model" in store.refusal("check", "-", input="select nope")


def test_bad_input_and_arguments(store):
    assert b"UTF-8" in store.refusal("check", "-", input=b"select '\xff'", encoding=None)
    assert "standard input alone" in store.refusal("check", "-", "--fix", input="")
    assert "`--project` goes with `-`" in store.refusal("check", "--project", ".")
