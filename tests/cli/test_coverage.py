import pytest


@pytest.fixture
def gappy(store):
    """Two undeclared tables, a model that asks the warehouse, and one in Python."""
    return store.write(
        {
            "models/web.yml": "sources: [{name: web, tables: [{name: visits}, {name: clicks}, {name: unread}]}]",
            "models/visits.sql": "select url, seconds, 1 as one from {{ source('web', 'visits') }}",
            "models/urls.sql": "select url from {{ ref('visits') }}",
            "models/clicks.sql": "select * from {{ source('web', 'clicks') }}",
            "models/asked.sql": "select 1 as one where {{ run_query('select true')[0][0] if execute }}",
            "models/forecast.py": "def model(dbt, session):\n    return dbt.ref('orders')\n",
        }
    )


def test_json_counts_each_reason_and_ranks_the_sources(gappy):
    document = gappy.json("coverage")
    models = document["models"]
    assert [models[key] for key in ("total", "complete", "partial", "failed")] == [8, 7, 1, 0]
    assert models["reasons"] == {"warehouse-call": 1}
    assert document["columns"] == {"total": 15, "typed": 12, "reasons": {"undeclared-source": 3}}
    assert [(model["file"], model["reason"]) for model in document["partial"]] == [
        ("models/asked.sql", "warehouse-call")
    ]
    assert document["worth_declaring"] == [
        {"relation": "source.store.web.visits", "columns": 3, "open_models": 0},
        {"relation": "source.store.web.clicks", "columns": 0, "open_models": 1},
    ]


def test_text_rounds_down_and_says_what_to_do(gappy):
    text = gappy.run("coverage").stdout
    assert [line.split()[:3] for line in text.splitlines()[1:3]] == [
        ["headwater", "sources", "query"],
        ["headwater", "sources", "import"],
    ]
    assert (
        " reads verified\n 87% of 8 models complete (1 partial, 0 failed)\n 80% of 15 columns typed" in text
    )
    assert "web.visits  feeds 3 untyped columns" in text
    assert "data_type" in text


def test_only_the_selection_counts(gappy):
    assert gappy.json("coverage", "--select", "urls")["worth_declaring"] == [
        {"relation": "source.store.web.visits", "columns": 1, "open_models": 0}
    ]


def test_a_project_without_models_has_nothing_missing(empty):
    empty.write({"tables.sql": "create table t (a int)"})
    assert empty.run("coverage", "--dialect", "duckdb").stdout.count("100% of 0 ") == 3
