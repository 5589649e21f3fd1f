import json
import random
import shutil
import subprocess

import pytest

from tests.conftest import ROOT

STAGING, ORDERS, REVENUE = "models/stg_orders.sql", "models/orders.sql", "models/revenue.sql"


def changed_on_disk(editor, kind, *paths):
    kinds = {"created": 1, "changed": 2, "deleted": 3}
    changes = [{"uri": editor.uri(path), "type": kinds[kind]} for path in paths]
    editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})


def test_an_unsaved_edit_shows_its_damage_in_closed_files_and_clears_again(editor):
    editor.replace(STAGING, "as amount", "as amounts")
    assert editor.errors() == [f"{ORDERS}:2 amount unknown-column", f"{REVENUE}:3 amount unknown-column"]
    related = editor.diagnostics()[ORDERS][0]["relatedInformation"][0]["location"]
    assert editor.show(related) == f"{STAGING}:4 amounts"
    editor.replace(STAGING, "as amounts", "as amount")
    assert editor.errors() == []


def test_closing_a_file_goes_back_to_the_disk(editor):
    editor.replace(STAGING, "as amount", "as amounts")
    assert editor.errors()
    editor.close(STAGING)
    editor.until(lambda: not editor.errors())


def test_macro_edits_count(editor):
    editor.replace("macros/money.sql", "/ 100", "/ hundred")
    assert [diagnostic["code"] for diagnostic in editor.diagnostics()[REVENUE]] == ["unknown-column"]


def test_yaml_edits_count(editor):
    editor.replace("models/properties.yml", "name: cents", "name: pence")
    assert editor.errors() == [f"{STAGING}:4 cents unknown-column"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_positions_count_in_the_agreed_units(new_editor, encoding, mark, newline):
    editor = new_editor.start(encoding=encoding)
    assert editor.capabilities.position_encoding == encoding
    editor.open(
        "models/new.sql",
        mark
        + newline.join(["select '😀é' as a, amount,", "'😀' as b, amount as c", "from {{ ref('orders') }}"]),
    )
    editor.replace("models/new.sql", "amount,", "first,")
    editor.replace("models/new.sql", "amount as", "other as")
    assert editor.errors() == [
        "models/new.sql:1 first unknown-column",
        "models/new.sql:2 other unknown-column",
    ]
    hover = editor.ask("hover", "models/new.sql", "as |a,")
    assert editor.cut("models/new.sql", hover["range"]) == "a"


def test_watched_files_are_created_renamed_and_deleted(editor, root):
    editor.open(REVENUE)
    assert [registration.method for registration in editor.registrations] == [
        "workspace/didChangeWatchedFiles"
    ]
    (root / "models/new.sql").write_text("select typo from {{ ref('orders') }}")
    changed_on_disk(editor, "created", "models/new.sql")
    editor.until(lambda: editor.errors() == ["models/new.sql:1 typo unknown-column"])

    (root / "models/new.sql").rename(root / "models/newer.sql")
    renamed = {"oldUri": editor.uri("models/new.sql"), "newUri": editor.uri("models/newer.sql")}
    editor.notify("workspace/didRenameFiles", {"files": [renamed]})
    editor.until(
        lambda: "models/new.sql" not in editor.diagnostics() and "models/newer.sql" in editor.diagnostics()
    )

    (root / "models/newer.sql").unlink()
    changed_on_disk(editor, "deleted", "models/newer.sql")
    editor.until(lambda: "models/newer.sql" not in editor.diagnostics())


def test_several_folders_and_projects_below_them(new_editor, root):
    new_editor.root = root.parent
    for name in ("one/deep/a", "two/b", "three"):
        shutil.copytree(root, root.parent / name)
        (root.parent / name / "models/bad.sql").write_text("select typo from {{ ref('orders') }}")
    editor = new_editor.start(folders=["one", "two"])

    def folders():
        return [error.partition("/models")[0] for error in editor.errors()]

    editor.until(lambda: folders() == ["one/deep/a", "two/b"])
    added, removed = ([{"uri": editor.uri(name), "name": name}] for name in ("three", "one"))
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": removed}})
    editor.until(lambda: folders() == ["three", "two/b"])
    found = editor.request("workspace/symbol", {"query": "revenue"})
    assert sorted(editor.path(symbol["location"]["uri"]) for symbol in found) == [
        f"three/{REVENUE}",
        f"two/b/{REVENUE}",
    ]


def test_the_first_analysis_shows_progress(editor):
    editor.open(REVENUE)
    (reports,) = editor.client.progress_reports.values()
    editor.until(lambda: reports[-1].kind == "end")
    assert reports[0].kind == "begin"


def test_a_project_without_a_dialect_says_so_and_recovers(new_editor, root):
    (root / "headwater.yml").unlink()
    editor = new_editor.start()
    editor.until(lambda: editor.client.messages)
    assert "dialect" in editor.client.messages[0].message
    assert editor.ask("hover", REVENUE, "o.|amount") is None
    editor.open("headwater.yml", "dialect: duckdb\n")
    assert "amount" in editor.ask("hover", REVENUE, "o.|amount")["contents"]["value"]


def test_versions_never_go_back(editor):
    for _ in range(200):
        editor.replace(STAGING, "address", "address ", settle=False)
    editor.settle(STAGING)
    versions = [
        params["version"]
        for params in editor.published
        if params["uri"] == editor.uri(STAGING) and "version" in params
    ]
    assert versions == sorted(versions)


READERS = 100


@pytest.fixture
def wide_editor(new_editor, root):
    """More models read `stg_orders` and call `to_dollars` than a keystroke waits for."""
    for number in range(READERS):
        text = "select {{ to_dollars('amount') }} as dollars from {{ ref('stg_orders') }}"
        (root / f"models/reader{number}.sql").write_text(text)
    return new_editor.start()


def broken_readers(editor):
    return sum("reader" in path for path in editor.diagnostics())


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [(STAGING, "as amount", "as amounts"), ("macros/money.sql", "/ 100", "/ hundred")],
)
def test_the_edited_file_does_not_wait_for_many_others(wide_editor, path, old, new):
    editor = wide_editor
    editor.open(path)
    editor.published.clear()
    editor.replace(path, old, new)
    assert editor.published[0]["uri"] == editor.uri(path)
    editor.until(lambda: broken_readers(editor) == READERS)
    editor.replace(path, new, old)
    editor.until(lambda: not editor.errors())


