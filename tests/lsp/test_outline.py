"""What is shown in and around the text without being asked for: colours, folds and lenses."""

NEW = "models/new.sql"


def ask(editor, feature, path):
    return editor.request(f"textDocument/{feature}", {"textDocument": {"uri": editor.uri(path)}})


def test_semantic_tokens(editor):
    text = "{% set n = 1 %}with t as (select 'é' as a, amount from {{ ref('orders') }})\nselect lower(x.a), {{ to_dollars(n) }} from t as x"
    editor.open(NEW, text)
    legend = editor.capabilities.semantic_tokens_provider.legend
    data = ask(editor, "semanticTokens/full", NEW)["data"]
    tokens, line, start = [], 0, 0
    for index in range(0, len(data), 5):
        down, right, length, kind, is_declared = data[index : index + 5]
        line, start = line + down, right + (0 if down else start)
        tokens.append(
            f"{text.splitlines()[line][start : start + length]}:{legend.token_types[kind]}{'!' * is_declared}"
        )
    assert tokens == [
        *["n:variable!", "t:struct!", "a:property!", "amount:property", "orders:class", "lower:function"],
        *["x:namespace", "a:property", "to_dollars:macro", "n:variable", "t:struct", "x:namespace!"],
    ]


def test_folding(editor):
    lines = [
        "-- Two lines",
        "-- of comment.",
        "with t as (",
        "  select case",
        "    when true then 1",
        "  end as a",
        "  {% if true %}",
        "  , 2 as b",
        "  {% endif %}",
        ")",
        "select (1) from t where (",
    ]
    editor.open(NEW, "\n".join(lines))
    folds = [
        (fold["startLine"], fold["endLine"], fold.get("kind")) for fold in ask(editor, "foldingRange", NEW)
    ]
    assert folds == [(0, 1, "comment"), (2, 8, None), (3, 4, None), (6, 7, None)]


def test_a_lens_names_the_readers_and_the_grain(editor):
    def titles(path):
        return [lens["command"]["title"] for lens in ask(editor, "codeLens", path)]

    assert titles("models/stg_orders.sql") == ["Read by orders"]
    assert titles("models/revenue.sql") == ["Nothing reads it", "One row for each country"]
