"""`check --base` reports only what the base does not have."""

import shutil

from cli_projects import STORE

OLD = "select nope from {{ ref('orders') }}"


def files_of(findings):
    return [finding["file"] for finding in findings]


def test_old_findings_are_left_out_though_their_lines_move(store):
    store.write({"models/old.sql": OLD}).commit().write({"models/old.sql": "\n\n" + OLD})
    assert "Left out: 1 finding that the base has too." in store.run("check", "--base", "main").stdout
    report = store.write({"models/new.sql": OLD}).json("check", "--base", "main", status=1)
    assert (files_of(report["diagnostics"]), report["summary"]["in_base"]) == (["models/new.sql"], 1)


def test_a_warning_that_has_become_an_error_is_new(store):
    store.write({"models/old.sql": OLD, "headwater.yml": "rules: {unknown-column: warning}"}).commit()
    assert files_of(store.write({"headwater.yml": ""}).findings("--base", "main")) == ["models/old.sql"]


def test_the_base_is_read_whole_whatever_is_selected(store):
    store.write({"models/old.sql": OLD}).commit().write({"models/old.sql": "{{ config(tags='a') }}\n" + OLD})
    assert store.findings("--base", "main", "--select", "tag:a") == []


def test_each_project_is_compared_with_its_own_past(empty, tmp_path):
    def project(folder):
        return {f"{folder}/{name}": text for name, text in {**STORE, "models/old.sql": OLD}.items()}

    empty.write(project("first"))
    shutil.copytree(empty.folder, tmp_path / "copy")
    empty.commit().write(project("second"))
    for base in ("main", str(tmp_path / "copy")):
        assert files_of(empty.findings("--base", base)) == ["second/models/old.sql"]


def test_a_broken_base_does_not_stop_its_mending(store):
    store.write({"dbt_project.yml": "name: ["}).commit().write(STORE)
    assert "all findings count as new" in store.run("check", "--base", "main").stderr


def test_refusals(store):
    assert "`mian`" in store.commit().refusal("check", "--base", "mian")
    assert "exclude each other" in store.refusal("check", "--base", "main", "--write-baseline", "known.json")