def test_references_wait_for_what_was_put_off(wide_editor):
    editor = wide_editor

    def readers_using(path, marked):
        found = editor.ask("references", path, marked, context={"includeDeclaration": False})
        return len({place["uri"] for place in found if "reader" in place["uri"]})

    editor.open("models/rates.sql", "select 100 as rate")
    editor.replace("macros/money.sql", "/ 100", "/ customer_id")
    assert readers_using(STAGING, "|customer_id") == READERS
    # Only their new analysis tells that they read `rates`.
    editor.replace("macros/money.sql", "/ customer_id", "/ (select max(rate) from {{ ref('rates') }})")
    assert readers_using("models/rates.sql", "as |rate") == READERS


PIECES = [
    ",",
    "(",
    ")",
    "'",
    " ",
    "\n",
    "{{",
    "}}",
    "{% if x %}",
    "{% endif %}",
    "*",
    ".",
    "é😀",
    " as x",
    "- ",
    ": ",
    "{{ ref('customers') }}",
]
FEATURES = ["hover", "completion", "definition", "signatureHelp", "documentHighlight"]


def edit_at_random(editor, chance, originals):
    path = chance.choice(sorted(originals))
    text = editor.text(path)
    begin = chance.randint(0, len(text))
    match chance.choice(["insert", "delete", "truncate", "restore", "restore"]):
        case "insert":
            editor.splice(path, begin, begin, chance.choice(PIECES), settle=False)
        case "delete":
            editor.splice(path, begin, min(len(text), begin + chance.randint(1, 12)), "", settle=False)
        case "truncate":
            editor.splice(path, begin, len(text), "", settle=False)
        case "restore":
            editor.splice(path, 0, len(text), originals[path], settle=False)
    position = editor.position(editor.text(path), min(begin, len(editor.text(path))))
    editor.request(
        f"textDocument/{chance.choice(FEATURES)}",
        {"textDocument": {"uri": editor.uri(path)}, "position": position},
    )
    return path


