"""Files as people save them give the clean result, or a message that names the cause."""

import json
import os
import subprocess

import pytest
from cli_projects import ROOT, Project, by_name, columns_of

SAVED_AS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "both, and no last line break": lambda text: "\ufeff" + text.rstrip("\n").replace("\n", "\r\n"),
}


def files_of(sample):
    folder = ROOT / "samples" / sample
    paths = (path for path in folder.rglob("*") if path.suffix in (".sql", ".yml", ".csv", ".md"))
    return {str(path.relative_to(folder)): path.read_text(encoding="utf-8") for path in paths}


def types_of(project, relation):
    columns = columns_of(by_name(project.json("lineage"))[relation])
    return {name: column["type"] for name, column in columns.items()}


def places(findings):
    return [(finding["rule"], finding["file"]) for finding in findings]


@pytest.mark.parametrize("sample", ["shop", "mistakes", "plain"])
@pytest.mark.parametrize("save", SAVED_AS)
def test_how_a_file_was_saved_changes_nothing(program, tmp_path, sample, save):
    clean = Project(program, tmp_path / "clean").write(files_of(sample))
    saved = Project(program, tmp_path / "my prøject (copy)")
    saved.write({name: SAVED_AS[save](text) for name, text in files_of(sample).items()})
    assert saved.json("lineage") == clean.json("lineage")
    assert saved.findings() == clean.findings()


def test_tabs_no_break_spaces_and_names_beyond_ascii(store):
    store.write(
        {"models/größe.sql": "select\ttotal\u00a0as größe,\u00a0order_id as 注文 from {{ ref('orders') }}"}
    )
    store.write({"models/next.sql": "select größe, 注文 from {{ ref('größe') }}"})
    assert store.findings() == []
    assert types_of(store, "next") == {"größe": "DOUBLE", "注文": "INTEGER"}


def test_other_extensions_and_spaces_in_paths(store):
    expected = types_of(store, "revenue")
    (store.folder / "models/old marts").mkdir()
    (store.folder / "models/orders.sql").rename(store.folder / "models/old marts/orders.SQL")
    (store.folder / "models/sources.yml").rename(store.folder / "models/sources.yaml")
    assert store.findings() == []
    assert types_of(store, "revenue") == expected


def test_links_that_go_round_or_nowhere(store):
    (store.folder / "models/again").symlink_to(".")
    assert store.findings() == []
    (store.folder / "models/loop.sql").symlink_to("loop.sql")
    (store.folder / "models/gone.sql").symlink_to("nowhere.sql")
    os.mkfifo(store.folder / "models/pipe.sql")
    assert places(store.findings()) == [
        ("unreadable-file", f"models/{name}.sql") for name in ("gone", "loop", "pipe")
    ]


def findings_without_privileges(project):
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    command = [*as_a_user, project.program, "check", "--dialect", "duckdb", "--format", "json"]
    return json.loads(subprocess.run(command, check=False, **project.options()).stdout)["diagnostics"]


@pytest.mark.parametrize("has_dbt_project", [True, False])
def test_files_and_folders_without_permission(empty, has_dbt_project):
    empty.write(
        {f"models/{name}.sql": "select 1 as a" for name in ("open", "closed", "locked/a", "skipped/b")}
    )
    ignoring = {"dbt_project.yml": "name: shop", ".dbtignore": "skipped/"}
    empty.write(ignoring if has_dbt_project else {"headwater.yml": "exclude: [skipped/]"})
    for name in ("closed.sql", "locked", "skipped"):
        (empty.folder / "models" / name).chmod(0)
    findings = findings_without_privileges(empty)
    assert [(finding["file"], finding["severity"]) for finding in findings] == [
        ("models/closed.sql", "error"),
        ("models/locked/", "warning"),
    ]
    assert all("permission" in finding["message"].lower() for finding in findings)


def test_a_folder_of_schema_files_without_permission(empty):
    empty.write(
        {
            "dbt_project.yml": "name: shop",
            "headwater.yml": "schema_files: [ddl]",
            "models/m.sql": "select 1 as a",
        }
    )
    empty.write({"ddl/a.sql": "create table a (id int)", "ddl/locked/b.sql": "create table b (id int)"})
    (empty.folder / "ddl/locked").chmod(0)
    [finding] = findings_without_privileges(empty)
    assert (finding["file"], finding["severity"]) == ("ddl/locked/", "warning")


def test_empty_files(store):
    store.write({"models/empty.yml": "", "macros/empty.sql": "", "headwater.yml": "", "packages.yml": "\n"})
    assert store.findings() == []
    [finding] = store.write({"models/empty.sql": ""}).findings()
    assert "renders to none" in finding["message"]


def test_a_repeated_yaml_key_has_its_last_value(store):
    store.edit(
        "models/sources.yml",
        "{name: id, data_type: integer}",
        "{name: id, data_type: date, data_type: bigint}",
    )
    assert [finding["rule"] for finding in store.findings()] == ["duplicate-key"]
    assert types_of(store, "notes")["id"] == "BIGINT"


def test_a_yaml_key_without_its_list_is_named_and_costs_nothing_else(store):
    store.write({"models/more.yml": "version: 2\nsources:\nmodels:\n  - name: notes\n"})
    assert [finding["message"] for finding in store.findings()] == ["`sources` has no value"]
    assert types_of(store, "notes")["id"] == "INTEGER"


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_costs_only_its_own_file(store, encoding):
    store.write({"models/stg_payments.sql": "select 'é' as a".encode(encoding)})
    [finding] = store.findings()
    assert (finding["file"], finding["message"]) == ("models/stg_payments.sql", "the file is not valid UTF-8")


@pytest.mark.parametrize(
    "text",
    [
        'id,note\n1,"a, ""b"""\n',
        'id,note\n1,"two\nlines"\n2,b\n',
        "id,note\n\n1,a\n\n\n2,b\n\n",
        "id,note\n1,a\n,\n",
        '"id","note"\n"1","a"',
    ],
)
def test_seeds(store, text):
    assert types_of(store.write({"seeds/s.csv": text}), "s") == {"id": "INTEGER", "note": "VARCHAR"}
    assert store.findings() == []


def test_a_seed_with_only_a_header_or_its_own_delimiter(store):
    assert list(types_of(store.write({"seeds/s.csv": "id,note\n"}), "s")) == ["id", "note"]
    store.write(
        {"seeds/s.csv": "id;note\n1;a,b\n", "seeds/s.yml": "seeds: [{name: s, config: {delimiter: ';'}}]"}
    )
    assert types_of(store, "s") == {"id": "INTEGER", "note": "VARCHAR"}


@pytest.mark.parametrize(
    "text",
    [
        "version:\u00a02\n\nmodels:\n  - name: orders\n",
        "models:\n  - name:\u00a0orders\n",
        "models:\n  -\u00a0name: orders\n    description: All orders.\n",
        "version:\u00a02\n",
    ],
)
def test_a_no_break_space_that_breaks_yaml_is_named(store, text):
    store.write({"models/pasted.yml": text})
    [finding] = store.json("check", status=1)["diagnostics"]
    assert "no-break space" in finding["help"]


def test_spaces_in_a_seeds_header_are_named(store):
    store.write(
        {"seeds/rates.csv": "code, rate\neur,1\n", "models/rate.sql": "select rate from {{ ref('rates') }}"}
    )
    [finding] = store.json("check", status=1)["diagnostics"]
    assert finding["help"] == "the column is called ` rate`, with the white space"
