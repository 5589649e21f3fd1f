import re

import pytest
import yaml

PATH = "models/models.yml"
MODEL = {"models/m.sql": "select 1 as a, 2 as b, 3 as c"}


@pytest.fixture
def bare(empty):
    return empty.write({"dbt_project.yml": "name: p", "headwater.yml": "dialect: duckdb"} | MODEL)


def update(project, *flags):
    """Gives what it says on stderr, once a second run has been seen to change nothing."""
    said = project.run("yaml", "--write", *flags).stderr
    assert project.run("yaml", *flags).stdout == ""
    return said


def entries(project):
    files = (
        yaml.safe_load(text) for path, text in project.files().items() if re.match(r"models/.*\.yml", path)
    )
    return {entry["name"]: entry for file in files for entry in file.get("models", [])}


# A line that starts with `+` is added, and one with `~` is removed.
EDITS = {
    "columns go where the model has them": """\
# About m.
models:
  - name: m  # the only one
    columns:
+      - name: a
      - name: 'b'
        description: |
          Two lines,
          - name: c
+      - name: c

    data_tests: []
""",
    "dashes stay in the column of their key": """\
models:
- name: m
  description: Rows.
+  columns:
+  - name: a
+  - name: b
+  - name: c
""",
    "a list in brackets": """\
~models: [{name: m, columns: [{name: gone}, {name: b}]}]
+models: [{name: m, columns: [{name: a}, {name: b}, {name: c}]}]
""",
    "a stale column that says nothing goes": """\
models:
  - name: m
    columns:
      - name: a
~      - name: gone
~        description: ""
      - name: b
      - name: c
""",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", EDITS)
def test_only_the_lines_that_must_change_do(bare, kind, line_end):
    def side(dropped):
        lines = [line.lstrip("+~") for line in EDITS[kind].splitlines() if not line.startswith(dropped)]
        return ("\ufeff" + line_end.join(lines) + line_end).encode()

    bare.write({PATH: side("+")})
    update(bare)
    assert bare.files()[PATH] == side("~")


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ("{name: gone, description: Mine.}", "would lose a test or some text"),
        ("{name: gone, data_tests: [unique]}", "would lose a test or some text"),
        ("name: gone  # why it is here", "would lose a test or some text"),
        ("&shared {name: gone}", "an anchor shares the entry"),
        ("name: \"{{ var('x', 'a') }}\"", "a template or an alias names one"),
    ],
)
def test_what_cannot_be_mended_safely_is_kept_and_named(bare, column, reason):
    bare.write({PATH: f"models:\n  - name: m\n    columns:\n      - {column}\n"})
    said = update(bare)
    text = bare.files()[PATH].decode()
    assert column in text
    line = int(re.search(rf"{PATH}:(\d+): .*{reason}", said)[1])
    assert text.splitlines()[line - 1] in ("  - name: m", f"      - {column}")


def test_a_shared_list_of_columns_is_left_alone(bare):
    text = "models:\n  - name: m\n    columns: &all\n      - name: a\n  - name: n\n    columns: *all\n"
    bare.write({PATH: text, "models/n.sql": "select 1 as a, 2 as z"})
    assert update(bare).count("since an anchor shares them") == 2
    assert bare.files()[PATH].decode() == text


def test_descriptions_follow_a_value_through_renames_and_never_replace_one(bare):
    tricky = 'It\'s "odd": #1, {a}\n- and more'
    columns = [
        {"name": "a", "description": "{{ doc('a') }}"},
        {"name": "b", "description": tricky},
        {"name": "c", "description": "Theirs."},
    ]
    bare.write(
        {
            "models/docs.md": "{% docs a %}Text.{% enddocs %}",
            PATH: yaml.safe_dump(
                {
                    "models": [
                        {"name": "m", "columns": columns},
                        {"name": "z", "columns": [{"name": "c", "description": "Mine."}]},
                    ]
                }
            ),
            "models/n.sql": "select a as x, b, c, a + 1 as more from {{ ref('m') }}",
            "models/z.sql": "select * from {{ ref('n') }}",
        }
    )
    update(bare)
    described = {column["name"]: column.get("description") for column in entries(bare)["z"]["columns"]}
    assert described == {"x": "{{ doc('a') }}", "b": tricky, "c": "Mine.", "more": None}


def test_a_new_entry_goes_where_its_neighbours_are(bare):
    bare.write(
        {
            "models/_m.yml": "models: [{name: m}]",
            "models/n.sql": "select 1 as a",
            "models/x/o.sql": "select 1 as a",
        }
    )
    update(bare)
    assert {path for path in bare.files() if re.match(r"models/.*\.yml", path)} == {
        "models/_m.yml",
        "models/_n.yml",
        "models/x/_models.yml",
    }


def test_names_stay_text(bare):
    bare.write({"models/m.sql": 'select 1 as "no", 2 as "a: b", 3 as "1"'})
    update(bare)
    assert [column["name"] for column in entries(bare)["m"]["columns"]] == ["no", "a: b", "1"]
    assert bare.findings() == []


def test_types_and_a_contract_on_request(store):
    store.write({"models/open.sql": "select * from far.away"})
    update(store, "--select", "orders", "--types")
    assert [column["data_type"] for column in entries(store)["orders"]["columns"]] == ["integer", "double"]
    assert entries(store).keys() == {"orders"}
    assert "`open` gets no contract" in update(store, "--contract")
    assert entries(store)["revenue"]["config"] == {"contract": {"enforced": True}}


def test_without_write_it_prints_a_diff_that_git_applies(store):
    store.write(
        {
            PATH: store.files()[PATH].rstrip(b"\n").replace(b"\n", b"\r\n"),
            "models/new one/n.sql": "select 1 as a",
        }
    )
    before = store.commit().files()
    (store.folder.parent / "change.diff").write_bytes(store.run("yaml", encoding=None).stdout)
    assert store.files() == before
    store.git("apply", "../change.diff")
    applied = store.files()
    store.git("stash", "--include-untracked")
    update(store)
    assert store.files() == applied != before


def test_files_are_written_all_or_not_at_all(store):
    store.write({"models/a/first.sql": "select 1 as a"})
    (store.folder / PATH).chmod(0o444)
    before = store.files()
    assert f"cannot write `{PATH}`" in store.refusal("yaml", "--write")
    assert store.files() == before


def test_a_plain_project_has_no_yaml(empty):
    empty.write({"a.sql": "select 1"})
    assert "only a dbt project" in empty.refusal("yaml", "--dialect", "duckdb")