def checked_afresh(editor, program, folder):
    shutil.copytree(editor.root, folder)
    for path, text in editor.texts.items():
        (folder / path).write_bytes(text.encode())
    done = subprocess.run([program, "check", folder, "--format", "json"], capture_output=True, check=False)
    return sorted(
        (found["file"], found["line"], found["column"], found["rule"], found["message"])
        for found in json.loads(done.stdout)["diagnostics"]
    )


def as_check_lists_them(editor):
    def column(path, start):
        text = editor.text(path)
        return editor.offset(text, start) - editor.offset(text, {**start, "character": 0}) + 1

    return sorted(
        (path, start["line"] + 1, column(path, start), found["code"], found["message"].partition("\n")[0])
        for path, diagnostics in editor.diagnostics().items()
        for found in diagnostics
        for start in [found["range"]["start"]]
    )


@pytest.mark.parametrize("sample", ["shop", "plain"])
def test_after_random_edits_the_diagnostics_equal_a_fresh_check(new_editor, program, tmp_path, sample):
    new_editor.root = shutil.copytree(ROOT / "samples" / sample, tmp_path.resolve() / sample)
    editor = new_editor.start()
    files = [file for file in editor.root.rglob("*") if file.suffix in (".sql", ".yml", ".csv")]
    paths = [
        file.relative_to(editor.root).as_posix()
        for file in files
        if file.parent != editor.root or file.suffix == ".sql"
    ]
    originals = {path: editor.text(path) for path in paths}
    chance = random.Random(8)
    compared = 0
    for step in range(20):
        for _ in range(15):
            path = edit_at_random(editor, chance, originals)
        editor.splice(path, 0, 0, "")
        expected = checked_afresh(editor, program, tmp_path / f"fresh{step}")
        editor.until(
            lambda: all(
                editor.last_published(path).get("version") == editor.versions[path] for path in editor.texts
            )
        )
        assert as_check_lists_them(editor) == expected
        compared += len(expected)
    assert compared > 20


@pytest.mark.parametrize("path", [STAGING, "macros/money.sql", "models/properties.yml"])
def test_what_random_edits_put_off_is_caught_up_with(wide_editor, program, tmp_path, path):
    editor = wide_editor
    originals = {path: editor.text(path)}
    chance = random.Random(8)
    for step in range(4):
        for _ in range(10):
            edit_at_random(editor, chance, originals)
            # That starts the catching up at once, for the next edit to interrupt.
            editor.request_without_waiting("workspace/willRenameFiles", {"files": []})
        expected = checked_afresh(editor, program, tmp_path / f"fresh{step}")
        editor.settle(path)
        editor.until(lambda expected=expected: as_check_lists_them(editor) == expected)


def test_a_new_import_of_the_sources_counts(editor, program, root):
    editor.open("models/new.sql", "select 1 as one")
    export = "table_schema,table_name,column_name,data_type\nraw,orders,id,INTEGER\n"
    (root / "export.txt").write_text(export, encoding="utf-8")
    subprocess.run([program, "sources", "import", "export.txt"], cwd=root, check=True)
    changed_on_disk(editor, "created", "headwater-sources.json")
    editor.until(lambda: f"{STAGING}:4 cents unknown-column" in editor.errors())


def test_the_baseline_of_the_settings_counts(new_editor, program, root):
    (root / "models/old.sql").write_text("select nope from {{ ref('orders') }}", encoding="utf-8")
    subprocess.run([program, "check", "--write-baseline", "known.json"], cwd=root, check=True)
    with (root / "headwater.yml").open("a", encoding="utf-8") as settings:
        settings.write("baseline: known.json\n")
    editor = new_editor.start()
    editor.open("models/new.sql", "select nope from {{ ref('orders') }}")
    assert editor.errors() == ["models/new.sql:1 nope unknown-column"]
    (root / "known.json").write_text('{"version": 1, "findings": []}', encoding="utf-8")
    changed_on_disk(editor, "changed", "known.json")
    editor.until(lambda: "models/old.sql:1 nope unknown-column" in editor.errors())
