"""Hover, definition and references for the names of Jinja and of YAML."""

NEW, MONEY = "models/new.sql", "macros/money.sql"


def hover(editor, path, marked):
    return editor.ask("hover", path, marked)["contents"]["value"]


def test_a_variable_is_known_within_its_scope(editor):
    editor.open(
        NEW,
        "{% set n = 2 %}\nselect {{ n }} as a\n{% for n in [1] %}, {{ n }} as b{% endfor %}\n, {{ n + 1 }} as c",
    )
    assert "{% set n = 2 %}" in hover(editor, NEW, "{{ |n + 1")
    assert [editor.show(found) for found in editor.ask("definition", NEW, "{{ |n }} as b")] == [f"{NEW}:3 n"]
    references = editor.ask("references", NEW, "set |n", context={"includeDeclaration": True})
    assert [editor.show(found) for found in references] == [f"{NEW}:{line} n" for line in (1, 2, 4)]


def test_a_macro_s_parameter(editor):
    assert "parameter `scale` of `to_dollars`" in hover(editor, MONEY, "{{ |scale }}")
    (found,) = editor.ask("definition", MONEY, "{{ |cents }}")
    assert found["range"]["start"]["character"] == editor.text(MONEY).index("cents")


def test_docs_blocks_and_tests_in_yaml(new_editor):
    (new_editor.root / "models/docs.md").write_text("\n{% docs money %}In cents{% enddocs %}")
    (new_editor.root / "macros/big.sql").write_text("{% test big(model, above=0) %}select 1{% endtest %}")
    editor = new_editor.start()
    path = "models/new.yml"
    editor.open(path, """models: [{name: revenue, description: "{{ doc('money') }}", data_tests: [big]}]""")
    assert "In cents" in hover(editor, path, "mon|ey")
    assert "above=0" in hover(editor, path, "b|ig")
    places = [editor.show(editor.ask("definition", path, marked)[0]) for marked in ("mon|ey", "b|ig")]
    assert places == ["models/docs.md:2 money", "macros/big.sql:1 big"]


def test_hover_says_why_a_type_is_not_known(editor):
    editor.open(NEW, "select mystery(1) as a")
    text = hover(editor, NEW, "as |a")
    assert "a function is neither built in nor declared" in text
    assert "null" not in text
