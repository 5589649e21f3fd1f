"""SQLMesh and Dataform in the editor."""

import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
# The file that reads a column, the read, the read of the table, and where the column is made.
KINDS = {
    "sqlmesh": ("models/by_size.sql", "sale_id, |amount", "stage.|sales", "models/sales.sql:10 amount"),
    "dataform": (
        "definitions/no_empty_crossing.sqlx",
        "where |passengers",
        '"cross|ings"',
        "definitions/crossings.sqlx:25 passengers",
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_findings_hover_definition_and_rename(new_editor, tmp_path, kind):
    path, column, table, origin = KINDS[kind]
    name = origin.split()[1]
    new_editor.root = shutil.copytree(SAMPLES / kind, tmp_path.resolve() / kind)
    editor = new_editor.start()
    editor.open(path)
    assert name in editor.ask("hover", path, column)["contents"]["value"]
    assert [editor.show(found) for found in editor.ask("definition", path, column)] == [origin]
    assert editor.path(editor.ask("definition", path, table)[0]["uri"]) == origin.split(":")[0]
    texts = editor.edited(editor.ask("rename", path, column, newName="other"))
    assert texts[path] == editor.text(path).replace(name, "other")
    assert origin.split(":")[0] in texts

    editor.replace(path, name, name + "x")
    editor.until(editor.errors)
    assert {error.split(" ", 1)[1] for error in editor.errors()} == {f"{name}x unknown-column"}
